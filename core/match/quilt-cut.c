#include "quilt-cut.h"

#include <math.h>

#define BARE_COST 100 /* a cut must not pass where nothing lies */
#define FAINTEST_EDGE 0.04f

/* One channel. A cut hides best along an edge that both pictures have, as Kwatra et al. found. */
static Tensor *
costs_new (Job *job, const Tensor *sample, int corner, MotleyRect square, const Matches *quilt)
{
  Tensor *costs = tensor_new (job, square.width, square.height, 1, FALSE);
  for (int y = 0; costs != NULL && y < square.height; y++)
    {
      int v = inside (square.y + y, quilt->height, quilt->wraps & WRAPS_DOWN);
      const Pixel *fresh = pixel_row (sample, y) + corner, *above = y > 0 ? fresh - sample->width : fresh;
      const gint32 *patches = quilt->patches + (gsize) v * quilt->width;
      float *row = tensor_at (costs, 0, y);
      for (int x = 0; x < square.width; x++)
        {
          int u = inside (square.x + x, quilt->width, quilt->wraps & WRAPS_ACROSS);
          if (is_beyond (square.x + x, square.y + y, quilt->width, quilt->height, quilt->wraps))
            row[x] = 0;
          else if (patches[u] < 0)
            row[x] = BARE_COST;
          else
            {
              Pixel across = fresh[x] - fresh[x - (x > 0)], down = fresh[x] - above[x],
                    squares = across * across + down * down;
              row[x] = pixel_energy (fresh[x] - pixel_row (sample, 0)[patches[u]])
                       / (sqrtf (0.6f * (squares[0] + squares[1] + squares[2])) + FAINTEST_EDGE);
            }
        }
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

/* Marks what lies outside the cheapest line along one side, and returns its cost. `totals` has room for the
 * square. */
static float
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
  float cost = 0;
  for (int along = length - 1, low = 0, high = band - 1; band > 0 && along >= 0; along--)
    {
      int best = low;
      for (int depth = low; depth <= high; depth++)
        best = totals[along * band + depth] < totals[along * band + best] ? depth : best;
      cost = MAX (cost, totals[along * band + best]);
      for (int depth = 0; depth < best; depth++)
        is_cut_off[position_at (length, side, along, depth)] = TRUE;
      low = MAX (0, best - 1);
      high = MIN (band - 1, best + 1);
    }
  return cost;
}

/* Marks what lies outside the cuts, and returns their cost. */
static float
cut_out (Job *job, const Tensor *sample, int corner, MotleyRect square, const Matches *quilt,
         guint8 *is_cut_off)
{
  SCOPED Tensor *costs = costs_new (job, sample, corner, square, quilt);
  SCOPED float *totals = job_alloc (job, (gsize) square.width * square.height, sizeof (float));
  float cost = 0;
  for (int side = 0; totals != NULL && side < 4; side++)
    if (side_meets_quilt (costs, side))
      cost += cut_side (costs, side, totals, is_cut_off);
  return cost;
}

float
quilt_cut_cost (Job *job, const Tensor *sample, int corner, MotleyRect square, const Matches *quilt)
{
  SCOPED guint8 *is_cut_off = job_alloc (job, square.width, square.height);
  return cut_out (job, sample, corner, square, quilt, is_cut_off);
}

void
quilt_cut_in (Job *job, const Tensor *sample, int corner, MotleyRect square, Matches *quilt)
{
  SCOPED guint8 *is_cut_off = job_alloc0 (job, square.width, square.height);
  cut_out (job, sample, corner, square, quilt, is_cut_off);
  if (job_stopped (job))
    return;
  for (int y = 0; y < square.height; y++)
    {
      int v = inside (square.y + y, quilt->height, quilt->wraps & WRAPS_DOWN),
          first = corner + y * sample->width;
      gint32 *patches = quilt->patches + (gsize) v * quilt->width;
      const guint8 *is_off = is_cut_off + (gsize) y * square.width;
      for (int x = 0, width = quilt->width, height = quilt->height, wraps = quilt->wraps; x < square.width;
           x++)
        {
          int u = inside (square.x + x, width, wraps & WRAPS_ACROSS);
          if (is_beyond (square.x + x, square.y + y, width, height, wraps) || (patches[u] >= 0 && is_off[x]))
            continue;
          patches[u] = first + x;
        }
    }
}
