/* CNNMRF (Li and Wand, 2016): the pixels are optimised until their patches at levels 3 and 4 look like the
 * style's. It goes from a quarter of the size to the whole, and starts from the content. */
#include "lbfgs.h"
#include "method.h"
#include "mrf-loss.h"
#include "picture/resample.h"
#include "tune.h"

/* By the number of halvings. Each round matches the patches once, then optimises. */
static const struct
{
  int rounds, evaluations;
  double progress; /* when the size is done */
} schedule[] = { { 2, 14, 1 }, { 5, 10, 0.3 }, { 8, 8, 0.06 } };

static double
mean_variance (const Stats *stats)
{
  double total = 1e-3;
  for (int c = 0; stats != NULL && c < stats->channels; c++)
    total += stats->deviation[c] * stats->deviation[c] / stats->channels;
  return total;
}

static Tensor *
matched_target (Job *job, const Easel *easel, Study *style, const Tensor *features, int level)
{
  Patches patches = study_patches (job, style, level, FALSE, easel->patch_size);
  Tensor *target = diverse_swap (job, features, patches, &easel->diversity);
  if (level == MRF_TOP_LEVEL)
    easel_perturb_coloured (job, easel, style, level, &target);
  return target;
}

static void
run_round (Job *job, const Easel *easel, Study *style, Tensor *pixels, const Tensor *content4, int halvings)
{
  SCOPED Tensor *level3 = model_encode (job, easel->model, pixels, 0, 3);
  SCOPED Tensor *level4 = model_encode (job, easel->model, level3, 3, 4);
  SCOPED Tensor *target3 = matched_target (job, easel, style, level3, 3);
  SCOPED Tensor *target4 = matched_target (job, easel, style, level4, 4);
  /* Level 4 has half as many values as level 3. */
  double weight3 = 1 / mean_variance (study_stats (job, style, 3)),
         weight4 = 2 / mean_variance (study_stats (job, style, 4));
  double hold = TUNE (hold, 0.15) * pow (TUNE (holdk, 1), halvings)
                + 4 * (1 - easel->params->strength) * (1 - easel->params->strength);
  MrfLoss loss = {
    easel->model,
    { { 3, target3, weight3 }, { 4, target4, weight4 }, { 4, content4, hold * weight4 } },
    .smoothness = TUNE (tv, 2),
  };
  lbfgs_minimise (job, pixels, mrf_loss, &loss, schedule[halvings].evaluations);
}

static Tensor *
paint (Job *job, const Easel *easel)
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
      SCOPED Tensor *content4 = model_encode (job, easel->model, small, 0, 4);
      SCOPED Tensor *before = pixels;
      pixels = resample_to (job, before != NULL ? before : small, width, height);
      for (int left = schedule[halvings].rounds; left > 0; left--)
        {
          run_round (job, easel, style, pixels, content4, halvings);
          job_progress (job, reached += (schedule[halvings].progress - reached) / left);
          easel_show_draft (job, pixels);
        }
    }
  return g_steal_pointer (&pixels);
}

const Method method_cnnmrf = { paint, .working_side = 448, .diversity = 30, .strength = 0.9,
                               .patch_size = 3 };
