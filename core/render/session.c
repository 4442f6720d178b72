#include "session.h"

#include <math.h>

#include "ahead.h"
#include "image/seamless.h"
#include "image/stencil.h"
#include "methods/method.h"
#include "painting.h"
#include "settings/params.h"

#define SHORTEST_WORKING_SIDE (2 * MODEL_CELL)
#define LONGEST_WORKING_SIDE 8192
#define BLANK_SPAN (4.0f / 255) /* of colour, which allows for dither and for JPEG */
#define PANORAMA_SIDE 256       /* the shorter one, at stroke size 1 */

static void
forget (Session *session, MotleyStale stale)
{
  if (stale < MOTLEY_STALE_SCORES)
    return;
  ahead_stop (session);
  block_clear (&session->scores);
  if (stale >= MOTLEY_STALE_CONTENT)
    g_clear_pointer (&session->directed, directed_free);
  if (stale & (MOTLEY_STALE_CONTENT | MOTLEY_STALE_MODEL))
    {
      g_clear_pointer (&session->content_cache, cache_free);
      g_clear_pointer (&session->content_subjects, content_subjects_free);
      patchwork_clear (&session->patchwork);
    }
  if (stale & (MOTLEY_STALE_STYLES | MOTLEY_STALE_MODEL))
    {
      g_clear_pointer (&session->style_cache, cache_free);
      g_clear_pointer (&session->style_subjects, style_subjects_free);
      block_clear (&session->true_atlas);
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
  session->styles = style_set_new (session->groups, NULL);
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
  ahead_stop (session);
  GPtrArray *group = g_ptr_array_new_with_free_func ((GDestroyNotify) motley_picture_unref);
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (group, motley_picture_ref (pictures[i]));
  g_ptr_array_add (session->groups, group);
  style_set_unref (session->styles);
  session->styles = style_set_new (session->groups, session->layout.styles);
}

void
motley_pair_remove_styles (MotleyPair *session)
{
  ahead_stop (session);
  g_ptr_array_set_size (session->groups, 0);
  style_set_unref (session->styles);
  session->styles = style_set_new (session->groups, NULL);
}

void
motley_pair_set_content (MotleyPair *session, MotleyPicture *content)
{
  ahead_stop (session);
  MotleyPicture *before = session->content;
  session->content = motley_picture_ref (content);
  motley_picture_unref (before);
  g_clear_pointer (&session->latest, painting_unref);
  motley_pair_set_earlier (session, NULL, NULL);
  forget (session, MOTLEY_STALE_CONTENT);
}

void
motley_pair_set_lock (MotleyPair *session, MotleyLock *lock)
{
  ahead_stop (session);
  MotleyLock *before = session->lock;
  session->lock = lock != NULL ? motley_lock_ref (lock) : NULL;
  g_clear_pointer (&before, motley_lock_unref);
}

void
motley_pair_set_earlier (MotleyPair *session, MotleyPicture *result, MotleyStencil *changes)
{
  g_return_if_fail (result == NULL || changes != NULL);
  ahead_stop (session);
  if (result != session->earlier || !stencil_equal (changes, session->changes))
    g_clear_pointer (&session->update, update_unref);
  G_GNUC_UNUSED g_autoptr (MotleyPicture) result_before = session->earlier;
  G_GNUC_UNUSED g_autoptr (MotleyStencil) changes_before = session->changes;
  session->earlier = result != NULL ? motley_picture_ref (result) : NULL;
  session->changes = motley_stencil_ref (changes);
}

void
motley_pair_set_guides (MotleyPair *session, const MotleyGuides *guides)
{
  ahead_stop (session);
  guides_set (&session->guides, guides);
}

void
motley_pair_free (MotleyPair *session)
{
  forget (session, MOTLEY_STALE_MODEL);
  g_clear_pointer (&session->latest, painting_unref);
  g_clear_pointer (&session->lock, motley_lock_unref);
  g_clear_pointer (&session->vision, vision_free);
  motley_pair_set_earlier (session, NULL, NULL);
  guides_clear (&session->guides);
  guides_clear (&session->directing);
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

void
session_make_room (Session *session, gboolean at_any_cost)
{
  ahead_stop (session);
  g_clear_pointer (&session->vision, vision_free);
  if (session->style_cache != NULL)
    (at_any_cost ? cache_drop_all : cache_drop_features) (session->style_cache);
  if (!at_any_cost)
    return;
  block_clear (&session->scores);
  g_clear_pointer (&session->directed, directed_free);
  g_clear_pointer (&session->content_subjects, content_subjects_free);
  g_clear_pointer (&session->style_subjects, style_subjects_free);
}

MotleyRect
session_extent (Job *job, const Session *session, const MotleyParams *params)
{
  MotleyRect extent = { 0, 0, session->content->width, session->content->height };
  if (!job_stopped (job))
    motley_result_extent (session->content, params, &extent, &job->error);
  return extent;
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
  if (method_matches_subjects (params) || method_of (params)->sees_subjects)
    scale = MAX (scale, MIN (MIN (1, PANORAMA_SIDE / MAX (params->stroke_size, FINEST_BY_GROWING)
                                         / MIN (content->width, content->height)),
                             (double) LONGEST_WORKING_SIDE / MAX (content->width, content->height)));
  if (params->true_scale)
    scale = MIN (scale, params->scale);
  int width = working_side (content->width, scale), height = working_side (content->height, scale);
  const Tensor *known = session->content_cache != NULL ? cache_pixels (session->content_cache) : NULL;
  if (known != NULL && known->width == width && known->height == height)
    return;
  forget (session, MOTLEY_STALE_CONTENT);
  Tensor *pixels = picture_read_scaled (job, content, (MotleyRect){ 0, 0, content->width, content->height },
                                        width, height, &session->opacity);
  if (params->seamless && params->patch_joints)
    session->patchwork = patchwork_new (job, pixels, params_wraps (params));
  else if (params->seamless)
    seamless_join_edges (job, pixels, params_wraps (params));
  session->content_cache = cache_new (job, session->model, pixels, NULL);
}

gboolean
guides_direct (const MotleyGuides *guides, const StyleSet *styles)
{
  return guides != NULL
         && (!stencil_is_blank (guides->protect) || style_set_pairs_with (styles, guides->guide));
}

static void
keep_layout (Session *session, const StyleLayout *layout)
{
  style_layout_clear (&session->layout);
  session->layout = style_layout_copy (layout);
}

static void
load_atlas (Job *job, Session *session, const StyleLayout *layout)
{
  Tensor *atlas = atlas_new (job, &layout->plan);
  atlas_refuse_blank (job, &layout->plan, atlas);
  session->style_cache =
      cache_new (job, session->model, atlas, layout->by_subjects ? NULL : atlas_parts (job, &layout->plan));
  if (session->style_cache != NULL)
    keep_layout (session, layout);
}

/* Lays the guides over the subjects, and gives the layout and the styles' cache the parts that this leaves.
 */
static void
load_parts (Job *job, Session *session, StyleLayout *layout, const MotleyGuides *guides)
{
  gboolean directs = guides_direct (guides, layout->styles);
  if (!directs || !guides_equal (guides, &session->directing)
      || !style_set_equal (layout->styles, session->layout.styles))
    g_clear_pointer (&session->directed, directed_free);
  g_autoptr (Directed) directed =
      directs && session->directed == NULL
          ? directed_new (job, session->content_subjects, session->style_subjects, &layout->plan,
                          cache_pixels (session->style_cache), guides)
          : g_steal_pointer (&session->directed);
  if (job_stopped (job))
    return;
  g_assert (session->style_subjects != NULL);
  const Parts *labels = directed != NULL ? directed->style.labels : session->style_subjects->labels;
  SCOPED Parts *parts = style_layout_label (job, layout, labels, &session->layout)
                            ? atlas_carry_parts (job, &layout->plan, labels, &layout->plan, 1)
                            : NULL;
  if (job_stopped (job))
    return;
  if (parts != NULL)
    cache_set_parts (session->style_cache, g_steal_pointer (&parts));
  session->directed = g_steal_pointer (&directed);
  guides_set (&session->directing, guides);
  /* At once, so that it tells the cache's parts even if the job stops later. */
  keep_layout (session, layout);
}

typedef struct
{
  Session *session;
  const Method *method;
  StyleLayout *layout;
  const MotleyGuides *guides;
  gboolean needs_subjects;
  gboolean is_directed; /* then the styles' parts depend on the content's */
} Study;

static void
study_content (Job *job, gpointer data)
{
  Session *session = ((const Study *) data)->session;
  session->content_subjects =
      content_subjects_new (job, session->vision, cache_pixels (session->content_cache));
}

static void
study_styles (Job *job, gpointer data)
{
  const Study *study = data;
  Session *session = study->session;
  StyleLayout *layout = study->layout;
  if (session->style_cache == NULL)
    load_atlas (job, session, layout);
  if (study->needs_subjects && session->style_subjects == NULL && !job_stopped (job))
    session->style_subjects =
        style_subjects_new (job, session->vision, &layout->plan, cache_pixels (session->style_cache));
  if (layout->by_subjects && !study->is_directed && !job_stopped (job))
    load_parts (job, session, layout, study->guides);
}

/* The content takes longer, which leaves time for what a painting will ask for next. */
static void
study_and_index_styles (Job *job, gpointer data)
{
  const Study *study = data;
  study_styles (job, data);
  if (study->method->index_style != NULL && study->layout->by_subjects && !study->is_directed
      && !job_stopped (job))
    study->method->index_style (job, study->session->style_cache);
}

void
session_load_styles (Job *job, Session *session, const MotleyParams *params, StyleSet *styles,
                     const MotleyGuides *guides)
{
  ahead_stop (session);
  session_load_content (job, session, params);
  if (job_stopped (job))
    return;
  MotleyRect extent = session_extent (job, session, params);
  double scale = sqrt (tensor_positions (cache_pixels (session->content_cache))
                       / ((double) extent.width * extent.height));
  g_auto (StyleLayout) layout = style_layout_new (job, styles, params, MIN (1, scale));
  if (job_stopped (job))
    return;
  if (!style_layout_equal (&layout, &session->layout))
    forget (session, MOTLEY_STALE_STYLES);
  Study study = { session,
                  method_of (params),
                  &layout,
                  guides,
                  layout.by_subjects || method_of (params)->sees_subjects,
                  guides_direct (guides, styles) };
  if (study.needs_subjects && session->vision == NULL
      && (session->content_subjects == NULL || session->style_subjects == NULL))
    session->vision = vision_load (job);
  if (study.needs_subjects && session->content_subjects == NULL)
    job_run_both (job, study_and_index_styles, study_content, &study);
  else
    study_styles (job, &study);
  if (job_stopped (job))
    return;
  if (!layout.by_subjects)
    keep_layout (session, &layout);
  else if (study.is_directed)
    load_parts (job, session, &layout, guides);
}

Sample
session_sample (Job *job, Session *session)
{
  if (job_stopped (job))
    return (Sample){ 0 };
  g_auto (StyleLayout) layout = style_layout_grown (&session->layout, G_MAXFLOAT);
  if (session->true_atlas == NULL)
    session->true_atlas = texture_sample_new (job, &layout.plan);
  MotleyRect extent = session_extent (job, session, &session->params);
  return (Sample){ session->true_atlas, layout.plan, extent.width, extent.height };
}

gboolean
session_is_blank (const Session *session)
{
  const Tensor *content = cache_pixels (session->content_cache);
  for (int i = 0; i < tensor_positions (content); i++)
    if (pixel_energy (pixel_row (content, 0)[i] - pixel_row (content, 0)[0]) > BLANK_SPAN * BLANK_SPAN)
      return FALSE;
  return TRUE;
}
