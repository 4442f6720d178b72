/* One shot in the painting. It holds the same few pictures, however long it is. */
#pragma once

#include "approach.h"

typedef struct
{
  const FilmPlan *plan;
  Reader *ahead; /* for frames other than the one in hand */
  int first, end;
  int key, key_end; /* the shot's keys that are still to come, among the plan's */
  gboolean has_keys;

  Plate plates[MOST_PLATES];
  Tensor *field;    /* NULL before the first frame */
  Tensor *freshest; /* see field_mend() */
  Scene scene;      /* the last frame's */
  Tensor *owed;     /* see stillness.h */
  float want;       /* of a new plate; it grows with each frame that the old ones do not fit */
  int last_plate;   /* the frame for which one was painted */
  Approach approach;
} Shot;

Shot shot_new (const FilmPlan *plan, Reader *ahead, int first, int end);
void shot_clear (Shot *shot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Shot, shot_clear)

/* Moves on to the next frame, which it is given as the host gave it. */
void shot_follow (Job *job, Shot *shot, int index, const Tensor *frame);

/* The paint of that frame, as scene_pixels() would have it. */
Tensor *shot_show (Job *job, const Shot *shot, int index);
