#include "quilt-cut.h"

#include <math.h>

#define BARE_COST 100 /* a cut must not pass where nothing lies */
#define FAINTEST_EDGE 0.04f

static inline float
distance (Pixel a, Pixel b)
{
  return sqrtf (pixel_energy (a - b));
}

/* One channel. A cut hides best along an edge that both pictures have, as Kwatra et al. found. */
static Tensor *
costs_new (Job *job, const Tensor *sample, int corner, MotleyRect square, const Tensor *canvas,
           const Matches *quilt)
{
  Tensor *costs = tensor_new (job, square.width, square.height, 1, FALSE);
  for (int y = 0; costs != NULL && y < square.height; y++)
    for (int x = 0; x < square.width; x++)
      {
        int u = square.x + x, v = square.y + y, across = x > 0 ? -1 : 0, down = y > 0 ? -1 : 0;
        gboolean is_outside = !canvas->wraps && (u < 0 || v < 0 || u >= canvas->width || v >= canvas->height);
        *tensor_at (costs, x, y) = is_outside ? 0 : BARE_COST;
        if (matches_near (quilt, u, v) < 0)
          continue;
        const Pixel *fresh = pixel_row (sample, y) + corner + x,
                    old = *(const Pixel *) tensor_near (canvas, u, v);
        float edge =
            distance (*fresh, fresh[across]) + distance (*fresh, fresh[(gssize) down * sample->width]);
        *tensor_at (costs, x, y) = pixel_energy (*fresh - old) / (edge + FAINTEST_EDGE);
      }
  return costs;
}

/* The position that lies `depth` inside one side, and `along` it. The sides are left, top, right and bottom.
 */
static inline int
position_at (int length, int side, int along, int depth)
{
  int across = side < 2 ? depth : length - 1 - depth;
  return side % 2 ? across * length + along : along * length + across;
}

/* Whether the middle of a side lies on the quilt. A cut along any other would lay bare the straight end of an
 * earlier piece. */
static gboolean
side_meets_quilt (const Tensor *costs, int side)
{
  return costs->values[position_at (costs->width, side, costs->width / 2, 0)] < BARE_COST;
}

/* Marks what lies outside the cheapest line along one side. `totals` has room for the square. */
static void
cut_side (const Tensor *costs, int side, float *totals, guint8 *is_cut_off)
{
  int length = costs->width, band = length / 3;
  for (int along = 0; along < length; along++)
    for (int depth = 0; depth < band; depth++)
      {
        float *own = &totals[along * band + depth];
        *own = costs->values[position_at (length, side, along, depth)];
        if (along > 0)
          *own += MIN (own[-band], MIN (own[-band - (depth > 0)], own[-band + (depth + 1 < band)]));
      }
  for (int along = length - 1, low = 0, high = band - 1; band > 0 && along >= 0; along--)
    {
      int best = low;
      for (int depth = low; depth <= high; depth++)
        best = totals[along * band + depth] < totals[along * band + best] ? depth : best;
      for (int depth = 0; depth < best; depth++)
        is_cut_off[position_at (length, side, along, depth)] = TRUE;
      low = MAX (0, best - 1);
      high = MIN (band - 1, best + 1);
    }
}

void
quilt_cut_in (Job *job, const Tensor *sample, int corner, MotleyRect square, Tensor *canvas, Matches *quilt)
{
  SCOPED Tensor *costs = costs_new (job, sample, corner, square, canvas, quilt);
  SCOPED float *totals = job_alloc (job, (gsize) square.width * square.height, sizeof (float));
  SCOPED guint8 *is_cut_off = job_alloc0 (job, square.width, square.height);
  if (costs == NULL || is_cut_off == NULL)
    return;
  for (int side = 0; side < 4; side++)
    if (side_meets_quilt (costs, side))
      cut_side (costs, side, totals, is_cut_off);
  for (int y = 0; y < square.height; y++)
    for (int x = 0; x < square.width; x++)
      {
        int u = inside (square.x + x, canvas->width, canvas->wraps),
            v = inside (square.y + y, canvas->height, canvas->wraps);
        gint32 *own = &quilt->patches[v * quilt->width + u];
        if ((!canvas->wraps && (u != square.x + x || v != square.y + y))
            || (*own >= 0 && is_cut_off[y * square.width + x]))
          continue;
        *own = corner + y * sample->width + x;
        pixel_row (canvas, v)[u] = pixel_row (sample, 0)[*own];
      }
}
