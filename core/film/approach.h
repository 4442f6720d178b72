/* The frames before a painted key, to which its paint is carried backwards. There it takes over from the
 * paint that is carried forwards: the colours gradually, and the strokes place by place, so that none shows
 * double. */
#pragma once

#include "field.h"

#define LONGEST_APPROACH 48 /* frames */

typedef struct
{
  int first, key;                    /* frames; both 0 if there is no approach */
  Plate plate;                       /* the key's */
  Tensor *motions[LONGEST_APPROACH]; /* from each frame, counted from the first, to the key */
} Approach;

/* It takes the key's plate, and reads the frames from `first` up to the key. */
Approach approach_new (Job *job, Reader *reader, int first, int key, Plate plate);
void approach_clear (Approach *approach);

/* Changes `shown` in place. `colours` are those of its paint, from field_colours(). */
void approach_blend (Job *job, const Approach *approach, int frame, const Scene *scene, const Tensor *colours,
                     Tensor *shown);
