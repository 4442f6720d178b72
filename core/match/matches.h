/* Which style patch stands at each position. A patch is named by its centre's index, y * width + x, in the
 * style's map. It always lies wholly inside that map. */
#pragma once

#include "image/parts.h"

#define LARGEST_PATCH 9

/* One block. */
typedef struct
{
  int width, height;
  Wraps wraps;
  gint32 patches[]; /* [height][width] */
} Matches;

/* The patch at any coordinates: -1 beyond an edge, unless the matches wrap. */
static inline int
matches_near (const Matches *matches, int x, int y)
{
  if (G_LIKELY ((unsigned) x < (unsigned) matches->width && (unsigned) y < (unsigned) matches->height))
    return matches->patches[y * matches->width + x];
  if (is_beyond (x, y, matches->width, matches->height, matches->wraps))
    return -1;
  return matches
      ->patches[inside (y, matches->height, TRUE) * matches->width + inside (x, matches->width, TRUE)];
}

/* Of the query map's size. Not cleared. */
Matches *matches_new (Job *job, const Tensor *query);

Matches *matches_copy (Job *job, const Matches *matches);

/* The same matches one level down, where both maps are twice the size. */
Matches *matches_doubled (Job *job, const Matches *matches, int style_width);

/* The part of the style that each match lies in. NULL if the style has no parts. */
Parts *matches_parts (Job *job, const Matches *matches, const Parts *style_parts);

/* At each position, the mean of the size x size style patches that cover it. */
Tensor *matches_paste (Job *job, const Matches *matches, const Tensor *style, int size);

/* One row of that. */
void matches_paste_row (const Kernels *kernels, const Matches *matches, const Tensor *style, int size, int y,
                        float *out);
/* For size 3: every so many positions of that, as one row. */
Tensor *matches_paste_samples (Job *job, const Matches *matches, const Tensor *style, int step);
/* The whole of it from the style's map one level down, which gives a map of twice the size. */
Tensor *matches_paste_below (Job *job, const Matches *matches, const Tensor *style, int size);

/* One channel: the lowest weight under each patch, and 0 where a patch would leave the map. If that leaves
 * next to none, as with thin lines on a transparent layer, every patch inside the map gets 1. */
Tensor *patch_weights_new (Job *job, const Tensor *cell_weights, int size);
