/* Time and arithmetic by stage, for the benchmarks. It is off until profile_start(), and is for one job
 * at a time. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  double seconds; /* without the stages inside it */
  double flops;   /* as performed, where they are counted */
} Stage;

void profile_start (void);
/* The stages so far, ending with a NULL name. The first is all that lies outside the rest. */
const Stage *profile_stop (void);

/* Counts the rest of the enclosing block towards a stage. */
#define PROFILED(name, flops)                                                                                \
  __attribute__ ((cleanup (profile_leave), unused)) int outer_stage = profile_enter (name, flops)

int profile_enter (const char *name, double flops);
void profile_leave (const int *outer_stage);
