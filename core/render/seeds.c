#include "seeds.h"

#include "methods/method.h"

/* Pixels of all lanes together at the working size. Each takes about 200 bytes. */
#define MOST_AREA (9 * WORKING_AREA)

void
series_clear (Series *series)
{
  for (int i = 0; i < MOST_LANES; i++)
    g_clear_pointer (&series->ready[i], rendition_unref);
  *series = (Series){ .left = 0 };
}

/* 0 where the threads do better to share one seed. */
static int
count_lanes (const Job *job, const Series *series, const Workshop *shop, const Rendition *last)
{
  double area = tensor_positions (last->painting);
  int lanes = MIN (MIN (job->threads, series->left), MIN (MOST_LANES, (int) (MOST_AREA / area)));
  gboolean is_mostly_painting = (double) shop->content->width * shop->content->height < 4 * area;
  return shop->has_painted && is_mostly_painting && !method_of (&last->params)->is_heavy && lanes > 1
                 && 2 * lanes >= job->threads
             ? lanes
             : 0;
}

static void
paint_lanes (Job *job, Series *series, Workshop *shop, const Rendition *last)
{
  series->ready_count = count_lanes (job, series, shop, last);
  series->taken_count = 0;
#pragma omp parallel for num_threads(job->threads)
  for (int i = 0; i < series->ready_count; i++)
    {
      motley_init ();
      Job lane = { job->kernels, { .cancellable = job->monitor.cancellable }, .threads = 1 };
      series->ready[i] = rendition_reseed (&lane, shop, last, series->params.seed + i);
      /* A seed that failed is painted alone, which needs less memory or reports the cause. */
      g_clear_error (&lane.error);
    }
}

Rendition *
series_take (Job *job, Series *series, Workshop *shop, const MotleyParams *params, const Rendition *last)
{
  if (job_stopped (job))
    {
      series_clear (series);
      return NULL;
    }
  MotleyParams wanted = rendition_essence (params), before = wanted;
  before.seed--;
  Rendition *rendition = NULL;
  if (series->left > 0 && params_equal (&wanted, &series->params) && last != NULL && last->lock == NULL
      && params_equal (&before, &last->params))
    {
      if (series->taken_count == series->ready_count)
        paint_lanes (job, series, shop, last);
      if (series->taken_count < series->ready_count)
        rendition = g_steal_pointer (&series->ready[series->taken_count++]);
    }
  else
    {
      series_clear (series);
      *series = (Series){ wanted, .left = params->count };
    }
  if (--series->left > 0)
    series->params.seed++;
  return rendition;
}
