#include "mrf-loss.h"

#include <cblas.h>

#include "image/pixel.h"
#include "network/gradient.h"

static double
add_pull (Job *job, Pull pull, const Tensor *features, Tensor **gradient)
{
  SCOPED Tensor *gap = tensor_copy (job, features);
  tensor_combine (job, gap, pull.weight, pull.target, -pull.weight);
  if (job_stopped (job) || pull.weight == 0)
    return 0;
  double squares = 0;
  for (int y = 0; y < gap->height; y++)
    squares += cblas_sdot (gap->width * gap->channels, tensor_at (gap, 0, y), 1, tensor_at (gap, 0, y), 1);
  if (*gradient == NULL)
    *gradient = g_steal_pointer (&gap);
  else
    tensor_combine (job, *gradient, 1, gap, 1);
  return squares / pull.weight / 2;
}

static double
add_smoothness (Job *job, float weight, const Tensor *pixels, Tensor *gradient)
{
  SCOPED double *rows = job_stopped (job) ? NULL : job_alloc (job, pixels->height, sizeof (double));
  if (rows == NULL)
    return 0;
  PARALLEL_FOR
  for (int y = 0; y < pixels->height; y++)
    {
      const Pixel *row = pixel_row (pixels, y), colours = { weight, weight, weight, 0 };
      const Pixel *above = (Pixel *) tensor_near (pixels, 0, y - 1),
                  *below = (Pixel *) tensor_near (pixels, 0, y + 1);
      Pixel squares = { 0 };
      for (int x = 0; x < pixels->width; x++)
        {
          Pixel across = row[x] - row[inside (x + 1, pixels->width, pixels->wraps & WRAPS_ACROSS)],
                down = row[x] - below[x];
          squares += across * across + down * down;
          pixel_row (gradient, y)[x] +=
              colours
              * (across + down + 2 * row[x] - row[inside (x - 1, pixels->width, pixels->wraps & WRAPS_ACROSS)]
                 - above[x]);
        }
      rows[y] = squares[0] + squares[1] + squares[2];
    }
  double total = 0;
  for (int y = 0; y < pixels->height; y++)
    total += rows[y];
  return weight * total / 2;
}

double
mrf_loss (Job *job, const Tensor *pixels, Tensor **gradient, gpointer data)
{
  const MrfLoss *terms = data;
  g_auto (Tape) tape = tape_record (job, terms->model, pixels, MRF_TOP_LEVEL);
  Tensor *gradients[TOP_LEVEL + 1] = { 0 };
  double loss = 0;
  for (const Pull *pull = terms->pulls; pull < terms->pulls + G_N_ELEMENTS (terms->pulls); pull++)
    loss += add_pull (job, *pull, tape.levels[pull->level], &gradients[pull->level]);
  *gradient = tape_backward (job, terms->model, &tape, gradients);
  for (int level = 0; level <= TOP_LEVEL; level++)
    block_free (gradients[level]);
  return loss + add_smoothness (job, terms->smoothness, pixels, *gradient);
}
