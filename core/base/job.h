/* One call into the engine: its kernels, its progress and its first failure.
 *
 * A failure or a cancellation sticks. From then on every function that takes the job does nothing and
 * returns NULL, and accepts NULL for its inputs. So a pipeline reads straight through, and only code that
 * looks inside a result has to ask job_stopped() first. */
#pragma once

#include <omp.h>

#include "block.h"
#include "kernels/kernels.h"
#include "motley.h"
#include "timing.h"

typedef struct
{
  const Kernels *kernels;
  MotleyMonitor monitor;
  int threads;
  int hosts_blas_threads;        /* to give back at the end */
  double stage_start, stage_end; /* the part of the whole that job_progress() moves through */
  GError *error;
} Job;

/* Work is cut into pieces that never depend on the thread count, so neither do the results. */
#define PARALLEL_FOR _Pragma ("omp parallel for schedule(dynamic) num_threads(job->threads)")

/* For passes in which a row reads what the one before it did. */
#define ROWS_A_PIECE 8

/* 0 threads is one for each processor. The monitor may be NULL. */
Job job_start (int threads, const MotleyMonitor *monitor);
/* Ends the job, on the thread that started it, and passes any failure on. */
gboolean job_finish (Job *job, GError **error);

gboolean job_stopped (Job *job);
/* Unlike the rest, safe inside PARALLEL_FOR. */
gboolean job_cancelled (const Job *job);

/* Stops the job if a host's callback, which was given &job->error, has failed without setting it. */
void job_check_callback (Job *job, gboolean succeeded);

/* Does two pieces of work that share nothing but what they only read. If the job has the whole machine, they
 * run at once, and each fills the cores that the other's serial steps leave idle. `own` stays on this thread,
 * so only it may call the host. */
typedef void (*JobFunc) (Job *job, gpointer data);
void job_run_both (Job *job, JobFunc own, JobFunc other, gpointer data);

/* The next stage takes the whole from where the last one ended to `end`. */
void job_stage (Job *job, double end);
void job_progress (Job *job, double fraction_of_stage);

/* Not cleared. Free it with block_free(), or declare the pointer SCOPED. */
void *job_alloc (Job *job, gsize count, gsize size);
void *job_alloc0 (Job *job, gsize count, gsize size);

static inline int
divide_up (int value, int divisor)
{
  return (value + divisor - 1) / divisor;
}

static inline int
round_up (int value, int multiple)
{
  return divide_up (value, multiple) * multiple;
}
