/* Time and arithmetic by step, for the benchmarks. It is off until timing_start(), and is for one job
 * at a time. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  double seconds; /* without the steps inside it */
  double flops;   /* as performed, or 0 for a step that mostly waits for memory ... */
  double bytes;   /* ... and for that, the size of the maps that it reads and writes */
} TimedStep;

/* In seconds. On Windows, OpenMP's own clock is slow and counts whole milliseconds. */
static inline double
timing_now (void)
{
  return (double) g_get_monotonic_time () / G_USEC_PER_SEC;
}

void timing_start (void);
gboolean timing_is_on (void);
/* The steps so far, ending with a NULL name. The first is all that lies outside the rest. */
const TimedStep *timing_stop (void);

/* Counts the rest of the enclosing block towards a step. */
#define TIMED(name, flops) TIMED_AS (name, flops, 0)
#define TIMED_PASS(name, bytes) TIMED_AS (name, 0, bytes)
#define TIMED_AS(name, flops, bytes)                                                                         \
  __attribute__ ((cleanup (timing_leave), unused)) int outer_step = timing_enter (name, flops, bytes)

int timing_enter (const char *name, double flops, double bytes);
/* Adds to the current step, for work that is only known afterwards. */
void timing_add_flops (double flops);
void timing_leave (const int *outer_step);
