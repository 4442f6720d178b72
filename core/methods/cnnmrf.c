/* CNNMRF (Li and Wand, 2016): the pixels are optimised until their patches at levels 3 and 4 look like the
 * style's. It goes from a quarter of the size to the whole, and starts from the content. */
#include "image/resample.h"
#include "lbfgs.h"
#include "match/dfp.h"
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

static double
mean_variance (const Stats *stats)
{
  double total = 1e-3;
  for (int c = 0; stats != NULL && c < stats->channels; c++)
    total += stats->deviation[c] * stats->deviation[c] / stats->channels;
  return total;
}

/* Matched in whitened features: on raw ones, each round would narrow the choice further, down to one patch.
 */
static Tensor *
matched_target (Job *job, Easel *easel, Study *style, const Tensor *features, int level, int halvings)
{
  Diversity diversity = easel->diversity;
  diversity.range *= schedule[halvings].range;
  SCOPED Stats *own = stats_new (job, features, NULL);
  SCOPED Tensor *white = stats_whiten (job, own, features, UNDAMPED);
  Patches patches = study_patches (job, style, level, UNDAMPED, easel->patch_size);
  SCOPED Matches *matches = diverse_match (job, white, patches, &diversity);
  easel_note_matches (job, easel, matches, level);
  SCOPED Tensor *swapped = diverse_paste (job, matches, patches, &diversity);
  dfp_perturb (job, &swapped, level == MRF_TOP_LEVEL ? easel->params->dfp : 0, &diversity.draws);
  stats_impose (job, study_stats (job, style, level), swapped, UNDAMPED);
  return g_steal_pointer (&swapped);
}

/* The encoder answers most to fine detail, so without this the
 * colours of broad areas would hardly move. */
static void
favour_broad_changes (Job *job, Tensor *change)
{
  SCOPED Tensor *middle = resample_blur (job, change, 2);
  SCOPED Tensor *broad = resample_blur (job, change, 8);
  tensor_combine (job, change, 1, middle, 3);
  tensor_combine (job, change, 1, broad, 30);
}

static void
run_round (Job *job, Easel *easel, Study *style, Tensor *pixels, const Tensor *content, int halvings)
{
  SCOPED Tensor *tinted = tensor_copy (job, content);
  resample_take_low_frequencies (job, tinted, pixels, FREE_COLOUR_SPAN >> halvings);
  SCOPED Tensor *content4 = model_encode (job, easel->model, tinted, 0, 4);
  SCOPED Tensor *level3 = model_encode (job, easel->model, pixels, 0, 3);
  SCOPED Tensor *level4 = model_encode (job, easel->model, level3, 3, 4);
  SCOPED Tensor *target3 = matched_target (job, easel, style, level3, 3, halvings);
  SCOPED Tensor *target4 = matched_target (job, easel, style, level4, 4, halvings);
  /* Level 4 has half as many values as level 3. */
  double weight3 = 1 / mean_variance (study_stats (job, style, 3)),
         weight4 = 2 / mean_variance (study_stats (job, style, 4));
  double hold = 0.32 * schedule[halvings].hold * exp2 (4 * (1 - easel->params->strength));
  MrfLoss loss = { easel->model,
                   { { 3, target3, weight3 }, { 4, target4, weight4 }, { 4, content4, hold * weight4 } },
                   SMOOTHNESS };
  lbfgs_minimise (job, pixels, mrf_loss, &loss, favour_broad_changes, schedule[halvings].evaluations);
}

static Tensor *
paint (Job *job, Easel *easel)
{
  const Tensor *content = study_pixels (easel->content);
  SCOPED Tensor *pixels = NULL;
  double reached = 0;
  for (int halvings = G_N_ELEMENTS (schedule) - 1; halvings >= 0; halvings--)
    {
      Study *style = easel->style;
      for (int i = 0; i < halvings; i++)
        style = study_half (job, style);
      if (job_stopped (job))
        return NULL;
      int width = round_up (content->width >> halvings, 8),
          height = round_up (content->height >> halvings, 8);
      SCOPED Tensor *small = resample_to (job, content, width, height);

      SCOPED Tensor *before = pixels;
      pixels = resample_to (job, before != NULL ? before : small, width, height);
      for (int left = schedule[halvings].rounds; left > 0; left--)
        {
          run_round (job, easel, style, pixels, small, halvings);
          job_progress (job, reached += (schedule[halvings].progress - reached) / left);
          easel_show_draft (job, pixels);
        }
    }
  return g_steal_pointer (&pixels);
}

const Method method_cnnmrf = { paint,           .working_side = 448, .diversity = 80,
                               .strength = 0.7, .is_heavy = TRUE,    .patch_size = 3 };
