#include "timing.h"

#include <omp.h>
#include <string.h>

static Stage stages[32];
static int current = -1; /* while off */
static double since;

static int
switch_to (int stage)
{
  int before = current;
  double now = omp_get_wtime ();
  stages[before].seconds += now - since;
  since = now;
  current = stage;
  return before;
}

void
profile_start (void)
{
  memset (stages, 0, sizeof stages);
  stages[current = 0].name = "other";
  since = omp_get_wtime ();
}

const Stage *
profile_stop (void)
{
  switch_to (-1);
  return stages;
}

int
profile_enter (const char *name, double flops)
{
  if (current < 0)
    return -1;
  int stage = 0;
  while (stages[stage].name != NULL && strcmp (stages[stage].name, name) != 0)
    stage++;
  stages[stage].name = name;
  stages[stage].flops += flops;
  return switch_to (stage);
}

void
profile_leave (const int *outer_stage)
{
  if (*outer_stage >= 0)
    switch_to (*outer_stage);
}
