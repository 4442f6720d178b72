/* One thread that does tasks in order. Unlike GTask's shared pool, it never lets two overlap, can be waited
 * for, and gives OpenMP a single team. Use it from the main thread. */
#pragma once

#include <glib.h>

typedef struct Worker Worker;

typedef struct
{
  void (*work) (gpointer task); /* on the worker's thread */
  void (*done) (gpointer task); /* then on the main thread */
  GDestroyNotify free;          /* then, always, on the main thread */
} TaskSteps;

Worker *worker_new (void);
void worker_push (Worker *worker, TaskSteps steps, gpointer task);
gboolean worker_is_busy (const Worker *worker);
/* Waits for all the work, so cancel what is no longer wanted first. No done() runs from here on. */
void worker_free (Worker *worker);
