#include "brush-query.h"

#define PIECES 16
#define STRETCH 96 /* positions, which stay in the first cache from step to step */

static void
blend (const Kernels *kernels, Tensor *query, const Tensor *other, const Tensor *shares,
       const ChannelMap *const maps[2], int left, int y, int count)
{
  const ChannelMap *own = maps[0] ?: &same_channels, *others = maps[1] ?: &same_channels;
  const float *row = tensor_at (shares, 0, y * shares->height / query->height);
  float stretched[STRETCH], step = (float) shares->width / query->width, total = 0;
  for (int i = 0; i < count; i++)
    total += stretched[i] = row[(int) ((left + i) * step)];
  if (total > 0 || own != &same_channels)
    kernels->blend (tensor_at (query, left, y), tensor_at (other, left, y),
                    (const float *[]){ own->gains, own->shifts, others->gains, others->shifts }, stretched,
                    count, query->channels);
}

static void
mix_row (const Kernels *kernels, Tensor *query, const QueryMix *mix, int y)
{
  if (mix->matches != NULL)
    matches_paste_row (kernels, mix->matches, mix->style, 3, y, tensor_at (query, 0, y));
  for (int left = 0; left < query->width; left += STRETCH)
    {
      int count = MIN (STRETCH, query->width - left);
      if (mix->transfer != NULL)
        transfer_apply (kernels, mix->transfer, tensor_at (query, left, y), count,
                        tensor_at (query, left, y));
      if (mix->shares != NULL)
        blend (kernels, query, mix->other, mix->shares, mix->maps, left, y, count);
      if (mix->holds != NULL)
        blend (kernels, query, mix->held, mix->holds, (const ChannelMap *[2]){ 0 }, left, y, count);
    }
}

void
query_mix (Job *job, Tensor *query, const QueryMix *mix)
{
  if (job_stopped (job))
    return;
  TIMED ("mixing queries",
         (double) tensor_positions (query) * query->channels
             * ((mix->transfer != NULL ? 2 * query->channels : 0) + 18 * (mix->matches != NULL)
                + 7 * ((mix->shares != NULL) + (mix->holds != NULL))));
  PartialRange partials[PIECES];
  PARALLEL_FOR
  for (int piece = 0; piece < PIECES; piece++)
    {
      partial_range_start (&partials[piece]);
      for (int y = query->height * piece / PIECES; y < query->height * (piece + 1) / PIECES; y++)
        {
          mix_row (job->kernels, query, mix, y);
          if (mix->range != NULL)
            partial_range_add_row (job->kernels, &partials[piece], query, y);
        }
    }
  if (mix->range != NULL)
    *mix->range = partial_ranges_join (partials, PIECES, query);
}
