#include "walk.h"

#include <cblas.h>

#include "subjects.h"

#define SOFTNESS 0.12f   /* a difference in likeness */
#define FOOT_WEIGHT 0.4f /* figures often stand on the lower border */

float *
walk_new (Job *job, const Tensor *meanings)
{
  if (job_stopped (job))
    return NULL;
  int count = tensor_positions (meanings);
  float *walk = job_alloc (job, count, sizeof (float) * count);
  if (walk == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < meanings->height; y++)
    {
      float *rows = walk + (gsize) y * meanings->width * count;
      cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, meanings->width, count, MEANING_LENGTH,
                   1 / SOFTNESS, tensor_at (meanings, 0, y), MEANING_LENGTH, meanings->values, MEANING_LENGTH,
                   0, rows, count);
      for (int x = 0; x < meanings->width; x++)
        softmax (rows + (gsize) x * count, count);
    }
  return walk;
}

void
walk_spread (Job *job, const float *walk, Tensor *values)
{
  SCOPED Tensor *between = tensor_new_like (job, values);
  if (between == NULL)
    return;
  int count = tensor_positions (values), channels = values->channels;
  float *ends[] = { values->values, between->values };
  for (int step = 0; step < 2; step++)
    cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, count, channels, count, 1, walk, count,
                 ends[step], channels, 0, ends[1 - step], channels);
}

Tensor *
walk_find_figure (Job *job, const float *walk, const Tensor *meanings)
{
  Tensor *figure = job_stopped (job) ? NULL : tensor_new (job, meanings->width, meanings->height, 1, FALSE);
  if (figure == NULL)
    return NULL;
  int count = tensor_positions (figure), width = figure->width;
  float usual = 0;
  for (int i = 0; i < count; i++)
    {
      gboolean is_border = meanings->wraps || i < width || i % width == 0 || i % width == width - 1;
      figure->values[i] = is_border ? 1 : i >= count - width ? FOOT_WEIGHT : 0;
      usual += figure->values[i] / count;
    }
  walk_spread (job, walk, figure);
  for (int i = 0; i < count; i++)
    figure->values[i] = MAX (0, 1 - figure->values[i] / (0.8f * usual));
  return figure;
}
