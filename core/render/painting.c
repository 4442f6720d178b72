#include "painting.h"

#include "image/resample.h"
#include "image/seam.h"
#include "methods/method.h"

static void
clear_rendition (gpointer data)
{
  Rendition *rendition = data;
  block_free (rendition->painting);
  finish_clear (&rendition->finish);
  g_clear_pointer (&rendition->lock, motley_lock_unref);
  g_clear_pointer (&rendition->held, rendition_unref);
  block_free (rendition->joint);
  block_free (rendition->taken);
  g_clear_pointer (&rendition->places, g_array_unref);
}

void
rendition_unref (Rendition *rendition)
{
  g_rc_box_release_full (rendition, clear_rendition);
}

MotleyParams
rendition_essence (const MotleyParams *given)
{
  MotleyParams params = *given;
  params.diversity = motley_params_get (given, motley_param_find ("diversity"));
  params.strength = motley_params_get (given, motley_param_find ("strength"));
  params.threads = params.lock_seed = 0;
  params.heat_map = params.lock_mask = NULL;
  params.count = 1;
  return params;
}

gboolean
params_equal (const MotleyParams *a, const MotleyParams *b)
{
  g_autofree char *one = motley_params_to_options (a), *other = motley_params_to_options (b);
  return g_str_equal (one, other);
}

/* Only Brush looks at keep-colors while it paints. */
static gboolean
paints_alike (const Rendition *known, MotleyParams params)
{
  params.keep_colors = params.method == MOTLEY_METHOD_BRUSH ? params.keep_colors : known->params.keep_colors;
  return params_equal (&known->params, &params);
}

static void
paint (Job *job, Workshop *shop, Rendition *rendition, const Tensor *lead, const Rendition *known)
{
  if (known != NULL && known->lock == rendition->lock && paints_alike (known, rendition->params))
    {
      rendition->painting = tensor_copy (job, known->painting);
      rendition->taken = matches_copy (job, known->taken);
      rendition->taken_cell = known->taken_cell;
      return;
    }
  Easel easel = easel_new (shop->model, shop->working_content, shop->style, &rendition->params);
  easel.held = lead;
  easel.scores = &shop->scores;
  rendition->painting = method_of (&rendition->params)->paint (job, &easel);
  /* The network makes up hues of its own. */
  if (palette_is_one_tone (study_palette (shop->working_content))
      && rendition->params.method != MOTLEY_METHOD_BRUSH)
    palette_confine (job, rendition->painting, study_palette (shop->style));
  if (!shop->has_painted && !job_stopped (job))
    shop->has_painted = TRUE;
  rendition->taken = easel.taken;
  rendition->taken_cell = (1 << easel.taken_level) / 2;
}

static Tensor *
finished (Job *job, const Rendition *rendition, const Tensor *content)
{
  Tensor *pixels = resample_to (job, rendition->painting, content->width, content->height);
  finish_apply (job, &rendition->finish, pixels, content,
                (MotleyRect){ 0, 0, content->width, content->height }, content->width, content->height);
  return pixels;
}

/* The workshop is prepared. Takes `held`. */
static Rendition *
rendition_new (Job *job, Workshop *shop, const MotleyParams *params, MotleyLock *lock, Rendition *held,
               const Rendition *known)
{
  g_autoptr (Rendition) rendition = g_rc_box_new0 (Rendition);
  *rendition = (Rendition){ *params, .lock = lock != NULL ? motley_lock_ref (lock) : NULL, .held = held };
  if (job_stopped (job))
    return NULL;
  AtlasPlan plan = workshop_plan_atlas (shop);
  rendition->places = atlas_places (&plan);
  rendition->atlas_width = study_width (shop->style, 1);

  const Tensor *content = study_pixels (shop->working_content);
  SCOPED Tensor *kept = lock != NULL ? rendition_preview (job, held, content) : NULL;
  SCOPED Tensor *distances = lock != NULL ? joint_distances (job, lock, content) : NULL;
  SCOPED Tensor *lead = lock != NULL ? joint_lead (job, kept, distances) : NULL;
  paint (job, shop, rendition, lead, known);
  rendition->finish = finish_new (job, params, rendition->painting, content);
  if (lock != NULL)
    {
      SCOPED Tensor *fresh = finished (job, rendition, content);
      rendition->joint = joint_new (job, fresh, kept, distances);
    }
  return job_stopped (job) ? NULL : g_steal_pointer (&rendition);
}

Rendition *
rendition_get (Job *job, Workshop *shop, const MotleyParams *given, MotleyLock *lock, Rendition *known)
{
  MotleyParams params = rendition_essence (given);
  for (Rendition *other = known; other != NULL; other = other->held)
    if (other->lock == lock && params_equal (&other->params, &params))
      return g_rc_box_acquire (other);

  Rendition *held = NULL;
  if (lock != NULL)
    {
      MotleyParams held_params = *motley_lock_get_held_params (lock);
      held_params.model = params.model;
      /* The progress and the drafts are the last picture's. */
      MotleyMonitor monitor = job->monitor;
      job->monitor = (MotleyMonitor){ .cancellable = monitor.cancellable };
      held = rendition_get (job, shop, &held_params, motley_lock_get_held_lock (lock), known);
      job->monitor = monitor;
    }
  workshop_prepare (job, shop, &params);
  return rendition_new (job, shop, &params, lock, held, known);
}

Rendition *
rendition_reseed (Job *job, Workshop *shop, const Rendition *last, int seed)
{
  MotleyParams params = last->params;
  params.seed = seed;
  return rendition_new (job, shop, &params, NULL, NULL, NULL);
}

Tensor *
rendition_preview (Job *job, const Rendition *rendition, const Tensor *content)
{
  if (job_stopped (job))
    return NULL;
  if (rendition->held == NULL)
    return finished (job, rendition, content);
  SCOPED Tensor *held = rendition_preview (job, rendition->held, content);
  SCOPED Tensor *joint = resample_to (job, rendition->joint, content->width, content->height);
  Tensor *pixels = finished (job, rendition, content);
  joint_apply (job, joint, pixels, held);
  return pixels;
}

/* plans[0] is the rendition's, plans[1] that of the one it holds, and so on. */
static Tensor *
render_tile (Job *job, const Rendition *rendition, Enlargement *plans, const Tensor *content, MotleyRect rect)
{
  gboolean shows_fresh = TRUE, shows_held = FALSE;
  SCOPED Tensor *joint = rendition->held != NULL
                             ? resample_part (job, rendition->joint, rect, plans->width, plans->height)
                             : NULL;
  if (joint != NULL)
    joint_survey (joint, &shows_fresh, &shows_held);
  SCOPED Tensor *held = shows_held ? render_tile (job, rendition->held, plans + 1, content, rect) : NULL;
  if (!shows_fresh)
    return g_steal_pointer (&held);
  Tensor *pixels = enlarge (job, plans, rect);
  finish_apply (job, &rendition->finish, pixels, content, rect, plans->width, plans->height);
  if (joint != NULL)
    joint_apply (job, joint, pixels, held);
  return pixels;
}

void
rendition_render (Job *job, Workshop *shop, const Rendition *rendition, MotleyRect region,
                  MotleyWriteFunc write, gpointer data)
{
  if (job_stopped (job) || rendition == NULL)
    return;
  Enlargement plans[MOTLEY_MOST_LOCKS + 1] = { 0 };
  int count = 0;
  for (const Rendition *each = rendition; each != NULL && !job_stopped (job); each = each->held)
    {
      workshop_prepare (job, shop, &each->params);
      plans[count++] = workshop_plan_enlargement (job, shop, each->painting);
    }
  int right = region.x + region.width, bottom = region.y + region.height;
  double done = 0;
  for (int y = region.y; y < bottom; y = round_up (y + 1, TILE))
    for (int x = region.x; x < right && !job_stopped (job); x = round_up (x + 1, TILE))
      {
        MotleyRect rect = { x, y, MIN (round_up (x + 1, TILE), right) - x,
                            MIN (round_up (y + 1, TILE), bottom) - y };
        /* Or blocks of every shape of tile would pile up. */
        if ((x == region.x || x + TILE >= right) && (double) region.width * region.height > 32 * WORKING_AREA)
          block_trim ();
        SCOPED Tensor *content = picture_read (job, shop->content, rect);
        SCOPED Tensor *pixels = render_tile (job, rendition, plans, content, rect);
        if (!job_stopped (job))
          write (&rect, pixels->values, data, &job->error);
        done += (double) rect.width * rect.height;
        job_progress (job, done / ((double) region.width * region.height));
      }
  while (count > 0)
    enlargement_clear (&plans[--count]);
}
