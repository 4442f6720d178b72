#include "seamless.h"

#define SEAMLESS_ZONE 0.15f /* of the size, at each edge */

/* How much of the pixel opposite goes into one that is `i` from either end of a line. */
static inline float
share_of_opposite (int i, int length)
{
  float nearness = MAX (0, 1 - MIN (i, length - 1 - i) / (SEAMLESS_ZONE * length));
  return 0.5f * nearness * nearness;
}

static void
join_line (Pixel *first, int length, gsize stride)
{
  for (int i = 0; i < SEAMLESS_ZONE * length; i++)
    {
      Pixel *near = first + i * stride, *far = first + (length - 1 - i) * stride;
      Pixel shift = (*far - *near) * share_of_opposite (i, length);
      shift[3] = 0;
      *near += shift;
      *far -= shift;
    }
}

void
seamless_join_edges (Job *job, Tensor *picture, Wraps wraps)
{
  if (job_stopped (job))
    return;
  for (int y = 0; (wraps & WRAPS_ACROSS) && y < picture->height; y++)
    join_line (pixel_row (picture, y), picture->width, 1);
  for (int x = 0; (wraps & WRAPS_DOWN) && x < picture->width; x++)
    join_line (pixel_row (picture, 0) + x, picture->height, picture->width);
  picture->wraps = wraps;
}

Tensor *
seamless_read (Job *job, const MotleyPicture *picture, MotleyRect rect, Wraps wraps)
{
  if (wraps == 0)
    return picture_read (job, picture, rect);
  gboolean across = wraps == WRAPS_ACROSS;
  Wraps rest = across ? 0 : wraps & WRAPS_ACROSS;
  int length = across ? picture->width : picture->height, first = across ? rect.x : rect.y,
      count = across ? rect.width : rect.height;
  Tensor *pixels = seamless_read (job, picture, rect, rest);
  if (share_of_opposite (first, length) == 0 && share_of_opposite (first + count - 1, length) == 0)
    return pixels;
  *(across ? &rect.x : &rect.y) = length - first - count;
  SCOPED Tensor *opposite = seamless_read (job, picture, rect, rest);
  for (int y = 0; opposite != NULL && y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        Pixel *own = &pixel_row (pixels, y)[x],
              other = pixel_row (opposite, across ? y : count - 1 - y)[across ? count - 1 - x : x];
        float share = share_of_opposite (first + (across ? x : y), length), alpha = (*own)[3];
        /* Colour that is hidden by transparency must not come to show. */
        if (share > 0 && other[3] > 0 && alpha > 0)
          *own += (other - *own) * (share * MIN (1, other[3] / alpha));
        (*own)[3] = alpha;
      }
  return pixels;
}
