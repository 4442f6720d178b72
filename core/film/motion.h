/* Optical flow by dense inverse search, after Kroeger et al., "Fast Optical Flow using Dense Inverse Search".
 */
#pragma once

#include "image/pixel.h"

/* What motion is measured on: one channel of half the picture's size, in levels of 255. */
Tensor *motion_grey (Job *job, const Tensor *picture);

/* For each pixel of one grey picture, the step to its place in the other, across and down, in channels 0 and
 * 1 of a picture. */
Tensor *motion_between (Job *job, const Tensor *from, const Tensor *to);

/* ---- For motion_between() itself ---- */

/* Smooths the steps, and fits them to each pixel. They are two tensors of one channel. In place. */
void motion_refine (Job *job, const Tensor *from, const Tensor *to, Tensor *steps[2]);

/* A tensor of one channel between its pixels, which lie on whole coordinates. */
static inline float
grey_at (const Tensor *grey, float x, float y)
{
  x = CLAMP (x, 0, grey->width - 1);
  y = CLAMP (y, 0, grey->height - 1);
  int left = (int) x, top = (int) y, right = left + 1 < grey->width;
  const float *upper = grey->values + (gsize) top * grey->width + left,
              *lower = top + 1 < grey->height ? upper + grey->width : upper;
  float above = upper[0] + (upper[right] - upper[0]) * (x - left),
        below = lower[0] + (lower[right] - lower[0]) * (x - left);
  return above + (below - above) * (y - top);
}
