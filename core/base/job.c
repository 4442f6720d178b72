#include "job.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "threads.h"

G_DEFINE_QUARK (MotleyError, motley_error)

static void
run_out_of_memory (Job *job, gsize size)
{
  g_autofree char *amount = g_format_size (size);
  g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_NO_MEMORY,
               _ ("Out of memory: another %s was needed. Close other programs, or use smaller pictures."),
               amount);
}

Job
job_start (int threads, const MotleyMonitor *monitor)
{
  Job job = {
    .kernels = kernels_best (),
    .monitor = monitor != NULL ? *monitor : (MotleyMonitor){ 0 },
    .hosts_blas_threads = threads_confine_blas (),
  };
  job.threads = threads_reserve (threads > 0 ? threads : (int) g_get_num_processors ());
  if (job.threads == 0)
    {
      job.threads = 1;
      run_out_of_memory (&job, ROOM_A_THREAD);
    }
  return job;
}

gboolean
job_finish (Job *job, GError **error)
{
  threads_release_blas (job->hosts_blas_threads);
  if (!job_stopped (job))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&job->error));
  return FALSE;
}

gboolean
job_stopped (Job *job)
{
  return job->error != NULL || g_cancellable_set_error_if_cancelled (job->monitor.cancellable, &job->error);
}

gboolean
job_cancelled (const Job *job)
{
  return g_cancellable_is_cancelled (job->monitor.cancellable);
}

void
job_check_callback (Job *job, gboolean succeeded)
{
  if (!succeeded && !job_stopped (job))
    g_set_error_literal (&job->error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("Pixels could not be read or written."));
}

typedef struct
{
  int threads;
  GCancellable *cancellable;
  JobFunc work;
  gpointer data;
} Errand;

/* Returns its GError, or NULL. */
static gpointer
run_errand (gpointer data)
{
  const Errand *errand = data;
  Job job = job_start (errand->threads, &(MotleyMonitor){ .cancellable = errand->cancellable });
  errand->work (&job, errand->data);
  GError *error = NULL;
  job_finish (&job, &error);
  return error;
}

void
job_run_both (Job *job, JobFunc own, JobFunc other, gpointer data)
{
  Errand errand = { job->threads, job->monitor.cancellable, other, data };
  gboolean shares = job->threads > 1 && job->threads >= (int) g_get_num_processors () && !job_stopped (job)
                    && !timing_is_on () && threads_reserve_more (2 * job->threads);
  GThread *helper = shares ? g_thread_try_new ("errand", run_errand, &errand, NULL) : NULL;
  own (job, data);
  if (helper == NULL)
    other (job, data);
  g_autoptr (GError) error = helper != NULL ? g_thread_join (helper) : NULL;
  if (job->error == NULL)
    job->error = g_steal_pointer (&error);
}

void
job_stage (Job *job, double end)
{
  job->stage_start = job->stage_end;
  job->stage_end = end;
  job_progress (job, 0);
}

void
job_progress (Job *job, double fraction_of_stage)
{
  if (job->monitor.progress != NULL && !job_stopped (job))
    job->monitor.progress (job->stage_end - (job->stage_end - job->stage_start) * (1 - fraction_of_stage),
                           job->monitor.data);
}

void *
job_alloc (Job *job, gsize count, gsize size)
{
  if (job_stopped (job))
    return NULL;
  void *block = block_new (count * size);
  if (block == NULL)
    run_out_of_memory (job, count * size);
  return block;
}

void *
job_alloc0 (Job *job, gsize count, gsize size)
{
  void *block = job_alloc (job, count, size);
  return block != NULL ? memset (block, 0, count * size) : NULL;
}
