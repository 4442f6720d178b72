/* Style-Swap (Chen and Schmidt, 2016): raw patches at level 3, then the decoder. */
#include "method.h"

#define LEVEL 3

typedef struct
{
  Search search;
  const Stats *stats; /* the style's */
} StyleSwap;

static void
prepare (Job *job, const Caches *caches, void *prepared)
{
  StyleSwap *swap = prepared;
  swap->search = swap_prepare (job, caches, LEVEL, UNWHITENED);
  swap->stats = cache_stats (job, caches->style, LEVEL);
  model_prepare (job, caches->model, LEVEL, 0, FALSE);
}

/* DFP needs white features, so the map goes through the style's statistics and back. */
static void
perturb (Job *job, const PaintContext *context, const Stats *stats, Tensor **features)
{
  SCOPED Tensor *white = stats_whiten (job, stats, *features, UNDAMPED);
  dfp_perturb (job, &white, context->params->dfp, &context->diversity.draws);
  block_free (*features);
  *features = stats_colour (job, stats, white);
}

static Painted
paint (Job *job, const PaintContext *context)
{
  const StyleSwap *swap = context->prepared;
  Painted painted = { .level = LEVEL };
  job_progress (job, 0.2);
  SCOPED Tensor *swapped = swap_patches (job, swap->search, &context->diversity, &painted);
  job_progress (job, 0.9);
  if (context->params->dfp > 0)
    perturb (job, context, swap->stats, &swapped);
  tensor_mix (job, swapped, swap->search.query, 1 - context->params->strength);
  painted.pixels = model_run (job, context->model, swapped, LEVEL, 0, NULL);
  return painted;
}

const Method method_style_swap = {
  sizeof (StyleSwap),  prepare, paint, .defaults = { .diversity = 20, .strength = 1 }, .patch_size = 3,
  .working_side = 512,
};
