/* Brush swaps patches at levels 4, 3 and 2, and ends by copying the style's own pixels. */
#include "method.h"
#include "picture/resample.h"
#include "picture/saliency.h"
#include "swap/dfp.h"
#include "swap/vote.h"
#include "tune.h"

static Tensor *
deal_colours (Job *job, const Easel *easel)
{
  const MotleyParams *params = easel->params;
  const Draws *draws = &easel->diversity.draws;
  double amount = params->palette_turn * MIN (1, easel->diversity.amount) * (1 - params->keep_colors);
  double turn[3], other[3];
  palette_turn_of_seed (draws->seed, turn);
  palette_turn_of_seed (draws->other_seed, other);
  for (int i = 0; i < 3; i++)
    {
      double way = amount * (other[i] - turn[i]);
      turn[i] = (amount * turn[i] + draws->towards * (i == 0 ? remainder (way, 2) : way))
                * (i > 0 ? TUNE (tilt, 1) : 1);
    }
  return palette_deal (job, study_pixels (easel->content), study_palette (easel->content),
                       study_palette (easel->style), turn);
}

/* Mixes the content's features in: a share everywhere, and more of the rest where the content is salient. */
static void
hold_content (Job *job, Tensor *query, const Tensor *content, float share, const Tensor *saliency,
              float salient_share)
{
  if (job_stopped (job))
    return;
  int channels = query->channels, cell = query->width / saliency->width;
  PARALLEL_FOR
  for (int y = 0; y < query->height; y++)
    for (int x = 0; x < query->width; x++)
      {
        float held = share + (1 - share) * MIN (1, salient_share * *tensor_at (saliency, x / cell, y / cell));
        float *own = tensor_at (query, x, y);
        const float *other = tensor_at (content, x, y);
        for (int c = 0; c < channels; c++)
          own[c] += (other[c] - own[c]) * held;
      }
}

static Tensor *
impose (Job *job, const Stats *stats, const Tensor *features, int mode)
{
  if (mode == 2)
    return stats_impose (job, stats, features);
  Tensor *copy = tensor_copy (job, features);
  if (mode == 1)
    stats_impose_channels (job, stats, copy);
  return copy;
}

static Tensor *
paint (Job *job, const Easel *easel)
{
  Study *style = easel->style;
  Model *model = easel->model;
  float hold = 4 * (1 - easel->params->strength), detail = 2 * easel->params->detail;
  SCOPED Tensor *saliency = saliency_new (job, study_pixels (easel->content));
  SCOPED Tensor *dealt = deal_colours (job, easel);
  if (TUNE (hist0, 0) > 0)
    palette_match (job, dealt, study_pixels (style), TUNE (hist0, 0));
  SCOPED Tensor *content2 = model_encode (job, model, dealt, 0, 2);
  SCOPED Tensor *content3 = model_encode (job, model, content2, 2, 3);
  SCOPED Tensor *content4 = model_encode (job, model, content3, 3, 4);
  job_progress (job, 0.3);

  SCOPED Stats *own = stats_new (job, content4, NULL);
  SCOPED Tensor *white = stats_whiten (job, own, content4);
  SCOPED Tensor *pasted4 =
      diverse_swap (job, white, study_patches (job, style, 4, TRUE, easel->patch_size), &easel->diversity);
  dfp_perturb (job, &pasted4, easel->params->dfp, &easel->diversity.draws);
  tensor_mix (job, pasted4, white, TUNE (keep4, 0));
  SCOPED Tensor *level4 = stats_impose (job, study_stats (job, style, 4), pasted4);
  job_progress (job, 0.6);

  SCOPED Tensor *decoded3 = model_decode (job, model, level4, 4, 3);
  SCOPED Tensor *query3 = impose (job, study_stats (job, style, 3), decoded3, TUNE (mq3, 1));
  SCOPED Tensor *kept3 = impose (job, study_stats (job, style, 3), content3, TUNE (mk3, 2));
  hold_content (job, query3, kept3, MIN (1, TUNE (keep3, 0.3) * hold), saliency, TUNE (det3, 0) * detail);
  SCOPED Tensor *q3 = impose (job, study_stats (job, style, 3), query3, TUNE (mr3, 0));
  SCOPED Matches *matches3 = index_match (job, study_index (job, style, 3, TRUE), q3, TUNE (even, 0));
  cohere (job, study_codebook (job, style, 3), q3, matches3,
          (Coherence){ TUNE (sweeps3, 1), TUNE (break3, 0.5), TUNE (toll3, 0) });
  for (int i = 0; i < TUNE (em, 0); i++)
    {
      SCOPED Tensor *again = matches_paste (job, matches3, study_features (job, style, 3), 3);
      tensor_mix (job, again, q3, TUNE (emmix, 0.5));
      SCOPED Tensor *fixed = stats_impose (job, study_stats (job, style, 3), again);
      cohere (job, study_codebook (job, style, 3), fixed, matches3,
              (Coherence){ TUNE (sweeps3, 1), TUNE (break3, 0.5), TUNE (toll3, 0) });
    }
  SCOPED Tensor *query2 = NULL;
  SCOPED Matches *matches2 = matches_doubled (job, matches3, study_width (style, 3));
  if (TUNE (dec3, 1))
    {
      SCOPED Tensor *pasted3 = matches_paste (job, matches3, study_features (job, style, 3), 3);
      tensor_mix (job, pasted3, q3, TUNE (back3, 0));
      SCOPED Tensor *level3 = impose (job, study_stats (job, style, 3), pasted3, TUNE (mp3, 2));
      SCOPED Tensor *decoded2 = model_decode (job, model, level3, 3, 2);
      query2 = impose (job, study_stats (job, style, 2), decoded2, TUNE (mq2, 2));
    }
  else
    {
      SCOPED Tensor *pasted2 = matches_paste (job, matches2, study_features (job, style, 2), 3);
      query2 = impose (job, study_stats (job, style, 2), pasted2, TUNE (mq2, 2));
    }
  job_progress (job, 0.8);

  SCOPED Tensor *kept2 = impose (job, study_stats (job, style, 2), content2, TUNE (mk2, 2));
  hold_content (job, query2, kept2, MIN (1, TUNE (keep2, 0.15) * hold), saliency, TUNE (det2, 0) * detail);
  cohere (job, study_codebook (job, style, 2), query2, matches2,
          (Coherence){ TUNE (sweeps2, 1), TUNE (break2, 0.5), TUNE (toll2, 0) });
  Tensor *voted = vote (job, matches2, study_voting_pixels (job, style));
  if (TUNE (low, 0.4) > 0)
    {
      SCOPED Tensor *decoded = model_decode (job, model, query2, 2, 0);
      resample_take_low_frequencies (job, voted, decoded, TUNE (lowf, 3), TUNE (low, 0.4));
    }
  if (TUNE (band, 0) > 0 && !job_stopped (job))
    {
      SCOPED Tensor *gap = tensor_copy (job, dealt);
      tensor_combine (job, gap, 1, voted, -1);
      SCOPED Tensor *fine = resample_blur (job, gap, TUNE (bandlo, 2));
      SCOPED Tensor *broad = resample_blur (job, gap, TUNE (bandhi, 16));
      for (int y = 0; y < voted->height; y++)
        for (int x = 0; x < voted->width; x++)
          pixel_row (voted, y)[x] +=
              pixel_luma (pixel_row (fine, y)[x] - pixel_row (broad, y)[x])
              * (float) (TUNE (band, 0) * detail * *tensor_at (saliency, x / 4, y / 4));
    }
  if (TUNE (luma, 0) > 0 && !job_stopped (job))
    {
      SCOPED Tensor *gap = tensor_copy (job, dealt);
      tensor_combine (job, gap, 1, voted, -1);
      SCOPED Tensor *fine = resample_blur (job, gap, TUNE (lumaf, 6));
      for (int i = 0; i < tensor_positions (voted); i++)
        pixel_row (voted, 0)[i] += pixel_luma (pixel_row (fine, 0)[i]) * (float) TUNE (luma, 0);
    }
  if (TUNE (hist, 0) > 0)
    palette_match (job, voted, study_pixels (style), TUNE (hist, 0));
  return voted;
}

const Method method_brush = { paint, .working_side = 512, .diversity = 20, .strength = 0.75,
                              .patch_size = 3 };
