#include "timing.h"

#include <string.h>

static TimedStep steps[48];
static int current = -1; /* while off */
static double since;

static int
switch_to (int step)
{
  int before = current;
  double now = timing_now ();
  steps[before].seconds += now - since;
  since = now;
  current = step;
  return before;
}

void
timing_start (void)
{
  memset (steps, 0, sizeof steps);
  steps[current = 0].name = "other";
  since = timing_now ();
}

gboolean
timing_is_on (void)
{
  return current >= 0;
}

const TimedStep *
timing_stop (void)
{
  switch_to (-1);
  return steps;
}

int
timing_enter (const char *name, double flops, double bytes)
{
  if (current < 0)
    return -1;
  int step = 0;
  while (steps[step].name != NULL && strcmp (steps[step].name, name) != 0)
    step++;
  steps[step].name = name;
  steps[step].flops += flops;
  steps[step].bytes += bytes;
  return switch_to (step);
}

void
timing_add_flops (double flops)
{
  if (current >= 0)
    steps[current].flops += flops;
}

void
timing_leave (const int *outer_step)
{
  if (*outer_step >= 0)
    switch_to (*outer_step);
}
