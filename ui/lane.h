/* One thread that does jobs in order. Unlike GTask's shared pool, it keeps work that must not overlap
 * apart, can be waited for, and gives OpenMP a single team. Use it from the main thread. */
#pragma once

#include <glib.h>

typedef struct MotleyLane MotleyLane;

typedef struct
{
  void (*work) (gpointer job); /* on the lane's thread */
  void (*done) (gpointer job); /* then on the main thread */
  GDestroyNotify free;         /* then, always, on the main thread */
} MotleyJobSteps;

MotleyLane *motley_lane_new (void);
void motley_lane_push (MotleyLane *lane, const MotleyJobSteps *steps, gpointer job);

/* Waits for all the work, so have what is no longer wanted return early. No job's done() runs from here on.
 */
void motley_lane_free (MotleyLane *lane);
