#include <string.h>

#include "quilt.h"

/* The first cell from (u, v) on, before `end`, that has a neighbour of another piece, or lies at an edge. */
static inline int
end_of_piece (const Matches *quilt, int width, int u, int v, int end)
{
  if (u == 0 || v == 0 || v == quilt->height - 1)
    return u;
  const gint32 *own = quilt->patches + (gsize) v * quilt->width + u;
  for (end = MIN (end, quilt->width - 1); u < end; u++, own++)
    if (own[-1] != *own - 1 || own[1] != *own + 1 || own[-quilt->width] != *own - width
        || own[quilt->width] != *own + width)
      break;
  return u;
}

/* Each of the cells round the pixel has a say, so that a cut is not jagged. */
static Pixel
read_at_cut (const Matches *quilt, const Tensor *sample, int reduction, int x, int y)
{
  Pixel total = { 0 };
  float across = (x + 0.5f) / reduction - 0.5f, down = (y + 0.5f) / reduction - 0.5f;
  int width = sample->width / reduction, column = x / reduction, row = y / reduction;
  for (int i = 0; i < 9; i++)
    {
      int u = column + i % 3 - 1, v = row + i / 3 - 1, patch = matches_near (quilt, u, v);
      if (patch < 0)
        continue;
      Pixel own = *(const Pixel *) tensor_near (sample, x + (patch % width - u) * reduction,
                                                y + (patch / width - v) * reduction);
      float weight =
          MAX (0, 1.3f - fabsf (across - u)) * MAX (0, 1.3f - fabsf (down - v)) * (own[3] > 0 ? 1 : 1e-4f);
      own[3] = 1;
      total += own * weight;
    }
  return total / total[3];
}

Tensor *
quilt_read (Job *job, const Matches *quilt, const Tensor *sample, int reduction, MotleyRect rect)
{
  Tensor *pixels = picture_new (job, rect.width, rect.height, FALSE);
  if (pixels == NULL)
    return NULL;
  int width = sample->width / reduction;
  PARALLEL_FOR
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x, v = y / reduction, right = rect.x + rect.width, end; x < right; x = end)
      {
        int u = x / reduction, patch = matches_near (quilt, u, v),
            after = end_of_piece (quilt, width, u, v, divide_up (right, reduction));
        end = after > u ? MIN (right, after * reduction) : x + 1;
        Pixel *out = pixel_row (pixels, y - rect.y) + x - rect.x;
        if (after > u)
          memcpy (out,
                  pixel_row (sample, y + (patch / width - v) * reduction) + x
                      + (gssize) (patch % width - u) * reduction,
                  sizeof (Pixel) * (end - x));
        else
          *out = read_at_cut (quilt, sample, reduction, x, y);
      }
  return pixels;
}
