#include "grain.h"

#include "resample.h"

Tensor *
grain_measure (Job *job, const Tensor *picture, int cell)
{
  SCOPED Tensor *products =
      job_stopped (job) ? NULL : picture_new (job, picture->width / 2, picture->height / 2, picture->wraps);
  if (products == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < products->height; y++)
    for (int x = 0; x < products->width; x++)
      {
        const Pixel *upper = pixel_row (picture, 2 * y) + (gsize) 2 * x, *lower = upper + picture->width;
        float across = pixel_luma (upper[1] + lower[1] - upper[0] - lower[0]) / 2,
              down = pixel_luma (lower[0] + lower[1] - upper[0] - upper[1]) / 2;
        pixel_row (products, y)[x] =
            (Pixel){ across * across - down * down, 2 * across * down, across * across + down * down };
      }
  return resample_to (job, products, picture->width / cell, picture->height / cell);
}
