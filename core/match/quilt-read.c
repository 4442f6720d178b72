#include "quilt.h"

/* Whether the cell's four neighbours are of its own piece. */
static inline gboolean
is_inside_a_piece (const Matches *quilt, int width, int u, int v)
{
  int patch = matches_near (quilt, u, v);
  return matches_near (quilt, u - 1, v) == patch - 1 && matches_near (quilt, u + 1, v) == patch + 1
         && matches_near (quilt, u, v - 1) == patch - width
         && matches_near (quilt, u, v + 1) == patch + width;
}

/* Each of the cells round the pixel has a say, so that a cut is not jagged. */
static Pixel
read_at_cut (const Matches *quilt, const Tensor *sample, int reduction, int x, int y)
{
  Pixel total = { 0 };
  for (int i = 0, width = sample->width / reduction; i < 9; i++)
    {
      int u = x / reduction + i % 3 - 1, v = y / reduction + i / 3 - 1, patch = matches_near (quilt, u, v);
      if (patch < 0)
        continue;
      Pixel own = *(const Pixel *) tensor_near (sample, x + (patch % width - u) * reduction,
                                                y + (patch / width - v) * reduction);
      float weight = MAX (0, 1.3f - fabsf ((x + 0.5f) / reduction - u - 0.5f))
                     * MAX (0, 1.3f - fabsf ((y + 0.5f) / reduction - v - 0.5f)) * (own[3] > 0 ? 1 : 1e-4f);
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
    for (int x = rect.x, v = y / reduction; x < rect.x + rect.width; x++)
      {
        int u = x / reduction, patch = matches_near (quilt, u, v);
        pixel_row (pixels, y - rect.y)[x - rect.x] =
            is_inside_a_piece (quilt, width, u, v)
                ? pixel_row (sample, y + (patch / width - v) * reduction)[x + (patch % width - u) * reduction]
                : read_at_cut (quilt, sample, reduction, x, y);
      }
  return pixels;
}
