#include "extent.h"

#define PIECES 16

void
tally_start (Tally *tally)
{
  for (int c = 0; c < MOST_CHANNELS; c++)
    {
      tally->lows[c] = G_MAXFLOAT;
      tally->highs[c] = -G_MAXFLOAT;
      tally->sums[c] = 0;
    }
}

void
tally_add_row (const Kernels *kernels, Tally *tally, const Tensor *map, int y)
{
  int lanes = MAX (map->channels, PANEL);
  kernels->extremes (tensor_at (map, 0, y), map->width * map->channels / lanes, lanes, tally->lows,
                     tally->highs, tally->sums);
}

Extent
tally_finish (const Tally *tallies, int count, const Tensor *map)
{
  Extent extent = { .meaning = same_channels };
  for (int lanes = MAX (map->channels, PANEL), c = 0; c < lanes; c++)
    {
      float low = G_MAXFLOAT, high = -G_MAXFLOAT;
      double sum = 0;
      for (const Tally *tally = tallies; tally < tallies + count; tally++)
        for (int lane = c % map->channels; lane < lanes; lane += map->channels)
          {
            low = MIN (low, tally->lows[lane]);
            high = MAX (high, tally->highs[lane]);
            sum += tally->sums[lane];
          }
      extent.lows[c] = low;
      extent.highs[c] = high;
      extent.means[c] = CLAMP (sum / tensor_positions (map), low, high);
    }
  return extent;
}

Extent
extent_of (Job *job, const Tensor *map)
{
  if (job_stopped (job))
    return (Extent){ 0 };
  PROFILED ("statistics", 0);
  Tally tallies[PIECES];
  PARALLEL_FOR
  for (int piece = 0; piece < PIECES; piece++)
    {
      tally_start (&tallies[piece]);
      for (int y = map->height * piece / PIECES; y < map->height * (piece + 1) / PIECES; y++)
        tally_add_row (job->kernels, &tallies[piece], map, y);
    }
  return tally_finish (tallies, PIECES, map);
}

Tensor *
extent_take_meaning (Job *job, Extent *extent, const Tensor *map)
{
  ChannelMap meaning = extent->meaning;
  extent->meaning = same_channels;
  gboolean changes = FALSE;
  for (int c = 0; c < map->channels; c++)
    changes |= meaning.gains[c] != 1 || meaning.shifts[c] != 0;
  Tensor *out = changes ? tensor_new_like (job, map) : NULL;
  if (out == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < map->height; y++)
    for (int x = 0; x < map->width; x++)
      for (int c = 0; c < map->channels; c++)
        tensor_at (out, x, y)[c] = tensor_at (map, x, y)[c] * meaning.gains[c] + meaning.shifts[c];
  return out;
}
