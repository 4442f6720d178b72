#include "painting.h"

#include <glib/gi18n-lib.h>

#include "enlarge.h"
#include "image/lock.h"
#include "image/resample.h"
#include "image/seam.h"
#include "image/stencil.h"
#include "settings/params.h"

static void
clear_painting (gpointer data)
{
  Painting *painting = data;
  motley_picture_unref (painting->content);
  style_layout_clear (&painting->layout);
  guides_clear (&painting->guides);
  painted_clear (&painting->painted);
  coat_clear (&painting->coat);
  print_grain_clear (&painting->grain);
  block_free (painting->edge);
  finish_clear (&painting->finish);
  patchwork_clear (&painting->patchwork);
  g_clear_pointer (&painting->lock, motley_lock_unref);
  g_clear_pointer (&painting->held, painting_unref);
  block_free (painting->seam);
  g_clear_pointer (&painting->update, update_unref);
  block_free (painting->update_seam);
}

void
painting_unref (Painting *painting)
{
  g_atomic_rc_box_release_full (painting, clear_painting);
}

static Tensor *
finished (Job *job, const Painting *painting, const Tensor *content)
{
  Tensor *pixels = resample_to (job, painting->painted.pixels, content->width, content->height);
  MotleyRect whole = { 0, 0, content->width, content->height };
  SCOPED Tensor *rough = painting->edge != NULL ? rough_edge_apply (job, painting->edge, pixels, content, 1,
                                                                    whole, whole.width, whole.height)
                                                : NULL;
  finish_apply (job, &painting->finish, pixels, rough ?: content, whole, whole.width, whole.height);
  return pixels;
}

static Tensor *
with_locks (Job *job, const Painting *painting, const Tensor *content)
{
  if (job_stopped (job))
    return NULL;
  if (painting->held == NULL)
    return finished (job, painting, content);
  SCOPED Tensor *held = with_locks (job, painting->held, content);
  SCOPED Tensor *seam = resample_to (job, painting->seam, content->width, content->height);
  Tensor *pixels = finished (job, painting, content);
  seam_apply (job, seam, pixels, held);
  return pixels;
}

static void
keep_unselected (Job *job, const Session *session, Tensor *pixels, const Tensor *content, MotleyRect rect,
                 int width, int height)
{
  SCOPED float *shares = session->guides.selection != NULL
                             ? job_alloc (job, (gsize) rect.width * rect.height, sizeof (float))
                             : NULL;
  if (shares == NULL)
    return;
  stencil_read (session->guides.selection, rect, width, height, shares);
  for (int i = 0; i < rect.width * rect.height; i++)
    {
      Pixel original = pixel_row (content, 0)[i], *own = &pixel_row (pixels, 0)[i];
      if (shares[i] == 0)
        *own = original;
      else if (shares[i] < 1)
        *own += (original - *own) * (1 - shares[i]);
    }
}

void
painting_keep_the_rest (Job *job, const Session *session, Tensor *pixels, const Tensor *content,
                        const Tensor *seam, const Tensor *earlier, MotleyRect rect, int width, int height)
{
  if (seam != NULL)
    seam_apply (job, seam, pixels, earlier);
  keep_unselected (job, session, pixels, content, rect, width, height);
  for (int i = 0; seam != NULL && earlier != NULL && !job_stopped (job) && i < tensor_positions (pixels); i++)
    if (pixel_row (seam, 0)[i][3] >= 1)
      pixel_row (pixels, 0)[i] = pixel_row (earlier, 0)[i];
}

Tensor *
painting_preview (Job *job, const Session *session, const Painting *painting, const Tensor *content)
{
  Tensor *pixels = with_locks (job, painting, content);
  if (job_stopped (job))
    return pixels;
  int width = content->width, height = content->height;
  const Update *update = painting->update;
  SCOPED Tensor *seam = update != NULL ? resample_to (job, painting->update_seam, width, height) : NULL,
                *earlier = update != NULL ? resample_to (job, update->pixels, width, height) : NULL;
  painting_keep_the_rest (job, session, pixels, content, seam, earlier, (MotleyRect){ 0, 0, width, height },
                          width, height);
  return pixels;
}

/* ---- Painting ---- */

struct Setup
{
  const Session *session;
  PreparedMethod *method;
  MotleyGuides guides; /* borrowed */
  const Parts *habits; /* the session's, for its own styles */
  Update *update;      /* borrowed, or NULL */
  MotleyLock *lock;    /* this and the rest are NULL without one */
  Painting *held;
  Tensor *held_pixels, *distances, *seam_guide;
};

static void
setup_clear (Setup *setup)
{
  block_free (setup->method);
  g_clear_pointer (&setup->held, painting_unref);
  block_free (setup->held_pixels);
  block_free (setup->distances);
  block_free (setup->seam_guide);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Setup, setup_clear)

static Painting *find_or_paint (Job *job, Session *session, const MotleyParams *given, StyleSet *styles,
                                const MotleyGuides *guides, MotleyLock *lock, Update *update);

/* Those that the method has to follow. It borrows them, and resolves the settings for them and for the
 * content. */
static MotleyGuides
guides_in_force (Job *job, Session *session, const MotleyGuides *guides, const StyleSet *styles,
                 MotleyParams *params)
{
  *params = method_resolve (params);
  if (guides_direct (guides, styles))
    {
      method_follow_guides (job, params);
      return (MotleyGuides){ guides->guide, .protect = guides->protect };
    }
  if (params->true_scale)
    session_load_content (job, session, params);
  if (params->true_scale && !job_stopped (job) && session_is_blank (session))
    params->method = METHOD_TEXTURE;
  return (MotleyGuides){ 0 };
}

/* The variation that a lock holds under one with these settings and styles. */
static Painting *
get_held (Job *job, Session *session, const MotleyParams *params, StyleSet *styles, const MotleyLock *lock)
{
  MotleyParams held_params = lock->held_params;
  held_params.model = params->model;
  held_params.scale = params->scale;
  g_autoptr (StyleSet) own = lock->held_styles.groups != NULL
                                 ? style_set_new (lock->held_styles.groups, session->layout.styles)
                                 : NULL;
  /* The progress and the drafts are those of the picture on top. */
  MotleyMonitor monitor = job->monitor;
  job->monitor = (MotleyMonitor){ .cancellable = monitor.cancellable };
  Painting *held = find_or_paint (job, session, &held_params, own != NULL ? own : styles, &lock->held_guides,
                                  lock->held_lock, NULL);
  job->monitor = monitor;
  return held;
}

static Setup
setup_new (Job *job, Session *session, const MotleyParams *params, StyleSet *styles, MotleyGuides guides,
           MotleyLock *lock, Update *update)
{
  /* The held variation comes first, since it may need the caches for other settings. */
  Setup setup = { session,
                  .guides = guides,
                  styles == session->styles ? session->habits : NULL,
                  update,
                  lock,
                  .held = lock != NULL ? get_held (job, session, params, styles, lock) : NULL };
  session_load_styles (job, session, params, styles, &guides);
  Caches caches = { session->model, session->content_cache, session->style_cache, .scores = &session->scores,
                    .plan = &session->layout.plan };
  Sample sample = params->method == METHOD_TEXTURE ? session_sample (job, session) : (Sample){ 0 };
  caches.sample = sample.pixels != NULL ? &sample : NULL;
  if (session->layout.by_subjects || method_of (params)->sees_subjects)
    {
      caches.content_subjects = session->content_subjects;
      caches.style_subjects = session->style_subjects;
    }
  if (session->layout.by_subjects)
    caches.directed = session->directed;
  else if (session->layout.plan.part_count > 0)
    caches.shares = session->layout.plan.shares;
  setup.method = method_prepare (job, caches, params);
  if (setup.held != NULL && !job_stopped (job))
    {
      const Tensor *content = cache_pixels (session->content_cache);
      setup.held_pixels = with_locks (job, setup.held, content);
      int width, height;
      const guint8 *mask = motley_lock_get_mask (lock, &width, &height);
      setup.distances = seam_distances (job, mask, width, height, content);
      setup.seam_guide = seam_guide (job, setup.held_pixels, setup.distances);
    }
  return setup;
}

static int
outline_seed (const MotleyParams *params)
{
  return params->diversity == 0 ? 0 : params->vary < 0.5 ? params->seed : params->vary_seed;
}

/* It only reads the setup. Given a painting that differs in its finish alone, it copies that. */
static Painting *
paint (Job *job, const Setup *setup, const MotleyParams *params, const Painting *alike)
{
  if (job_stopped (job))
    return NULL;
  const Session *session = setup->session;
  const Tensor *content = cache_pixels (session->content_cache);
  g_autoptr (Painting) painting = g_atomic_rc_box_new (Painting);
  *painting =
      (Painting){ motley_picture_ref (session->content), *params, session_extent (job, session, params),
                  style_layout_copy (&session->layout), .guides = guides_copy (&setup->guides) };
  painting->painted = alike != NULL ? painted_copy (job, &alike->painted)
                                    : method_paint (job, setup->method, params,
                                                    (Precedent){ setup->seam_guide, setup->habits });
  /* The strokes are kept only for the octaves. */
  int width = painting->extent.width, height = painting->extent.height;
  if (!job_stopped (job) && enlargement_count_octaves (content, width, height) == 0)
    block_clear (&painting->painted.strokes);
  painting->coat = coat_new (job, &painting->painted, content);
  painting->finish = finish_new (job, params, painting->painted.pixels, content, session->content->width);
  painting->grain =
      print_grain_new (job, &session->layout, session->style_cache, painting->painted.pixels, width, height);
  painting->edge = rough_edge_new (job, (float) params->rough_edge * (1 - painting->finish.fade),
                                   outline_seed (params), painting->painted.pixels, content);
  painting->patchwork = patchwork_copy (job, &session->patchwork);
  painting->opacity = session->opacity;
  if (setup->held != NULL)
    {
      painting->lock = motley_lock_ref (setup->lock);
      painting->held = g_atomic_rc_box_acquire (setup->held);
      SCOPED Tensor *fresh = finished (job, painting, content);
      painting->seam = seam_new (job, fresh, setup->held_pixels, setup->distances);
    }
  if (setup->update != NULL)
    {
      const Update *update = painting->update = g_atomic_rc_box_acquire (setup->update);
      SCOPED Tensor *alike_content =
          resample_to (job, content, update->pixels->width, update->pixels->height);
      SCOPED Tensor *fresh = with_locks (job, painting, alike_content);
      painting->update_seam = update_seam (job, update, fresh, alike_content);
    }
  return job_stopped (job) ? NULL : g_steal_pointer (&painting);
}

static Painting *
find_or_paint (Job *job, Session *session, const MotleyParams *given, StyleSet *styles,
               const MotleyGuides *given_guides, MotleyLock *lock, Update *update)
{
  if (job_stopped (job))
    return NULL;
  MotleyParams params = *given;
  MotleyGuides guides = guides_in_force (job, session, given_guides, styles, &params);
  const Painting *alike = NULL;
  for (Painting *known = session->latest; known != NULL; known = known->held)
    if (known->lock == lock && known->update == update && known->content == session->content
        && style_set_equal (known->layout.styles, styles) && guides_equal (&known->guides, &guides))
      {
        MotleyStale stale = params_stale (&known->params, &params);
        if (stale == 0)
          return g_atomic_rc_box_acquire (known);
        if (stale == MOTLEY_STALE_COLOURS && !method_of (&params)->handles_palette)
          alike = known;
      }
  g_auto (Setup) setup = setup_new (job, session, &params, styles, guides, lock, update);
  return paint (job, &setup, &params, alike);
}

static Update *
get_update (Job *job, Session *session, const MotleyParams *params)
{
  MotleyRect extent = session_extent (job, session, params);
  const MotleyPicture *earlier = session->earlier;
  if (earlier != NULL && (earlier->width != extent.width || earlier->height != extent.height)
      && !job_stopped (job))
    g_set_error_literal (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                         _ ("An update keeps the size of its result, so its scale cannot change."));
  if (session->earlier != NULL && session->update == NULL)
    session->update = update_new (job, session->earlier, session->changes);
  return session->update;
}

Painting *
painting_get (Job *job, Session *session, const MotleyParams *params)
{
  return find_or_paint (job, session, params, session->styles, &session->guides, session->lock,
                        get_update (job, session, params));
}

Setup *
painting_setup_new (Job *job, Session *session, MotleyParams *params)
{
  MotleyGuides guides = guides_in_force (job, session, &session->guides, session->styles, params);
  Setup setup = setup_new (job, session, params, session->styles, guides, session->lock,
                           get_update (job, session, params));
  return g_memdup2 (&setup, sizeof setup);
}

void
painting_setup_free (Setup *setup)
{
  setup_clear (setup);
  g_free (setup);
}

Painting *
painting_new (Job *job, const Setup *setup, const MotleyParams *params)
{
  return paint (job, setup, params, NULL);
}
