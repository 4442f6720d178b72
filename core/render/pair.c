/* The prepared pair: the public calls that render. */
#include "heat-map.h"
#include "seeds.h"
#include "usage.h"

struct MotleyPair
{
  Workshop shop;
  MotleyLock *lock;
  Rendition *latest;
  Series series;
};

static void
forget_renditions (MotleyPair *pair)
{
  g_clear_pointer (&pair->latest, rendition_unref);
  series_clear (&pair->series);
}

MotleyPair *
motley_pair_new (MotleyPicture *content, MotleyPicture *const *styles, guint style_count)
{
  MotleyPair *pair = g_new0 (MotleyPair, 1);
  pair->shop = workshop_new (content);
  for (guint i = 0; i < style_count; i++)
    motley_pair_add_style (pair, styles + i, 1);
  return pair;
}

void
motley_pair_add_style (MotleyPair *pair, MotleyPicture *const *pictures, guint count)
{
  g_return_if_fail (count > 0);
  forget_renditions (pair);
  workshop_add_style (&pair->shop, pictures, count);
}

void
motley_pair_set_content (MotleyPair *pair, MotleyPicture *content)
{
  forget_renditions (pair);
  workshop_set_content (&pair->shop, content);
}

void
motley_pair_set_lock (MotleyPair *pair, MotleyLock *lock)
{
  MotleyLock *before = pair->lock;
  pair->lock = lock != NULL ? motley_lock_ref (lock) : NULL;
  g_clear_pointer (&before, motley_lock_unref);
}

void
motley_pair_free (MotleyPair *pair)
{
  forget_renditions (pair);
  g_clear_pointer (&pair->lock, motley_lock_unref);
  workshop_clear (&pair->shop);
  g_free (pair);
  block_trim ();
}

static Job
start (MotleyPair *pair, const MotleyParams *params, const MotleyMonitor *monitor, double first_stage_end)
{
  Job job = job_start (params->threads, monitor);
  if (!job_stopped (&job) && motley_params_check (params, &job.error)
      && motley_check_style_count (pair->shop.pool.sources->len, &job.error))
    workshop_prepare (&job, &pair->shop, params);
  job_stage (&job, first_stage_end);
  return job;
}

/* Starts a job, and leaves pair->latest ready unless that stops. */
static Job
paint (MotleyPair *pair, const MotleyParams *params, const MotleyMonitor *monitor, double share_of_work)
{
  Job job = start (pair, params, monitor, share_of_work);
  Rendition *rendition =
      series_take (&job, &pair->series, &pair->shop, params, pair->lock == NULL ? pair->latest : NULL);
  if (rendition == NULL && !job_stopped (&job))
    rendition = rendition_get (&job, &pair->shop, params, pair->lock, pair->latest);
  if (rendition != NULL)
    {
      g_clear_pointer (&pair->latest, rendition_unref);
      pair->latest = rendition;
    }
  return job;
}

gboolean
motley_pair_render (MotleyPair *pair, const MotleyParams *params, const MotleyRect *region,
                    MotleyWriteFunc write, gpointer data, const MotleyMonitor *monitor, GError **error)
{
  MotleyRect whole = { 0, 0, pair->shop.content->width, pair->shop.content->height },
             rect = region != NULL ? *region : whole;
  g_return_val_if_fail (rect.x >= 0 && rect.width > 0 && rect.width <= whole.width - rect.x, FALSE);
  g_return_val_if_fail (rect.y >= 0 && rect.height > 0 && rect.height <= whole.height - rect.y, FALSE);

  /* Painting costs about as much as enlarging to eight times the working area. */
  Job job = paint (pair, params, monitor, 1 / (1 + (double) rect.width * rect.height / (8 * WORKING_AREA)));
  job_stage (&job, 1);
  rendition_render (&job, &pair->shop, pair->latest, rect, write, data);
  return job_finish (&job, error);
}

gboolean
motley_pair_each_seed (MotleyPair *pair, const MotleyParams *params, MotleySeedFunc take, gpointer data,
                       const MotleyMonitor *monitor G_GNUC_UNUSED, GError **error)
{
  for (MotleyParams rest = *params; rest.count > 0; rest.count--, rest.seed += rest.count > 0)
    if (!take (pair, &rest, data, error))
      return FALSE;
  return TRUE;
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
motley_pair_preview (MotleyPair *pair, const MotleyParams *params, int *width, int *height,
                     const MotleyMonitor *monitor, GError **error)
{
  Job job = paint (pair, params, monitor, 1);
  SCOPED Tensor *pixels =
      job_stopped (&job) ? NULL
                         : rendition_preview (&job, pair->latest, study_pixels (pair->shop.working_content));
  return hand_over (&job, pixels, width, height, error);
}

float *
motley_pair_heat_map (MotleyPair *pair, const MotleyParams *params, int *width, int *height,
                      const MotleyMonitor *monitor, GError **error)
{
  series_clear (&pair->series);
  Job job = start (pair, params, monitor, 1);
  SCOPED Tensor *map = NULL;
  if (!job_stopped (&job))
    {
      AtlasPlan plan = workshop_plan_atlas (&pair->shop);
      MotleyRect extent = atlas_extent (&plan);
      map = heat_map_new (&job, pair->shop.style, extent.width, extent.height);
    }
  return hand_over (&job, map, width, height, error);
}

float *
motley_pair_usage (MotleyPair *pair, const MotleyParams *params, guint picture_index, int *width, int *height,
                   const MotleyMonitor *monitor, GError **error)
{
  g_return_val_if_fail (picture_index < pair->shop.pool.sources->len, NULL);
  Job job = paint (pair, params, monitor, 1);
  SCOPED Tensor *usage = usage_new (&job, pair->latest, &pair->shop.pool, (int) picture_index);
  return hand_over (&job, usage, width, height, error);
}
