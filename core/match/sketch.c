#include "sketch.h"

#include <cblas.h>

#include "base/random.h"
#include "stats.h"

#define MOST_SAMPLES 1536
#define SAMPLES_A_PIECE 384
#define ROUNDS 3

Conv *
sketch_fit (Job *job, const Tensor *style, const gint32 *patches, int count)
{
  if (job_stopped (job))
    return NULL;
  int length = 9 * style->channels, samples = MIN (count, MOST_SAMPLES);
  SCOPED float *rows =
      job_alloc (job, (gsize) samples * length, sizeof (float)); /* [sample][channel][3][3] */
  SCOPED float *basis = job_alloc (job, (gsize) SKETCH * length, sizeof (float));
  SCOPED float *sketches = job_alloc (job, (gsize) samples * SKETCH, sizeof (float));
  if (sketches == NULL)
    return NULL;

  float mean[9 * MOST_CHANNELS] = { 0 }, bias[SKETCH];
  PARALLEL_FOR
  for (int first = 0; first < samples; first += SAMPLES_A_PIECE)
    for (gsize i = first; i < (gsize) MIN (first + SAMPLES_A_PIECE, samples); i++)
      {
        int corner = patches[i * count / samples] - style->width - 1;
        for (int tap = 0; tap < 9; tap++)
          cblas_scopy (style->channels, tensor_at (style, corner + tap % 3, tap / 3), 1,
                       rows + i * length + tap, 9);
      }
  for (gsize i = 0; i < (gsize) samples; i++)
    cblas_saxpy (length, 1.0f / samples, rows + i * length, 1, mean, 1);
  for (gsize i = 0; i < (gsize) samples; i++)
    cblas_saxpy (length, -1, mean, 1, rows + i * length, 1);

  /* Subspace iteration: far cheaper than the whole eigendecomposition, and as good for a search. */
  for (int i = 0; i < SKETCH * length; i++)
    basis[i] = random_uniform (0, RANDOM_BASIS, i) - 0.5;
  for (int round = 0; round < ROUNDS; round++)
    {
      PARALLEL_FOR
      for (gsize first = 0; first < (gsize) samples; first += SAMPLES_A_PIECE)
        cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, MIN (SAMPLES_A_PIECE, samples - (int) first),
                     SKETCH, length, 1, rows + first * length, length, basis, length, 0,
                     sketches + first * SKETCH, SKETCH);
      PARALLEL_FOR
      for (int first = 0; first < length; first += length / 4)
        cblas_sgemm (CblasRowMajor, CblasTrans, CblasNoTrans, SKETCH, length / 4, samples, 1, sketches,
                     SKETCH, rows + first, length, 0, basis + first, length);
      orthonormalise (basis, SKETCH, length);
    }
  for (gsize i = 0; i < SKETCH; i++)
    bias[i] = -cblas_sdot (length, basis + i * length, 1, mean, 1);
  return conv_new (job, basis, bias, style->channels, SKETCH);
}
