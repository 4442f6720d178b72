#include "method.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const Method *const methods[] = {
  [MOTLEY_METHOD_BRUSH] = &method_brush,   [MOTLEY_METHOD_STYLE_SWAP] = &method_style_swap,
  [MOTLEY_METHOD_WCT] = &method_wct,       [MOTLEY_METHOD_AVATAR] = &method_avatar,
  [MOTLEY_METHOD_CNNMRF] = &method_cnnmrf, [MOTLEY_METHOD_MEDIUM] = &method_medium,
  [METHOD_TEXTURE] = &method_texture,
};

const Method *
method_of (const MotleyParams *params)
{
  return methods[params->method];
}

double
motley_params_get (const MotleyParams *params, const MotleyParamInfo *info)
{
  double value = motley_params_get_stored (params, info);
  return value != MOTLEY_METHOD_DEFAULT ? value
                                        : motley_params_get_stored (&method_of (params)->defaults, info);
}

double
motley_params_slider_top (const MotleyParams *params, const MotleyParamInfo *info)
{
  gboolean is_diversity = info->offset == G_STRUCT_OFFSET (MotleyParams, diversity);
  return is_diversity ? ceil (1.5 * method_of (params)->defaults.diversity) : info->highest;
}

static gboolean
owns (const Method *method, const MotleyParamInfo *info)
{
  return method->own_settings != NULL && g_strv_contains (method->own_settings, info->name);
}

gboolean
motley_params_uses (const MotleyParams *params, const MotleyParamInfo *info)
{
  gboolean is_for_all = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++)
    is_for_all &= !owns (methods[i], info);
  return is_for_all || owns (method_of (params), info);
}

gboolean
method_matches_subjects (const MotleyParams *params)
{
  return params->match_subjects > 0 && owns (method_of (params), motley_param_find ("match-subjects"));
}

void
method_follow_guides (Job *job, MotleyParams *params)
{
  if (method_of (params)->sees_subjects)
    params->method = MOTLEY_METHOD_BRUSH;
  params->match_subjects = MAX (params->match_subjects, 1e-3);
  if (!job_stopped (job) && !method_matches_subjects (params))
    g_set_error_literal (
        &job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
        _ ("Only the method Brush can pair areas or protect them. Choose Brush, or clear them."));
}

gboolean
motley_params_is_slow (const MotleyParams *params)
{
  return method_of (params)->is_slow;
}

MotleyParams
method_resolve (const MotleyParams *params)
{
  MotleyParams resolved = *params;
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if (info->initial == MOTLEY_METHOD_DEFAULT)
      motley_params_set (&resolved, info, motley_params_get (params, info), NULL);
  return resolved;
}

Painted
painted_copy (Job *job, const Painted *painted)
{
  return (Painted){ tensor_copy (job, painted->pixels),
                    matches_copy (job, painted->matches),
                    painted->level,
                    parts_copy (job, painted->parts),
                    painted->strokes != NULL ? tensor_copy (job, painted->strokes) : NULL,
                    painted->crisp != NULL ? tensor_copy (job, painted->crisp) : NULL,
                    painted->quilt != NULL ? matches_copy (job, painted->quilt) : NULL,
                    painted->sample != NULL ? tensor_copy (job, painted->sample) : NULL,
                    painted->reduction };
}

void
painted_clear (Painted *painted)
{
  block_clear (&painted->pixels);
  block_clear (&painted->matches);
  block_clear (&painted->parts);
  block_clear (&painted->strokes);
  block_clear (&painted->crisp);
  block_clear (&painted->quilt);
  block_clear (&painted->sample);
}

#define EASING 3 /* of vary */

struct PreparedMethod
{
  const Model *model;
  const Palette *only_hues; /* NULL, or the palette that the painting must be confined to */
  max_align_t prepared[];
};

PreparedMethod *
method_prepare (Job *job, Caches caches, const MotleyParams *params)
{
  const Method *method = method_of (params);
  SCOPED PreparedMethod *ready = job_alloc0 (job, 1, sizeof (PreparedMethod) + method->prepared_size);
  if (ready == NULL)
    return NULL;
  ready->model = caches.model;
  /* For a grey or sepia content, the decoder makes up hues of its own. */
  if (!method->handles_palette && palette_is_one_tone (cache_palette (caches.content)))
    ready->only_hues = cache_palette (caches.style);
  caches.patch_size = params->patch_size > 0 ? 2 * params->patch_size - 1 : method->patch_size;
  method->prepare (job, &caches, ready->prepared);
  return job_stopped (job) ? NULL : g_steal_pointer (&ready);
}

Painted
method_paint (Job *job, const PreparedMethod *ready, const MotleyParams *params, Precedent precedent)
{
  if (job_stopped (job))
    return (Painted){ 0 };
  const Method *method = method_of (params);
  Draws draws = { params->seed, params->vary_seed, params->vary_seed != params->seed ? params->vary : 0 };
  /* With subjects, the first hundredth of the way already moves the picture as far as the next tenth. So the
   * way is slow at both ends, and the picture changes about evenly. */
  if (method_matches_subjects (params))
    draws.towards =
        pow (draws.towards, EASING) / (pow (draws.towards, EASING) + pow (1 - draws.towards, EASING));
  if (draws.towards == 1)
    draws = (Draws){ .seed = params->vary_seed };
  Diversity diversity = { params->diversifier, params->diversity,
                          params->diversity / method->defaults.diversity, draws };
  Painted painted =
      method->paint (job, &(PaintContext){ ready->model, ready->prepared, params, diversity, precedent });
  if (ready->only_hues != NULL)
    palette_confine (job, painted.pixels, ready->only_hues);
  return painted;
}

Search
swap_prepare (Job *job, const Caches *caches, int level, double damping)
{
  Search search = { .style = cache_exact_patches (job, caches->style, level, caches->patch_size, damping),
                    .shares = caches->shares };
  search.query = damping != UNWHITENED ? cache_white (job, caches->content, level, damping)
                                       : cache_features (job, caches->content, level);
  if (caches->scores != NULL && *caches->scores == NULL)
    *caches->scores =
        score_table_new (job, search.query, search.style.features, search.style.norms, search.style.size);
  search.style.scores = caches->scores != NULL ? *caches->scores : NULL;
  return search;
}

Tensor *
swap_patches (Job *job, Search search, const Diversity *diversity, Painted *painted)
{
  block_free (painted->matches);
  painted->matches = diverse_match (job, search, diversity);
  block_free (painted->parts);
  painted->parts = matches_parts (job, painted->matches, search.style.parts);
  return diverse_paste (job, painted->matches, search.style, diversity);
}
