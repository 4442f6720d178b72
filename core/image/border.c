#include "border.h"

#define DEEPEST 0.12       /* of the picture's size */
#define LEAST_STEP 0.05f   /* in 0-1 */
#define LEAST_SHARE 0.8    /* of the side's length */
#define SMALLEST_FRAMED 96 /* pixels a side */

/* Pixel (along, depth) is corner[along * along_stride + depth * depth_stride]. */
static int
border_depth (const Pixel *corner, int length, gssize along_stride, int size, gssize depth_stride)
{
  /* A scan is seldom quite straight, so the step may be spread over a few pixels. */
  int spread = 2 + size / 400, deepest = (int) (DEEPEST * size), found = 0;
  for (int depth = 0; depth < deepest; depth++)
    {
      int samples = 0, steps = 0;
      for (int along = deepest * length / size; along < length - deepest * length / size - spread;
           along += spread, samples++)
        {
          const Pixel *outer = corner + along * along_stride + depth * depth_stride,
                      *inner = outer + spread * depth_stride;
          steps +=
              pixel_energy (*outer - *inner) > LEAST_STEP * LEAST_STEP
              && pixel_energy (*outer - *inner) > 4 * pixel_energy (*outer - outer[spread * along_stride]);
        }
      if (steps > LEAST_SHARE * samples)
        found = depth + spread;
    }
  return found;
}

MotleyRect
border_find_inside (const Tensor *picture)
{
  int width = picture->width, height = picture->height;
  if (MIN (width, height) < SMALLEST_FRAMED)
    return (MotleyRect){ 0, 0, width, height };
  const Pixel *first = pixel_row (picture, 0), *last = pixel_row (picture, height) - 1;
  int left = border_depth (first, height, width, width, 1),
      right = border_depth (last, height, -width, width, -1);
  int top = border_depth (first, width, 1, height, width),
      bottom = border_depth (last, width, -1, height, -width);
  return (MotleyRect){ left, top, width - left - right, height - top - bottom };
}
