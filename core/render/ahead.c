#include "ahead.h"

#include "base/threads.h"

#define MOST_THREADS 16
/* Working pixels of all the seeds that are painted at once. Each takes about 150 bytes. */
#define MOST_AREA_AT_ONCE (MOST_THREADS * WORKING_AREA)
#define MOST_ODD_SEEDS 4 /* that all threads together paint sooner than one thread paints one */
#define WINDOW (2 * MOST_THREADS)

struct Ahead
{
  Setup *setup;
  MotleyParams params;       /* of the first seed; the numbers below count from that */
  GCancellable *cancellable; /* the caller's, or NULL */
  GThread *threads[MOST_THREADS];
  int thread_count;
  int shared_seeds; /* the last, which get two threads each, since others have run out of seeds by then */

  GMutex lock; /* for the rest */
  GCond changed;
  int taken, begun, end;
  int most_waiting; /* of those begun and not taken */
  gboolean are_done[WINDOW];
  Painting *paintings[WINDOW];
};

static gpointer
paint_seeds (gpointer data)
{
  Ahead *ahead = data;
  g_mutex_lock (&ahead->lock);
  while (ahead->begun < ahead->end)
    {
      if (ahead->begun - ahead->taken >= ahead->most_waiting)
        {
          g_cond_wait (&ahead->changed, &ahead->lock);
          continue;
        }
      int number = ahead->begun++;
      int threads = ahead->end - ahead->begun < ahead->shared_seeds ? 2 : 1;
      g_mutex_unlock (&ahead->lock);
      MotleyParams params = ahead->params;
      params.seed += number;
      Job job = job_start (threads, &(MotleyMonitor){ .cancellable = ahead->cancellable });
      Painting *painting = painting_new (&job, ahead->setup, &params);
      job_finish (&job, NULL);
      g_mutex_lock (&ahead->lock);
      ahead->paintings[number % WINDOW] = painting;
      ahead->are_done[number % WINDOW] = TRUE;
      g_cond_broadcast (&ahead->changed);
    }
  g_mutex_unlock (&ahead->lock);
  return NULL;
}

/* 0 where the threads do better to share one seed. */
static int
count_threads (Job *job, Session *session, const MotleyParams *params)
{
  if (job->threads == 1 || params->count == 1 || method_of (params)->is_slow)
    return 0;
  session_load_content (job, session, params);
  MotleyRect extent = session_extent (job, session, params);
  if (job_stopped (job))
    return 0;
  double area = tensor_positions (cache_pixels (session->content_cache));
  int count = MIN (MIN (job->threads, params->count), MIN (MOST_THREADS, (int) (MOST_AREA_AT_ONCE / area)));
  gboolean is_mostly_painting = (double) extent.width * extent.height < 4 * area;
  if (!is_mostly_painting || count <= 1 || 2 * count < job->threads)
    return 0;
  /* A last round of a few seeds would leave most threads idle, so those few are painted first. */
  int odd_seeds = params->count % count;
  if (odd_seeds > 0 && odd_seeds <= MIN (count / 2, MOST_ODD_SEEDS))
    return 0;
  /* The caller's own threads may be at work too. */
  return threads_reserve_more (job->threads + count + count / 2) ? count : 0;
}

static void
start (Job *job, Session *session, const MotleyParams *given)
{
  MotleyParams params = method_resolve (given);
  int count = count_threads (job, session, &params);
  if (count == 0)
    return;
  Setup *setup = painting_setup_new (job, session, &params);
  Ahead *ahead = session->ahead = g_new (Ahead, 1);
  *ahead = (Ahead){ setup,
                    params,
                    job->monitor.cancellable,
                    .shared_seeds = count / 2,
                    .end = params.count,
                    .most_waiting = 2 * count };
  g_mutex_init (&ahead->lock);
  g_cond_init (&ahead->changed);
  while (!job_stopped (job) && ahead->thread_count < count
         && (ahead->threads[ahead->thread_count] = g_thread_try_new ("seeds", paint_seeds, ahead, NULL))
                != NULL)
    ahead->thread_count++;
  if (ahead->thread_count == 0)
    ahead_stop (session);
}

Painting *
ahead_take (Job *job, Session *session, const MotleyParams *params)
{
  if (session->ahead == NULL)
    start (job, session, params);
  Ahead *ahead = session->ahead;
  if (ahead == NULL)
    return NULL;
  g_mutex_lock (&ahead->lock);
  int place = ahead->taken % WINDOW;
  while (!ahead->are_done[place])
    g_cond_wait (&ahead->changed, &ahead->lock);
  Painting *painting = g_steal_pointer (&ahead->paintings[place]);
  ahead->are_done[place] = FALSE;
  ahead->taken++;
  g_cond_broadcast (&ahead->changed);
  g_mutex_unlock (&ahead->lock);
  return painting;
}

void
ahead_stop (Session *session)
{
  g_autofree Ahead *ahead = g_steal_pointer (&session->ahead);
  if (ahead == NULL)
    return;
  g_mutex_lock (&ahead->lock);
  ahead->end = 0;
  g_cond_broadcast (&ahead->changed);
  g_mutex_unlock (&ahead->lock);
  for (int i = 0; i < ahead->thread_count; i++)
    g_thread_join (ahead->threads[i]);
  for (int i = 0; i < WINDOW; i++)
    g_clear_pointer (&ahead->paintings[i], painting_unref);
  painting_setup_free (ahead->setup);
  g_mutex_clear (&ahead->lock);
  g_cond_clear (&ahead->changed);
}
