/* Avatar-Net (Sheng et al., 2018): a swap in whitened level 4, then AdaIN at every level below. */
#include "method.h"

#define LEVEL 4

typedef struct
{
  Search search;
  const Stats *stats[LEVEL + 1]; /* the style's, by level */
} Avatar;

static void
prepare (Job *job, const Caches *caches, void *prepared)
{
  Avatar *avatar = prepared;
  avatar->search = swap_prepare (job, caches, LEVEL, UNDAMPED);
  for (int level = 1; level <= LEVEL; level++)
    avatar->stats[level] = cache_stats (job, caches->style, level);
  model_prepare (job, caches->model, LEVEL, 0, TRUE);
}

static Painted
paint (Job *job, const PaintContext *context)
{
  const Avatar *avatar = context->prepared;
  Painted painted = { .level = LEVEL };
  SCOPED Tensor *white = swap_patches (job, avatar->search, &context->diversity, &painted);
  tensor_mix (job, white, avatar->search.query, 1 - context->params->strength);
  dfp_perturb (job, &white, context->params->dfp, &context->diversity.draws);
  SCOPED Tensor *features = stats_colour (job, avatar->stats[LEVEL], white);
  ChannelRange range = channel_range_of (job, features);
  for (int level = LEVEL - 1; level >= 1; level--)
    {
      job_progress (job, 1 - 0.15 * level);
      SCOPED Tensor *above = features;
      features = model_run (job, context->model, above, level + 1, level, &range);
      range.affine = stats_channel_map (job, avatar->stats[level], features);
    }
  painted.pixels = model_run (job, context->model, features, 1, 0, &range);
  return painted;
}

const Method method_avatar = {
  sizeof (Avatar),     prepare, paint, .defaults = { .diversity = 44, .strength = 0.8 }, .patch_size = 5,
  .working_side = 512,
};
