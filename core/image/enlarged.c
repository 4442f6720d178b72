#include "enlarged.h"

#include <string.h>

#include "resample.h"

#define REACH 3 /* pixels, of the filter */

typedef struct
{
  MotleyPicture *small;
  double across, down; /* its pixels for each large one */
  int threads;
} Enlarged;

static void
enlarged_free (gpointer data)
{
  motley_picture_unref (((Enlarged *) data)->small);
  g_free (data);
}

static inline Pixel
choose (PixelMask mask, Pixel yes, Pixel no)
{
  return (Pixel) (((PixelMask) yes & mask) | ((PixelMask) no & ~mask));
}

/* Within the range of the four pixels from (x, y) on. A bicubic filter would ring at an edge, and wide
 * colours rule out clipping that to 0-1. */
static inline Pixel
tamed (Pixel pixel, const Tensor *small, int x, int y)
{
  Pixel low = *(const Pixel *) tensor_near (small, x, y), high = low;
  for (int i = 1; i < 4; i++)
    {
      Pixel near = *(const Pixel *) tensor_near (small, x + i % 2, y + i / 2);
      low = choose (near < low, near, low);
      high = choose (near > high, near, high);
    }
  return choose (pixel > low, choose (pixel < high, pixel, high), low);
}

static gboolean
read_enlarged (const MotleyRect *rect, float *pixels, gpointer data, GError **error)
{
  const Enlarged *enlarged = data;
  double across = enlarged->across, down = enlarged->down;
  int left = MAX (0, (int) (rect->x * across) - REACH), top = MAX (0, (int) (rect->y * down) - REACH),
      right = MIN (enlarged->small->width, (int) ((rect->x + rect->width) * across) + REACH),
      bottom = MIN (enlarged->small->height, (int) ((rect->y + rect->height) * down) + REACH);
  Job own = job_start (enlarged->threads, NULL), *job = &own;
  SCOPED Tensor *small =
      picture_read (job, enlarged->small, (MotleyRect){ left, top, right - left, bottom - top });
  for (int i = 0; small != NULL && i < tensor_positions (small); i++)
    {
      Pixel *pixel = &pixel_row (small, 0)[i];
      float alpha = pixel_clamp (*pixel)[3];
      *pixel = choose (*pixel * 0 == 0, *pixel * alpha, (Pixel){ 0 });
      (*pixel)[3] = alpha;
    }
  SCOPED Tensor *large = resample (job, small, (Sampling){ rect->x * across - left, across, rect->width },
                                   (Sampling){ rect->y * down - top, down, rect->height });
  if (small == NULL || large == NULL)
    return job_finish (job, error);
  PARALLEL_FOR
  for (int y = 0; y < rect->height; y++)
    for (int x = 0, v = (int) ((rect->y + y + 0.5) * down + 0.5) - 1 - top; x < rect->width; x++)
      {
        Pixel pixel =
            tamed (pixel_row (large, y)[x], small, (int) ((rect->x + x + 0.5) * across + 0.5) - 1 - left, v);
        float alpha = pixel[3];
        pixel /= MAX (alpha, 1e-6f);
        pixel[3] = alpha;
        memcpy (pixels + 4 * ((gsize) y * rect->width + x), &pixel, sizeof pixel);
      }
  return job_finish (job, error);
}

MotleyPicture *
picture_new_enlarged (MotleyPicture *picture, int width, int height, int threads)
{
  if (width == picture->width && height == picture->height)
    return motley_picture_ref (picture);
  Enlarged enlarged = { motley_picture_ref (picture), (double) picture->width / width,
                        (double) picture->height / height, threads };
  return motley_picture_new (picture->name, width, height, read_enlarged,
                             g_memdup2 (&enlarged, sizeof enlarged), enlarged_free, NULL);
}
