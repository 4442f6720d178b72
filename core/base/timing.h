/* Time and arithmetic by step, for the benchmarks. It is off until timing_start(), and is for one job
 * at a time. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  double seconds; /* without the steps inside it */
  double flops;   /* as performed, where they are counted */
} TimedStep;

void timing_start (void);
/* The steps so far, ending with a NULL name. The first is all that lies outside the rest. */
const TimedStep *timing_stop (void);

/* Counts the rest of the enclosing block towards a step. */
#define TIMED(name, flops)                                                                                   \
  __attribute__ ((cleanup (timing_leave), unused)) int outer_step = timing_enter (name, flops)

int timing_enter (const char *name, double flops);
void timing_leave (const int *outer_step);
