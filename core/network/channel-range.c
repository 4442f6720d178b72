#include "channel-range.h"

#define PIECES 16

void
partial_range_start (PartialRange *partial)
{
  for (int c = 0; c < MOST_CHANNELS; c++)
    {
      partial->lows[c] = G_MAXFLOAT;
      partial->highs[c] = -G_MAXFLOAT;
      partial->sums[c] = 0;
    }
}

void
partial_range_add_row (const Kernels *kernels, PartialRange *partial, const Tensor *map, int y)
{
  int lanes = MAX (map->channels, PANEL);
  kernels->extremes (tensor_at (map, 0, y), map->width * map->channels / lanes, lanes, partial->lows,
                     partial->highs, partial->sums);
}

ChannelRange
partial_ranges_join (const PartialRange *partials, int count, const Tensor *map)
{
  ChannelRange range = { .affine = same_channels };
  for (int lanes = MAX (map->channels, PANEL), c = 0; c < lanes; c++)
    {
      float low = G_MAXFLOAT, high = -G_MAXFLOAT;
      double sum = 0;
      for (const PartialRange *partial = partials; partial < partials + count; partial++)
        for (int lane = c % map->channels; lane < lanes; lane += map->channels)
          {
            low = MIN (low, partial->lows[lane]);
            high = MAX (high, partial->highs[lane]);
            sum += partial->sums[lane];
          }
      range.lows[c] = low;
      range.highs[c] = high;
      range.means[c] = CLAMP (sum / tensor_positions (map), low, high);
    }
  return range;
}

ChannelRange
channel_range_of (Job *job, const Tensor *map)
{
  if (job_stopped (job))
    return (ChannelRange){ 0 };
  TIMED ("statistics", 0);
  PartialRange partials[PIECES];
  PARALLEL_FOR
  for (int piece = 0; piece < PIECES; piece++)
    {
      partial_range_start (&partials[piece]);
      for (int y = map->height * piece / PIECES; y < map->height * (piece + 1) / PIECES; y++)
        partial_range_add_row (job->kernels, &partials[piece], map, y);
    }
  return partial_ranges_join (partials, PIECES, map);
}

Tensor *
channel_range_apply_affine (Job *job, ChannelRange *range, const Tensor *map)
{
  ChannelMap affine = range->affine;
  range->affine = same_channels;
  gboolean changes = FALSE;
  for (int c = 0; c < map->channels; c++)
    changes |= affine.gains[c] != 1 || affine.shifts[c] != 0;
  Tensor *out = changes ? tensor_new_like (job, map) : NULL;
  if (out == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < map->height; y++)
    for (int x = 0; x < map->width; x++)
      for (int c = 0; c < map->channels; c++)
        tensor_at (out, x, y)[c] = tensor_at (map, x, y)[c] * affine.gains[c] + affine.shifts[c];
  return out;
}
