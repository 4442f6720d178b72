/* The vision network's attention, in floats. */
#pragma once

#include "base/job.h"

#define HEADS 6

/* The floats of scratch that attend() needs. */
gsize attention_room (int count);

/* One head, for the tokens from `first` to before `end`. projected: [query, key and
 * value][count][VISION_WIDTH]. out: [count][VISION_WIDTH]. */
void attend (const Kernels *kernels, const float *projected, int count, int head, int first, int end,
             float *room, float *out);
