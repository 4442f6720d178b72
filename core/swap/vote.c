#include "vote.h"

#include <math.h>
#include <string.h>

#include "picture/pixel.h"

#define MOST_GAIN 3

/* The mean of the pixels within reach. */
static Tensor *
box_blur (Job *job, const Tensor *picture, int reach)
{
  if (job_stopped (job))
    return NULL;
  int width = picture->width, padded = width + 2 * reach;
  SCOPED Pixel *scratch = job_alloc (job, (gsize) job->threads * padded, sizeof (Pixel));
  Tensor *out = tensor_new_like (job, picture);
  if (out == NULL)
    return NULL;
  float share = 1.0f / ((2 * reach + 1) * (2 * reach + 1));
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    {
      Pixel *columns = scratch + (gsize) omp_get_thread_num () * padded + reach, *row = pixel_row (out, y);
      memcpy (columns, tensor_near (picture, 0, y - reach), sizeof (Pixel) * width);
      for (int dy = 1 - reach; dy <= reach; dy++)
        {
          const Pixel *in = (const Pixel *) tensor_near (picture, 0, y + dy);
          for (int x = 0; x < width; x++)
            columns[x] += in[x];
        }
      for (int i = 1; i <= reach; i++)
        {
          columns[-i] = columns[inside (-i, width, picture->wraps)];
          columns[width - 1 + i] = columns[inside (width - 1 + i, width, picture->wraps)];
        }
      for (int x = 0; x < width; x++)
        {
          Pixel total = { 0 };
          for (int dx = -reach; dx <= reach; dx++)
            total += columns[x + dx];
          row[x] = total * share;
        }
    }
  return out;
}

Tensor *
vote_prepare (Job *job, const Tensor *style)
{
  Tensor *prepared = box_blur (job, style, 1);
  if (prepared == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < style->height; y++)
    for (int x = 0; x < style->width; x++)
      {
        Pixel pixel = pixel_row (style, y)[x];
        pixel[3] = pixel_energy (pixel - pixel_row (prepared, y)[x]);
        pixel_row (prepared, y)[x] = pixel;
      }
  return prepared;
}

static Tensor *
lay_patches (Job *job, const Matches *matches, const Tensor *style)
{
  Tensor *out =
      job_stopped (job) ? NULL : picture_new (job, 2 * matches->width, 2 * matches->height, matches->wraps);
  if (out == NULL)
    return NULL;
  float window[6];
  for (int i = 0; i < 6; i++)
    window[i] = pow (sin (G_PI * (i + 1) / 7), 2);
  int cells_across = style->width / 2;
  double per_row = 1.0 / cells_across; /* quicker than dividing, and exact with the half added below */
  PARALLEL_FOR
  for (int y = 0; y < matches->height; y++)
    for (int x = 0; x < matches->width; x++)
      {
        Pixel totals[4] = { 0 }, weights = { 0 };
        for (int dy = -1; dy <= 1; dy++)
          for (int dx = -1; dx <= 1; dx++)
            {
              int patch = matches_near (matches, x - dx, y - dy);
              if (patch < 0)
                continue;
              int row = (int) ((patch + 0.5) * per_row);
              const Pixel *cell =
                  pixel_row (style, 2 * (row + dy)) + 2 * (gssize) (patch - row * cells_across + dx);
              for (int i = 0; i < 4; i++)
                {
                  float weight = window[2 * dy + 2 + i / 2] * window[2 * dx + 2 + i % 2];
                  totals[i] += cell[i / 2 * style->width + i % 2] * weight;
                  weights[i] += weight;
                }
            }
        for (int i = 0; i < 4; i++)
          pixel_row (out, 2 * y + i / 2)[2 * x + i % 2] = totals[i] / weights[i];
      }
  return out;
}

Tensor *
vote (Job *job, const Matches *matches, const Tensor *prepared_style, float fine_energy)
{
  PROFILED ("voting", 0);
  SCOPED Tensor *voted = lay_patches (job, matches, prepared_style);
  SCOPED Tensor *smooth = box_blur (job, voted, 1);
  SCOPED Tensor *energies = tensor_new_like (job, voted); /* the fine detail there is, and that wanted */
  if (energies == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < voted->height; y++)
    for (int x = 0; x < voted->width; x++)
      {
        Pixel pixel = pixel_row (voted, y)[x];
        pixel_row (energies, y)[x] = (Pixel){ pixel_energy (pixel - pixel_row (smooth, y)[x]), pixel[3] };
      }
  SCOPED Tensor *nearby = box_blur (job, energies, 2);
  if (nearby == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < voted->height; y++)
    for (int x = 0; x < voted->width; x++)
      {
        Pixel energy = pixel_row (nearby, y)[x] + 1e-6f, *pixel = &pixel_row (voted, y)[x];
        float gain = sqrtf (fine_energy * energy[1] / energy[0]);
        *pixel += (*pixel - pixel_row (smooth, y)[x]) * (CLAMP (gain, 1, MOST_GAIN) - 1);
      }
  return g_steal_pointer (&voted);
}
