#include "border.h"

#define DEEPEST 0.12       /* of the picture's size */
#define DEEPEST_ALONE 0.04 /* the same, for a scan's border along one side only */
#define LEAST_STEP 0.05f   /* in 0-1 */
#define LEAST_SHARE 0.8    /* of the side's length */
#define SMALLEST_FRAMED 96 /* pixels a side */

/* Pixel (along, depth) is corner[along * along_stride + depth * depth_stride]. */
static int
border_depth (const Pixel *corner, int length, gssize along_stride, int size, gssize depth_stride,
              double limit)
{
  /* A scan is seldom quite straight, so the step may be spread over a few pixels. */
  int spread = 2 + size / 400, deepest = (int) (DEEPEST * size), found = 0;
  for (int depth = 0; depth < (int) (limit * size); depth++)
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

/* The sides are left, right, top and bottom. */
static int
side_depth (const Tensor *picture, int side, double limit)
{
  int width = picture->width, height = picture->height;
  gssize way = side % 2 == 0 ? 1 : -1;
  const Pixel *corner = way > 0 ? pixel_row (picture, 0) : pixel_row (picture, height) - 1;
  return side < 2 ? border_depth (corner, height, way * width, width, way, limit)
                  : border_depth (corner, width, way, height, way * width, limit);
}

MotleyRect
border_find_inside (const Tensor *picture, gboolean keeps_horizons)
{
  int depths[4] = { 0 }, deepest = 0, next_deepest = 0;
  for (int side = 0; side < 4 && MIN (picture->width, picture->height) >= SMALLEST_FRAMED; side++)
    {
      depths[side] = side_depth (picture, side, DEEPEST);
      next_deepest = side > 0 ? MAX (next_deepest, MIN (depths[side], depths[deepest])) : 0;
      deepest = depths[side] > depths[deepest] ? side : deepest;
    }
  /* A frame has at least two sides of much the same width. */
  if (keeps_horizons && depths[deepest] > 3 * next_deepest)
    depths[deepest] = side_depth (picture, deepest, DEEPEST_ALONE);
  return (MotleyRect){ depths[0], depths[2], picture->width - depths[0] - depths[1],
                       picture->height - depths[2] - depths[3] };
}
