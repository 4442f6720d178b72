/* The seeds of one `count`. After the first they are painted several at once, one on each thread, which
 * leaves no thread waiting for another. */
#pragma once

#include "painting.h"

#define MOST_LANES 8

/* Starts as all 0. */
typedef struct
{
  MotleyParams params; /* those of the seed expected next, as a rendition keeps them */
  int left;            /* seeds from that one on */
  Rendition *ready[MOST_LANES];
  int ready_count, taken_count;
} Series;

void series_clear (Series *series);

/* To be told of every picture asked of the workshop, which is prepared for it; `last` is the one before, or
 * NULL under a lock. Returns NULL for a picture that is to be painted alone. */
Rendition *series_take (Job *job, Series *series, Workshop *shop, const MotleyParams *params,
                        const Rendition *last);
