/* The public calls that render. */
#include "ahead.h"
#include "style-maps.h"
#include "subjects/things.h"

static Job
start (const MotleyParams *params, const MotleyMonitor *monitor, double first_stage_end)
{
  Job job = job_start (params->threads, monitor);
  if (!job_stopped (&job))
    motley_params_check (params, &job.error);
  job_stage (&job, first_stage_end);
  return job;
}

/* Takes the painting, which may be NULL. */
static void
keep_as_latest (Session *session, Painting *painting)
{
  if (painting == NULL)
    return;
  g_clear_pointer (&session->latest, painting_unref);
  session->latest = painting;
}

/* Starts a job, and leaves session->latest ready unless that stops. */
static Job
paint (Session *session, const MotleyParams *params, const MotleyMonitor *monitor, double share_of_work)
{
  Job job = start (params, monitor, share_of_work);
  keep_as_latest (session, painting_get (&job, session, params));
  return job;
}

/* Painting costs about as much as enlarging to eight times the working area. */
static double
share_of_painting (MotleyRect rect)
{
  return 1 / (1 + (double) rect.width * rect.height / (8 * WORKING_AREA));
}

gboolean
motley_pair_render (MotleyPair *session, const MotleyParams *params, const MotleyRect *region,
                    MotleyWriteFunc write, gpointer data, const MotleyMonitor *monitor, GError **error)
{
  MotleyRect whole;
  if (!motley_params_check (params, error) || !motley_result_extent (session->content, params, &whole, error))
    return FALSE;
  MotleyRect rect = region != NULL ? *region : whole;
  g_return_val_if_fail (rect.x >= 0 && rect.width > 0 && rect.width <= whole.width - rect.x, FALSE);
  g_return_val_if_fail (rect.y >= 0 && rect.height > 0 && rect.height <= whole.height - rect.y, FALSE);

  Job job = paint (session, params, monitor, share_of_painting (rect));
  job_stage (&job, 1);
  painting_render (&job, session, session->latest, rect, write, data);
  return job_finish (&job, error);
}

void
motley_pair_read_content (MotleyPair *session, const MotleyParams *params, GCancellable *cancellable)
{
  Job job = start (params, &(MotleyMonitor){ .cancellable = cancellable }, 1);
  session_load_content (&job, session, params);
  job_finish (&job, NULL);
}

gboolean
motley_pair_each_seed (MotleyPair *session, const MotleyParams *params, MotleySeedFunc take, gpointer data,
                       const MotleyMonitor *monitor, GError **error)
{
  MotleyRect whole;
  ahead_stop (session); /* take() may call this function too */
  gboolean succeeds =
      motley_params_check (params, error) && motley_result_extent (session->content, params, &whole, error);
  for (MotleyParams rest = *params; succeeds && rest.count > 0; rest.count--, rest.seed += rest.count > 0)
    {
      Job job = start (&rest, monitor, share_of_painting (whole));
      keep_as_latest (session, ahead_take (&job, session, &rest));
      /* A seed that failed among others is painted alone, which needs less memory or reports the cause. */
      keep_as_latest (session, painting_get (&job, session, &rest));
      job_progress (&job, 1);
      succeeds = job_finish (&job, error) && take (session, &rest, data, error);
    }
  ahead_stop (session);
  return succeeds;
}

/* Ends the job. */
static float *
hand_over (Job *job, const Tensor *map, int *width, int *height, GError **error)
{
  job_progress (job, 1);
  if (!job_finish (job, error) || map == NULL)
    return NULL;
  *width = map->width;
  *height = map->height;
  return g_memdup2 (map->values, sizeof (float) * map->channels * tensor_positions (map));
}

float *
motley_pair_preview (MotleyPair *session, const MotleyParams *params, int *width, int *height,
                     const MotleyMonitor *monitor, GError **error)
{
  Job job = paint (session, params, monitor, 1);
  if (!job_stopped (&job))
    session_load_content (&job, session, &session->latest->params);
  const Tensor *content = job_stopped (&job) ? NULL : cache_pixels (session->content_cache);
  SCOPED Tensor *pixels = painting_preview (&job, session, session->latest, content);
  for (int i = 0; pixels != NULL && i < tensor_positions (pixels); i++)
    pixel_row (pixels, 0)[i][3] = MIN (1, pixel_row (pixels, 0)[i][3] * session->opacity);
  return hand_over (&job, pixels, width, height, error);
}

float *
motley_pair_heat_map (MotleyPair *session, const MotleyParams *params, int *width, int *height,
                      const MotleyMonitor *monitor, GError **error)
{
  Job job = start (params, monitor, 1);
  session_load_styles (&job, session, params, session->styles, NULL);
  SCOPED Tensor *map = heat_map_new (&job, session->style_cache, &session->layout.plan);
  return hand_over (&job, map, width, height, error);
}

float *
motley_pair_usage (MotleyPair *session, const MotleyParams *params, guint picture_index, int *width,
                   int *height, const MotleyMonitor *monitor, GError **error)
{
  g_return_val_if_fail (picture_index < style_set_count (session->styles), NULL);
  Job job = paint (session, params, monitor, 1);
  SCOPED Tensor *usage = usage_new (&job, session->latest, (int) picture_index);
  return hand_over (&job, usage, width, height, error);
}

/* Ends the job, and takes the stencils. */
static GPtrArray *
hand_over_stencils (Job *job, GPtrArray *stencils, GError **error)
{
  job_progress (job, 1);
  if (!job_finish (job, error))
    g_clear_pointer (&stencils, g_ptr_array_unref);
  return stencils;
}

GPtrArray *
motley_pair_things (MotleyPair *session, const MotleyParams *params, const MotleyMonitor *monitor,
                    GError **error)
{
  Job job = start (params, monitor, 1);
  MotleyParams seeing = *params;
  seeing.method = MOTLEY_METHOD_BRUSH;
  seeing.match_subjects = 1;
  /* Without the guides, the next painting would have to index the styles again. */
  session_load_styles (&job, session, &seeing, session->styles, &session->guides);
  return hand_over_stencils (
      &job, things_find (&job, session->content_subjects, session->style_subjects, &session->layout.plan),
      error);
}

GPtrArray *
motley_pair_pairing (MotleyPair *session, const MotleyParams *params, const GPtrArray *things,
                     const MotleyMonitor *monitor, GError **error)
{
  g_return_val_if_fail (things->len == style_set_count (session->styles) + 1, NULL);
  Job job = paint (session, params, monitor, 1);
  return hand_over_stencils (&job, pairing_map_new (&job, session->latest, things), error);
}
