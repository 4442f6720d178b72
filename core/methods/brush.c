/* Brush swaps patches at levels 4, 3 and 2, and ends by copying the style's own pixels. */
#include "method.h"
#include "picture/resample.h"
#include "swap/dfp.h"
#include "swap/vote.h"
#include "tune.h"

static Tensor *
deal_colours (Job *job, const Easel *easel)
{
  const MotleyParams *params = easel->params;
  double turn[3];
  palette_turn_of_seed (params->seed, turn);
  for (int i = 0; i < 3; i++)
    turn[i] *= params->palette_turn * MIN (1, params->diversity / method_brush.diversity)
               * (1 - params->keep_colors);

  return palette_deal (job, study_pixels (easel->content), study_palette (easel->content),
                       study_palette (easel->style), turn);
}

static Tensor *
paint (Job *job, const Easel *easel)
{
  Study *style = easel->style;
  Model *model = easel->model;
  float hold = 1 - easel->params->strength;
  SCOPED Tensor *dealt = deal_colours (job, easel);
  SCOPED Tensor *content2 = model_encode (job, model, dealt, 0, 2);
  SCOPED Tensor *content3 = model_encode (job, model, content2, 2, 3);
  SCOPED Tensor *content4 = model_encode (job, model, content3, 3, 4);
  job_progress (job, 0.3);

  SCOPED Stats *own = stats_new (job, content4, NULL);
  SCOPED Tensor *white = stats_whiten (job, own, content4);
  SCOPED Tensor *pasted4 =
      diverse_swap (job, white, study_patches (job, style, 4, TRUE, easel->patch_size), &easel->diversity);
  dfp_perturb (job, &pasted4, easel->params->dfp, &easel->diversity.draws);
  SCOPED Tensor *level4 = stats_impose (job, study_stats (job, style, 4), pasted4);
  job_progress (job, 0.6);

  SCOPED Tensor *query3 = model_decode (job, model, level4, 4, 3);
  stats_impose_channels (job, study_stats (job, style, 3), query3);
  SCOPED Tensor *kept3 = stats_impose (job, study_stats (job, style, 3), content3);
  tensor_mix (job, query3, kept3, MIN (1, 1.2 * hold));
  SCOPED Matches *matches3 = index_match (job, study_index (job, style, 3, TRUE), query3);
  cohere (job, study_codebook (job, style, 3), query3, matches3, TUNE (sweeps3, 1), TUNE (break3, 0.5));
  SCOPED Tensor *pasted3 = matches_paste (job, matches3, study_features (job, style, 3), 3);
  SCOPED Tensor *level3 = stats_impose (job, study_stats (job, style, 3), pasted3);
  job_progress (job, 0.8);

  SCOPED Tensor *decoded2 = model_decode (job, model, level3, 3, 2);
  SCOPED Tensor *query2 = stats_impose (job, study_stats (job, style, 2), decoded2);
  SCOPED Tensor *kept2 = stats_impose (job, study_stats (job, style, 2), content2);
  tensor_mix (job, query2, kept2, 0.6 * hold);
  SCOPED Matches *matches2 = matches_doubled (job, matches3, study_width (style, 3));
  cohere (job, study_codebook (job, style, 2), query2, matches2, TUNE (sweeps2, 1), TUNE (break2, 0.5));
  Tensor *voted = vote (job, matches2, study_voting_pixels (job, style));
  SCOPED Tensor *decoded = model_decode (job, model, query2, 2, 0);
  resample_take_low_frequencies (job, voted, decoded, 3, TUNE (low, 0.4));
  return voted;
}

const Method method_brush = { paint, .working_side = 512, .diversity = 20, .strength = 0.75,
                              .patch_size = 3 };
