#include "painting.h"

#include "enlarge.h"
#include "image/lock.h"
#include "image/resample.h"
#include "image/seam.h"
#include "image/stencil.h"
#include "settings/params.h"

/* Working pixels of all the seeds that are painted at once. Each takes about 200 bytes. */
#define MOST_AREA_AT_ONCE (9 * WORKING_AREA)
/* Tiles of the lower octaves that are kept for all held paintings together, at 9 MB each. */
#define MOST_HELD_TILES 40
/* Above so many pixels, a render frees what it can as it goes. */
#define PRINT_AREA (32 * WORKING_AREA)

static void
clear_painting (gpointer data)
{
  Painting *painting = data;
  motley_picture_unref (painting->content);
  style_layout_clear (&painting->layout);
  guides_clear (&painting->guides);
  painted_clear (&painting->painted);
  coat_clear (&painting->coat);
  finish_clear (&painting->finish);
  g_clear_pointer (&painting->lock, motley_lock_unref);
  g_clear_pointer (&painting->held, painting_unref);
  block_free (painting->seam);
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
  finish_apply (job, &painting->finish, pixels, content,
                (MotleyRect){ 0, 0, content->width, content->height }, content->width, content->height);
  return pixels;
}

Tensor *
painting_preview (Job *job, const Painting *painting, const Tensor *content)
{
  if (job_stopped (job))
    return NULL;
  if (painting->held == NULL)
    return finished (job, painting, content);
  SCOPED Tensor *held = painting_preview (job, painting->held, content);
  SCOPED Tensor *seam = resample_to (job, painting->seam, content->width, content->height);
  Tensor *pixels = finished (job, painting, content);
  seam_apply (job, seam, pixels, held);
  return pixels;
}

/* ---- Painting ---- */

/* All that the seeds of one variation share. */
typedef struct
{
  const Session *session;
  PreparedMethod *method;
  MotleyGuides guides; /* borrowed */
  MotleyLock *lock;    /* this and the rest are NULL without one */
  Painting *held;
  Tensor *held_pixels, *distances, *seam_guide;
} Setup;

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
                                const MotleyGuides *guides, MotleyLock *lock);

/* Those that the method has to follow. It borrows them, and resolves the settings for them. */
static MotleyGuides
guides_in_force (Job *job, const MotleyGuides *guides, const StyleSet *styles, MotleyParams *params)
{
  *params = method_resolve (params);
  if (!guides_direct (guides, styles))
    return (MotleyGuides){ 0 };
  method_follow_guides (job, params);
  return (MotleyGuides){ guides->guide, .protect = guides->protect };
}

/* The variation that a lock holds under one with these settings and styles. */
static Painting *
get_held (Job *job, Session *session, const MotleyParams *params, StyleSet *styles, const MotleyLock *lock)
{
  MotleyParams held_params = lock->held_params;
  held_params.model = params->model;
  g_autoptr (StyleSet) own = lock->held_styles.groups != NULL
                                 ? style_set_new (lock->held_styles.groups, session->layout.styles)
                                 : NULL;
  /* The progress and the drafts are those of the picture on top. */
  MotleyMonitor monitor = job->monitor;
  job->monitor = (MotleyMonitor){ .cancellable = monitor.cancellable };
  Painting *held = find_or_paint (job, session, &held_params, own != NULL ? own : styles, &lock->held_guides,
                                  lock->held_lock);
  job->monitor = monitor;
  return held;
}

static Setup
setup_new (Job *job, Session *session, const MotleyParams *params, StyleSet *styles, MotleyGuides guides,
           MotleyLock *lock)
{
  /* The held variation comes first, since it may need the caches for other settings. */
  Setup setup = { session, .guides = guides, .lock = lock,
                  .held = lock != NULL ? get_held (job, session, params, styles, lock) : NULL };
  session_load_styles (job, session, params, styles, &guides);
  Caches caches = { session->model, session->content_cache, session->style_cache,
                    .scores = &session->scores };
  if (session->layout.by_subjects)
    {
      caches.content_subjects = session->content_subjects;
      caches.style_subjects = session->style_subjects;
      caches.directed = session->directed;
    }
  else if (session->layout.plan.part_count > 0)
    caches.shares = session->layout.plan.shares;
  setup.method = method_prepare (job, caches, params);
  if (setup.held != NULL && !job_stopped (job))
    {
      const Tensor *content = cache_pixels (session->content_cache);
      setup.held_pixels = painting_preview (job, setup.held, content);
      setup.distances = seam_distances (job, lock, content);
      setup.seam_guide = seam_guide (job, setup.held_pixels, setup.distances);
    }
  return setup;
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
  *painting = (Painting){ motley_picture_ref (session->content), *params,
                          style_layout_copy (&session->layout), .guides = guides_copy (&setup->guides) };
  painting->painted = alike != NULL ? painted_copy (job, &alike->painted)
                                    : method_paint (job, setup->method, params, setup->seam_guide);
  /* The strokes are kept only for the octaves. */
  if (!job_stopped (job)
      && enlargement_count_octaves (content, session->content->width, session->content->height) == 0)
    block_clear (&painting->painted.strokes);
  painting->coat = coat_new (job, &painting->painted, content);
  painting->finish = finish_new (job, params, painting->painted.pixels, content, session->content->width);
  if (setup->held != NULL)
    {
      painting->lock = motley_lock_ref (setup->lock);
      painting->held = g_atomic_rc_box_acquire (setup->held);
      SCOPED Tensor *fresh = finished (job, painting, content);
      painting->seam = seam_new (job, fresh, setup->held_pixels, setup->distances);
    }
  return job_stopped (job) ? NULL : g_steal_pointer (&painting);
}

static Painting *
find_or_paint (Job *job, Session *session, const MotleyParams *given, StyleSet *styles,
               const MotleyGuides *given_guides, MotleyLock *lock)
{
  if (job_stopped (job))
    return NULL;
  MotleyParams params = *given;
  MotleyGuides guides = guides_in_force (job, given_guides, styles, &params);
  const Painting *alike = NULL;
  for (Painting *known = session->latest; known != NULL; known = known->held)
    if (known->lock == lock && known->content == session->content
        && style_set_equal (known->layout.styles, styles) && guides_equal (&known->guides, &guides))
      {
        MotleyStale stale = params_stale (&known->params, &params);
        if (stale == 0)
          return g_atomic_rc_box_acquire (known);
        if (stale == MOTLEY_STALE_COLOURS && !method_of (&params)->handles_palette)
          alike = known;
      }
  g_auto (Setup) setup = setup_new (job, session, &params, styles, guides, lock);
  return paint (job, &setup, &params, alike);
}

Painting *
painting_get (Job *job, Session *session, const MotleyParams *params)
{
  return find_or_paint (job, session, params, session->styles, &session->guides, session->lock);
}

static int
count_seeds_at_once (const Job *job, const Session *session, const MotleyParams *params)
{
  double area = tensor_positions (cache_pixels (session->content_cache));
  int count =
      MIN (MIN (job->threads, params->count), MIN (MOST_SEEDS_AT_ONCE, (int) (MOST_AREA_AT_ONCE / area)));
  gboolean is_mostly_painting = (double) session->content->width * session->content->height < 4 * area;
  return is_mostly_painting && !method_of (params)->is_slow && count > 1 && 2 * count >= job->threads ? count
                                                                                                      : 0;
}

int
painting_get_several (Job *job, Session *session, const MotleyParams *params,
                      Painting *paintings[MOST_SEEDS_AT_ONCE])
{
  MotleyParams first = *params;
  MotleyGuides guides = guides_in_force (job, &session->guides, session->styles, &first);
  session_load_content (job, session, &first);
  int count = job_stopped (job) ? 0 : count_seeds_at_once (job, session, params);
  if (count == 0)
    return 0;
  g_auto (Setup) setup = setup_new (job, session, &first, session->styles, guides, session->lock);
  if (job_stopped (job))
    return 0;
    /* With this schedule the calling thread paints the first seed, and so can report its progress. */
#pragma omp parallel for schedule(static, 1) num_threads(job->threads)
  for (int i = 0; i < count; i++)
    {
      Job own = *job;
      own.threads = 1;
      if (i > 0)
        own.monitor = (MotleyMonitor){ .cancellable = job->monitor.cancellable };
      MotleyParams each = first;
      each.seed += i;
      paintings[i] = paint (&own, &setup, &each, NULL);
      g_clear_error (&own.error);
    }
  return count;
}

/* ---- At full size ---- */

void
painting_keep_unselected (Job *job, const Session *session, Tensor *pixels, const Tensor *content,
                          MotleyRect rect, int width, int height)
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

/* plans[0] is the painting's, plans[1] that of the one it holds, and so on. */
static Tensor *
render_tile (Job *job, const Painting *painting, Enlargement *plans, const Tensor *content, MotleyRect rect)
{
  gboolean shows_fresh = TRUE, shows_held = FALSE;
  SCOPED Tensor *seam =
      painting->held != NULL ? resample_part (job, painting->seam, rect, plans->width, plans->height) : NULL;
  if (seam != NULL)
    seam_survey (seam, &shows_fresh, &shows_held);
  /* A long chain of locks would otherwise hold a tile of every seam at once. */
  if (shows_held && painting->held->held != NULL)
    block_clear (&seam);
  SCOPED Tensor *held = shows_held ? render_tile (job, painting->held, plans + 1, content, rect) : NULL;
  if (!shows_fresh)
    return g_steal_pointer (&held);
  Tensor *pixels = enlarge (job, plans, rect);
  coat_apply (job, &painting->coat, pixels, content, rect, plans->width, plans->height);
  /* At low strengths the content itself shows, so it must tile too. */
  SCOPED Tensor *joined = painting->params.seamless && painting->finish.fade > 0
                              ? seamless_read (job, painting->content, rect)
                              : NULL;
  finish_apply (job, &painting->finish, pixels, joined != NULL ? joined : content, rect, plans->width,
                plans->height);
  if (painting->held != NULL && seam == NULL)
    seam = resample_part (job, painting->seam, rect, plans->width, plans->height);
  if (seam != NULL)
    seam_apply (job, seam, pixels, held);
  return pixels;
}

void
painting_render (Job *job, Session *session, const Painting *painting, MotleyRect region,
                 MotleyWriteFunc write, gpointer data)
{
  if (job_stopped (job) || painting == NULL)
    return;
  /* A print needs the memory, and the network is soon loaded again. */
  if ((double) region.width * region.height > PRINT_AREA)
    g_clear_pointer (&session->vision, vision_free);
  session_load_model (job, session, &painting->params);
  Enlargement plans[MOTLEY_MOST_LOCKS + 1];
  g_autoptr (GArray) layouts = g_array_new (FALSE, FALSE, sizeof (StyleLayout));
  int count = 0;
  for (const Painting *each = painting; each != NULL; each = each->held, count++)
    {
      plans[count] = enlargement_new (&session->octaves, &each->layout, &each->painted,
                                      session->content->width, session->content->height);
      g_array_append_vals (layouts, plans[count].layouts, plans[count].octave_count);
    }
  octaves_keep_only (&session->octaves, layouts);

  int right = region.x + region.width, bottom = region.y + region.height;
  double done = 0, area = (double) region.width * region.height;
  for (int y = region.y; y < bottom; y = round_up (y + 1, TILE))
    for (int x = region.x; x < right && !job_stopped (job); x = round_up (x + 1, TILE))
      {
        MotleyRect rect = { x, y, MIN (round_up (x + 1, TILE), right) - x,
                            MIN (round_up (y + 1, TILE), bottom) - y };
        /* The tiles at the ends of a row have other sizes, and their freed blocks would stay in memory. */
        if ((x == region.x || x + TILE >= right) && area > PRINT_AREA)
          block_trim ();
        SCOPED Tensor *content = picture_read (job, session->content, rect);
        SCOPED Tensor *pixels = render_tile (job, painting, plans, content, rect);
        painting_keep_unselected (job, session, pixels, content, rect, session->content->width,
                                  session->content->height);
        if (!job_stopped (job))
          job_check_callback (job, write (&rect, pixels->values, data, &job->error));
        for (int i = 1, room = MOST_HELD_TILES; i < count; i++)
          room -= enlargement_limit_tiles (&plans[i], i == 1 ? G_MAXINT : room);
        done += (double) rect.width * rect.height;
        job_progress (job, done / area);
      }
  while (count > 0)
    enlargement_clear (&plans[--count]);
}
