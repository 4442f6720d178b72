#include "method.h"

#include "image/pixel.h"

const Method *
method_of (const MotleyParams *params)
{
  static const Method *const methods[] = {
    [MOTLEY_METHOD_BRUSH] = &method_brush,   [MOTLEY_METHOD_STYLE_SWAP] = &method_style_swap,
    [MOTLEY_METHOD_WCT] = &method_wct,       [MOTLEY_METHOD_AVATAR] = &method_avatar,
    [MOTLEY_METHOD_CNNMRF] = &method_cnnmrf,
  };
  return methods[params->method];
}

Easel
easel_new (Model *model, Study *content, Study *style, const MotleyParams *params)
{
  const Method *method = method_of (params);
  Draws draws = { params->seed, params->vary_seed, params->vary_seed != params->seed ? params->vary : 0 };
  if (draws.towards == 1)
    draws = (Draws){ .seed = params->vary_seed };
  return (Easel){
    model,
    content,
    style,
    params,
    .diversity = { params->diversifier, params->diversity, params->diversity / method->diversity, draws },
    .patch_size = params->patch_size > 0 ? 2 * params->patch_size - 1 : method->patch_size,
  };
}

void
easel_note_matches (Job *job, Easel *easel, const Matches *matches, int level)
{
  block_free (easel->taken);
  easel->taken = matches_copy (job, matches);
  easel->taken_level = level;
}

Tensor *
easel_swap (Job *job, Easel *easel, const Tensor *query, Patches patches, int level)
{
  if (easel->scores != NULL && *easel->scores == NULL)
    {
      ScoreTable *table = score_table_new (job, query, patches.features, patches.norms, patches.size);
      if (table != NULL)
        *easel->scores = table;
    }
  patches.scores = easel->scores != NULL ? *easel->scores : NULL;
  SCOPED Matches *matches = diverse_match (job, query, patches, &easel->diversity);
  easel_note_matches (job, easel, matches, level);
  return diverse_paste (job, matches, patches, &easel->diversity);
}

Tensor *
easel_swap_white (Job *job, Easel *easel, int level)
{
  Patches patches = study_patches (job, easel->style, level, UNDAMPED, easel->patch_size);
  return easel_swap (job, easel, study_white (job, easel->content, level, UNDAMPED), patches, level);
}

void
easel_show_draft (Job *job, const Tensor *pixels)
{
  SCOPED Tensor *draft = job->monitor.draft != NULL ? tensor_copy (job, pixels) : NULL;
  if (draft == NULL)
    return;
  for (Pixel *pixel = pixel_row (draft, 0); pixel < pixel_row (draft, draft->height); pixel++)
    *pixel = pixel_clamp (*pixel + (Pixel){ 0, 0, 0, 1 });
  job->monitor.draft (draft->values, draft->width, draft->height, job->monitor.data);
}
