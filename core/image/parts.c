#include "parts.h"

Parts *
parts_new (Job *job, int width, int height, int count)
{
  Parts *parts = job_alloc0 (job, 1, sizeof (Parts) + (gsize) width * height);
  if (parts != NULL)
    *parts = (Parts){ width, height, count };
  return parts;
}

Parts *
parts_reduced (Job *job, const Parts *parts, int factor, int width, int height)
{
  Parts *small = parts != NULL ? parts_new (job, width, height, parts->count) : NULL;
  for (int y = 0; small != NULL && y < height; y++)
    for (int x = 0; x < width; x++)
      small->labels[y * width + x] =
          parts->labels[MIN (y * factor + factor / 2, parts->height - 1) * parts->width
                        + MIN (x * factor + factor / 2, parts->width - 1)];
  return small;
}
