#include "dfp.h"

#include "stats.h"

void
dfp_perturb (Job *job, Tensor **white, double lambda, const Draws *draws)
{
  if (lambda == 0 || job_stopped (job))
    return;
  int size = (*white)->channels;
  SCOPED float *matrix = job_alloc (job, (gsize) size * size, sizeof (float));
  if (matrix == NULL)
    return;
  for (int i = 0; i < size * size; i++)
    matrix[i] = draw_normal (draws, RANDOM_ROTATION, i);
  orthonormalise (matrix, size, size);
  for (int i = 0; i < size * size; i++)
    matrix[i] = lambda * matrix[i] + (1 - lambda) * (i / size == i % size);
  SCOPED Tensor *before = *white;
  *white = features_transform (job, before, NULL, matrix, NULL);
}
