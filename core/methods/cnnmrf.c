/* CNNMRF (Li and Wand, 2016): the pixels are optimised until their patches at levels 3 and 4 look like the
 * style's. It goes from a quarter of the size to the whole, and starts from the content. */
#include "image/resample.h"
#include "lbfgs.h"
#include "method.h"
#include "mrf-loss.h"

#define SMOOTHNESS 12
#define FREE_COLOUR_SPAN 64 /* pixels at the whole size; the content term leaves anything broader alone */

/* By the number of halvings. Each round matches the patches once, then optimises. */
static const struct
{
  int rounds, evaluations;
  double range; /* share of SSN's range: the smallest size picks the layout, the others need more patches */
  double hold;  /* scales the content term */
  double progress; /* when the size is done */
} schedule[] = { { 2, 12, 0.09, 1, 1 }, { 5, 9, 0.3, 1.4, 0.35 }, { 8, 8, 1, 2, 0.1 } };

typedef struct
{
  const Tensor *content;
  const float *shares;
  /* The style's, by the number of halvings and then by level. */
  Patches patches[G_N_ELEMENTS (schedule)][MRF_TOP_LEVEL + 1];
  const Stats *stats[G_N_ELEMENTS (schedule)][MRF_TOP_LEVEL + 1];
} Cnnmrf;

static void
prepare (Job *job, const Caches *caches, void *prepared)
{
  Cnnmrf *cnnmrf = prepared;
  cnnmrf->content = cache_pixels (caches->content);
  cnnmrf->shares = caches->shares;
  FeatureCache *style = caches->style;
  for (gsize halvings = 0; halvings < G_N_ELEMENTS (schedule); halvings++)
    {
      style = halvings > 0 ? cache_half (job, style) : style;
      for (int level = 3; level <= MRF_TOP_LEVEL; level++)
        {
          cnnmrf->patches[halvings][level] =
              cache_exact_patches (job, style, level, caches->patch_size, UNDAMPED);
          cnnmrf->stats[halvings][level] = cache_stats (job, style, level);
        }
    }
  model_prepare_gradients (job, caches->model, MRF_TOP_LEVEL);
}

static double
mean_variance (const Stats *stats)
{
  double total = 1e-3;
  for (int c = 0; c < stats->channels; c++)
    total += stats->deviation[c] * stats->deviation[c] / stats->channels;
  return total;
}

/* Patches are matched in whitened features. On raw ones, each round would narrow the choice further, down to
 * one patch. */
static Tensor *
matched_target (Job *job, const PaintContext *context, Painted *painted, const Tensor *features, int level,
                int halvings)
{
  const Cnnmrf *cnnmrf = context->prepared;
  Diversity diversity = context->diversity;
  diversity.range *= schedule[halvings].range;
  SCOPED Stats *own = stats_new (job, features, NULL);
  SCOPED Tensor *white = stats_whiten (job, own, features, UNDAMPED);
  Tensor *swapped = swap_patches (
      job, (Search){ white, .style = cnnmrf->patches[halvings][level], .shares = cnnmrf->shares }, &diversity,
      painted);
  dfp_perturb (job, &swapped, level == MRF_TOP_LEVEL ? context->params->dfp : 0, &diversity.draws);
  stats_impose (job, cnnmrf->stats[halvings][level], swapped, UNDAMPED);
  return swapped;
}

/* The encoder answers most to fine detail, so without this the colours of broad areas would hardly move. */
static void
favour_broad_changes (Job *job, Tensor *change)
{
  SCOPED Tensor *middle = resample_blur (job, change, 2);
  SCOPED Tensor *broad = resample_blur (job, change, 8);
  tensor_combine (job, change, 1, middle, 3);
  tensor_combine (job, change, 1, broad, 30);
}

static void
run_round (Job *job, const PaintContext *context, Painted *painted, const Tensor *content, int halvings)
{
  const Cnnmrf *cnnmrf = context->prepared;
  SCOPED Tensor *tinted = tensor_copy (job, content);
  resample_take_low_frequencies (job, tinted, painted->pixels, FREE_COLOUR_SPAN >> halvings);
  SCOPED Tensor *content4 = model_run (job, context->model, tinted, 0, 4, NULL);
  SCOPED Tensor *level3 = model_run (job, context->model, painted->pixels, 0, 3, NULL);
  SCOPED Tensor *level4 = model_run (job, context->model, level3, 3, 4, NULL);
  SCOPED Tensor *target3 = matched_target (job, context, painted, level3, 3, halvings);
  SCOPED Tensor *target4 = matched_target (job, context, painted, level4, 4, halvings);
  /* Level 4 has half as many values as level 3. */
  double weight3 = 1 / mean_variance (cnnmrf->stats[halvings][3]),
         weight4 = 2 / mean_variance (cnnmrf->stats[halvings][4]);
  double hold = 0.32 * schedule[halvings].hold * exp2 (4 * (1 - context->params->strength));
  MrfLoss loss = { context->model,
                   { { 3, target3, weight3 }, { 4, target4, weight4 }, { 4, content4, hold * weight4 } },
                   SMOOTHNESS };
  lbfgs_minimise (job, painted->pixels, mrf_loss, &loss, favour_broad_changes,
                  schedule[halvings].evaluations);
}

/* Passes a copy of the work so far to the monitor, if it wants one. */
static void
show_draft (Job *job, const Tensor *pixels)
{
  SCOPED Tensor *draft = job->monitor.draft != NULL ? tensor_copy (job, pixels) : NULL;
  if (draft == NULL)
    return;
  for (Pixel *pixel = pixel_row (draft, 0); pixel < pixel_row (draft, draft->height); pixel++)
    *pixel = pixel_clamp (*pixel + (Pixel){ 0, 0, 0, 1 });
  job->monitor.draft (draft->values, draft->width, draft->height, job->monitor.data);
}

static Painted
paint (Job *job, const PaintContext *context)
{
  const Tensor *content = ((const Cnnmrf *) context->prepared)->content;
  Painted painted = { .level = MRF_TOP_LEVEL };
  double reached = 0;
  for (int halvings = G_N_ELEMENTS (schedule) - 1; halvings >= 0; halvings--)
    {
      int width = round_up (content->width >> halvings, 8),
          height = round_up (content->height >> halvings, 8);
      SCOPED Tensor *small = resample_to (job, content, width, height);
      SCOPED Tensor *before = painted.pixels;
      painted.pixels = resample_to (job, before != NULL ? before : small, width, height);
      for (int left = schedule[halvings].rounds; left > 0; left--)
        {
          run_round (job, context, &painted, small, halvings);
          job_progress (job, reached += (schedule[halvings].progress - reached) / left);
          show_draft (job, painted.pixels);
        }
    }
  return painted;
}

const Method method_cnnmrf = {
  sizeof (Cnnmrf), prepare,
  paint,           .defaults = { .diversity = 80, .strength = 0.7 },
  .patch_size = 3, .working_side = 448,
  .is_slow = TRUE,
};
