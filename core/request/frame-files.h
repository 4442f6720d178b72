/* Paints a film's frames into files of their own. */
#pragma once

#include "batch.h"
#include "key-folder.h"

typedef struct
{
  Request *request;
  const BatchPlan *plan;
  Frames *frames;  /* surveyed */
  KeyFolder *keys; /* may be NULL */
  const Variation *variation;
  const MotleyRecipe *recipe; /* each file gets it, with its own frame; its settings are what paints */
  int first;                  /* the index of the frame that the first path is for */
  const GPtrArray *paths;     /* claimed; NULL for each frame that is kept */
} FrameFiles;

/* A shot in which every frame is kept is skipped. `painted` goes up with each frame. */
gboolean frame_files_paint (const FrameFiles *files, int *painted, GError **error);
