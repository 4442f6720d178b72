#include "preload.h"

static const char *const names[] = { PAINTING_WEIGHTS, VISION_WEIGHTS };

G_LOCK_DEFINE_STATIC (loaders);
static GThread *loaders[G_N_ELEMENTS (names)];

static Safetensors *
open_named (Job *job, const char *name)
{
  g_autofree char *path = motley_data_path (name);
  return safetensors_open (job, path);
}

/* A file that fails here is opened again, by a job that can tell why. */
static gpointer
load (gpointer name)
{
  Job job = { 0 };
  Safetensors *file = open_named (&job, name);
  g_clear_error (&job.error);
  return file;
}

void
motley_preload (void)
{
  G_LOCK (loaders);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (loaders[i] == NULL)
      loaders[i] = g_thread_try_new ("weights", load, (gpointer) names[i], NULL);
  G_UNLOCK (loaders);
}

Safetensors *
own_weights_open (Job *job, const char *name)
{
  if (job_stopped (job))
    return NULL;
  G_LOCK (loaders);
  GThread *loader = g_steal_pointer (&loaders[g_str_equal (name, names[0]) ? 0 : 1]);
  G_UNLOCK (loaders);
  Safetensors *file = loader != NULL ? g_thread_join (loader) : NULL;
  return file ?: open_named (job, name);
}
