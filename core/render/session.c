#include "session.h"

#include <math.h>

#include "image/seam.h"
#include "methods/method.h"
#include "painting.h"
#include "settings/params.h"

#define SHORTEST_WORKING_SIDE (2 * MODEL_CELL)
#define LONGEST_WORKING_SIDE 8192
#define PANORAMA_SIDE 256 /* the shorter one, at stroke size 1 */

static void
forget (Session *session, MotleyStale stale)
{
  if (stale >= MOTLEY_STALE_SCORES)
    block_clear (&session->scores);
  if (stale & (MOTLEY_STALE_CONTENT | MOTLEY_STALE_MODEL))
    {
      g_clear_pointer (&session->content_cache, cache_free);
      g_clear_pointer (&session->content_subjects, content_subjects_free);
    }
  if (stale & (MOTLEY_STALE_STYLES | MOTLEY_STALE_MODEL))
    {
      g_clear_pointer (&session->style_cache, cache_free);
      g_clear_pointer (&session->style_subjects, style_subjects_free);
      style_layout_clear (&session->layout);
    }
  if (stale & MOTLEY_STALE_MODEL)
    {
      octaves_keep_only (&session->octaves, NULL);
      g_clear_pointer (&session->model, model_free);
    }
}

MotleyPair *
motley_pair_new (MotleyPicture *content, MotleyPicture *const *styles, guint style_count)
{
  Session *session = g_new0 (Session, 1);
  session->content = motley_picture_ref (content);
  session->groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  session->styles = style_set_new (session->groups);
  session->params = motley_params_default ();
  session->octaves.kept = g_ptr_array_new_with_free_func ((GDestroyNotify) octave_unref);
  for (guint i = 0; i < style_count; i++)
    motley_pair_add_style (session, styles + i, 1);
  return session;
}

void
motley_pair_add_style (MotleyPair *session, MotleyPicture *const *pictures, guint count)
{
  g_return_if_fail (count > 0);
  GPtrArray *group = g_ptr_array_new_with_free_func ((GDestroyNotify) motley_picture_unref);
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (group, motley_picture_ref (pictures[i]));
  g_ptr_array_add (session->groups, group);
  style_set_unref (session->styles);
  session->styles = style_set_new (session->groups);
}

void
motley_pair_set_content (MotleyPair *session, MotleyPicture *content)
{
  MotleyPicture *before = session->content;
  session->content = motley_picture_ref (content);
  motley_picture_unref (before);
  g_clear_pointer (&session->latest, painting_unref);
  forget (session, MOTLEY_STALE_CONTENT);
}

void
motley_pair_set_lock (MotleyPair *session, MotleyLock *lock)
{
  MotleyLock *before = session->lock;
  session->lock = lock != NULL ? motley_lock_ref (lock) : NULL;
  g_clear_pointer (&before, motley_lock_unref);
}

void
motley_pair_free (MotleyPair *session)
{
  forget (session, MOTLEY_STALE_MODEL);
  g_clear_pointer (&session->latest, painting_unref);
  g_clear_pointer (&session->lock, motley_lock_unref);
  g_clear_pointer (&session->vision, vision_free);
  g_ptr_array_unref (session->octaves.kept);
  g_ptr_array_unref (session->groups);
  style_set_unref (session->styles);
  motley_picture_unref (session->content);
  g_free (session);
  block_trim ();
}

void
session_load_model (Job *job, Session *session, const MotleyParams *params)
{
  if (job_stopped (job))
    return;
  forget (session, params_stale (&session->params, params));
  session->params = *params;
  if (session->model == NULL)
    session->model = session->octaves.model = model_load (job, params->model);
}

static int
working_side (int side, double scale)
{
  return CLAMP ((int) lround (side * scale / MODEL_CELL) * MODEL_CELL, SHORTEST_WORKING_SIDE,
                LONGEST_WORKING_SIDE);
}

void
session_load_content (Job *job, Session *session, const MotleyParams *params)
{
  session_load_model (job, session, params);
  if (job_stopped (job))
    return;
  const MotleyPicture *content = session->content;
  double scale = method_of (params)->working_side / sqrt ((double) content->width * content->height)
                 / MAX (params->stroke_size, FINEST_BY_GROWING);
  /* By its area alone, a panorama would be a few strokes high. */
  if (method_matches_subjects (params))
    scale = MAX (scale, MIN (MIN (1, PANORAMA_SIDE / MAX (params->stroke_size, FINEST_BY_GROWING)
                                         / MIN (content->width, content->height)),
                             (double) LONGEST_WORKING_SIDE / MAX (content->width, content->height)));
  int width = working_side (content->width, scale), height = working_side (content->height, scale);
  const Tensor *known = session->content_cache != NULL ? cache_pixels (session->content_cache) : NULL;
  if (known != NULL && known->width == width && known->height == height)
    return;
  forget (session, MOTLEY_STALE_CONTENT);
  Tensor *pixels = picture_read_scaled (job, content, (MotleyRect){ 0, 0, content->width, content->height },
                                        width, height, &session->opacity);
  if (params->seamless)
    seamless_join_edges (job, pixels);
  session->content_cache = cache_new (job, session->model, pixels, NULL);
}

void
session_load_styles (Job *job, Session *session, const MotleyParams *params, StyleSet *styles)
{
  session_load_content (job, session, params);
  g_auto (StyleLayout) layout = style_layout_new (job, styles, params);
  if (layout.by_subjects && session->vision == NULL)
    session->vision = vision_load (job);
  if (layout.by_subjects && session->content_subjects == NULL && !job_stopped (job))
    session->content_subjects =
        content_subjects_new (job, session->vision, cache_pixels (session->content_cache));
  if (job_stopped (job) || style_layout_equal (&layout, &session->layout))
    return;
  forget (session, MOTLEY_STALE_STYLES);
  Tensor *atlas = atlas_new (job, &layout.plan);
  atlas_refuse_blank (job, &layout.plan, atlas);
  if (layout.by_subjects)
    session->style_subjects = style_subjects_new (job, session->vision, &layout.plan, atlas);
  if (session->style_subjects != NULL)
    style_layout_label (job, &layout, session->style_subjects->labels);
  Parts *parts = session->style_subjects != NULL
                     ? atlas_carry_parts (job, &layout.plan, session->style_subjects->labels, &layout.plan, 1)
                     : atlas_parts (job, &layout.plan);
  session->style_cache = cache_new (job, session->model, atlas, parts);
  if (session->style_cache != NULL)
    session->layout = style_layout_copy (&layout);
}
