/* A picture or a map divided into parts. */
#pragma once

#include "base/tensor.h"

/* One block. */
typedef struct
{
  int width, height;
  int count;       /* at most MOST_CHANNELS */
  guint8 labels[]; /* [height][width]: from 0 to count - 1 */
} Parts;

/* All of it is part 0. */
Parts *parts_new (Job *job, int width, int height, int count);

/* One label for each cell of factor x factor, in a map that may reach past the edges. NULL for NULL. */
Parts *parts_reduced (Job *job, const Parts *parts, int factor, int width, int height);
