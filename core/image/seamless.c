#include "seamless.h"

#define ZONE 0.15f /* of the size, at each edge */

static void
join_line (Pixel *first, int length, gsize stride)
{
  for (int i = 0; i < ZONE * length; i++)
    {
      float nearness = 1 - i / (ZONE * length);
      Pixel *near = first + i * stride, *far = first + (length - 1 - i) * stride;
      Pixel shift = (*far - *near) * (0.5f * nearness * nearness);
      shift[3] = 0;
      *near += shift;
      *far -= shift;
    }
}

void
seamless_join_edges (Job *job, Tensor *picture)
{
  if (job_stopped (job))
    return;
  for (int y = 0; y < picture->height; y++)
    join_line (pixel_row (picture, y), picture->width, 1);
  for (int x = 0; x < picture->width; x++)
    join_line (pixel_row (picture, 0) + x, picture->height, picture->width);
  picture->wraps = TRUE;
}
