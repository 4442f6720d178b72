/* A frame as it is followed: between its bars, with its fade undone, and at a size that is quick to work on.
 */
#pragma once

#include "survey.h"

#define SCENE_CELL 4 /* pixels a side, at that size */

/* Each member is one block. */
typedef struct
{
  Tensor *grey;  /* see motion.h; of half the size */
  Tensor *cells; /* mean colours, over grey, and alpha */
} Scene;

/* The frame's part between the bars, with its fade undone, in 0-1. */
Tensor *scene_pixels (Job *job, const Tensor *frame, const FrameNote *note);

Scene scene_new (Job *job, const Tensor *pixels);
Scene scene_copy (Job *job, const Scene *scene);
void scene_clear (Scene *scene);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

/* A picture between its pixels, which lie on whole coordinates. */
static inline Pixel
pixel_between (const Tensor *picture, float x, float y)
{
  x = CLAMP (x, 0, picture->width - 1);
  y = CLAMP (y, 0, picture->height - 1);
  int left = (int) x, top = (int) y, right = left + 1 < picture->width;
  const Pixel *upper = (const Pixel *) picture->values + (gsize) top * picture->width + left,
              *lower = top + 1 < picture->height ? upper + picture->width : upper;
  Pixel above = upper[0] + (upper[right] - upper[0]) * (x - left),
        below = lower[0] + (lower[right] - lower[0]) * (x - left);
  return above + (below - above) * (y - top);
}
