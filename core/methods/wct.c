/* WCT+ (Li et al., 2017): a swap in whitened level 5, then whitening and colouring at every level below. */
#include "method.h"

typedef struct
{
  Search search;
  const Tensor *content;             /* at the top level */
  const Stats *stats[TOP_LEVEL + 1]; /* the style's, by level */
} Wct;

static void
prepare (Job *job, const Caches *caches, void *prepared)
{
  Wct *wct = prepared;
  wct->search = swap_prepare (job, caches, TOP_LEVEL, UNDAMPED);
  wct->content = cache_features (job, caches->content, TOP_LEVEL);
  for (int level = 1; level <= TOP_LEVEL; level++)
    wct->stats[level] = cache_stats (job, caches->style, level);
  model_prepare (job, caches->model, TOP_LEVEL, 0, FALSE);
}

static Painted
paint (Job *job, const PaintContext *context)
{
  const Wct *wct = context->prepared;
  Painted painted = { .level = TOP_LEVEL };
  float unstyled = 1 - context->params->strength;
  SCOPED Tensor *white = swap_patches (job, wct->search, &context->diversity, &painted);
  dfp_perturb (job, &white, context->params->dfp, &context->diversity.draws);
  SCOPED Tensor *features = stats_colour (job, wct->stats[TOP_LEVEL], white);
  tensor_mix (job, features, wct->content, unstyled);
  for (int level = TOP_LEVEL - 1; level >= 1; level--)
    {
      job_progress (job, 1 - 0.2 * level);
      SCOPED Tensor *decoded = model_run (job, context->model, features, level + 1, level, NULL);
      block_free (features);
      features = tensor_copy (job, decoded);
      stats_impose (job, wct->stats[level], features, UNDAMPED);
      tensor_mix (job, features, decoded, unstyled);
    }
  painted.pixels = model_run (job, context->model, features, 1, 0, NULL);
  return painted;
}

const Method method_wct = {
  sizeof (Wct),        prepare, paint, .defaults = { .diversity = 45, .strength = 0.5 }, .patch_size = 3,
  .working_side = 512,
};
