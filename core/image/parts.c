#include "parts.h"

#include <math.h>
#include <string.h>

/* The cost of leaving a part, well inside it: twice the distance between unrelated patches. */
#define SOFTNESS 2 /* cells to each side of a border */

Parts *
parts_new (Job *job, int width, int height, Wraps wraps, int count)
{
  Parts *parts = job_alloc0 (job, 1, sizeof (Parts) + (gsize) width * height);
  if (parts != NULL)
    *parts = (Parts){ width, height, wraps, count };
  return parts;
}

Parts *
parts_copy (Job *job, const Parts *parts)
{
  return parts != NULL ? parts_reduced (job, parts, 1, parts->width, parts->height) : NULL;
}

Parts *
parts_reduced (Job *job, const Parts *parts, int factor, int width, int height)
{
  Parts *small = parts != NULL ? parts_new (job, width, height, parts->wraps, parts->count) : NULL;
  for (int y = 0; small != NULL && y < height; y++)
    for (int x = 0; x < width; x++)
      small->labels[y * width + x] =
          parts->labels[MIN (y * factor + factor / 2, parts->height - 1) * parts->width
                        + MIN (x * factor + factor / 2, parts->width - 1)];
  return small;
}

Tensor *
parts_soften (Job *job, const Parts *parts, MotleyRect rect, double width, double height)
{
  Tensor *shares = parts != NULL ? tensor_new (job, rect.width, rect.height, parts->count, FALSE) : NULL;
  if (shares == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        double across = (rect.x + x + 0.5) * parts->width / width - 0.5,
               down = (rect.y + y + 0.5) * parts->height / height - 0.5;
        int left = (int) floor (across) + 1 - SOFTNESS, top = (int) floor (down) + 1 - SOFTNESS;
        float *own = memset (tensor_at (shares, x, y), 0, sizeof (float) * parts->count);
        for (int v = top; v < top + 2 * SOFTNESS; v++)
          for (int u = left; u < left + 2 * SOFTNESS; u++)
            own[parts->labels[inside (v, parts->height, parts->wraps & WRAPS_DOWN) * parts->width
                              + inside (u, parts->width, parts->wraps & WRAPS_ACROSS)]] +=
                (SOFTNESS - fabs (u - across)) * (SOFTNESS - fabs (v - down))
                / (SOFTNESS * SOFTNESS * SOFTNESS * SOFTNESS);
      }
  return shares;
}

Tensor *
parts_costs (Job *job, const Parts *parts, MotleyRect rect, double width, double height)
{
  Tensor *costs = parts_soften (job, parts, rect, width, height);
  for (gsize i = 0; costs != NULL && i < (gsize) tensor_positions (costs) * costs->channels; i++)
    costs->values[i] = PARTS_LEAVING_COST * (1 - costs->values[i]);
  return costs;
}
