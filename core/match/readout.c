#include "readout.h"

#include <cblas.h>

#include <string.h>

#define SAMPLES 4096
#define PIECES 4
#define RIDGE 0.005f /* in mean variances of the features */

/* LAPACK, which OpenBLAS ships without a header. */
extern void sposv_ (const char *triangle, const int *size, const int *columns, float *matrix,
                    const int *stride, float *right, const int *right_stride, int *status,
                    size_t triangle_length);

ByteConv *
readout_fit (Job *job, const Tensor *features, const Tensor *picture, const Tensor *patch_weights,
             float contrast)
{
  if (job_stopped (job))
    return NULL;
  int inputs = 9 * features->channels, length = inputs + 3, usable = 0, count = 0;
  TIMED ("fitting the readout", (double) SAMPLES * length * length);
  SCOPED float *rows = job_alloc (job, (gsize) SAMPLES * length, sizeof (float));
  SCOPED float *products = job_alloc0 (job, (gsize) PIECES * length * length, sizeof (float));
  SCOPED float *weights = job_alloc (job, (gsize) 3 * inputs, sizeof (float));
  if (weights == NULL)
    return NULL;
  for (int i = 0; i < tensor_positions (features); i++)
    usable += patch_weights->values[i] > 0;
  for (gint64 i = 0, seen = 0; i < tensor_positions (features); i++)
    if (patch_weights->values[i] > 0 && seen++ * MIN (usable, SAMPLES) >= (gint64) count * usable)
      {
        float *row = rows + (gsize) count++ * length;
        for (int dy = 0; dy < 3; dy++)
          memcpy (row + (gsize) dy * inputs / 3,
                  tensor_at (features, (int) i - 1 + (dy - 1) * features->width, 0),
                  sizeof (float) * inputs / 3);
        memcpy (row + inputs, tensor_at (picture, i, 0), sizeof (float[3]));
      }
  float mean[9 * MOST_CHANNELS + 3] = { 0 }, bias[3];
  for (gsize i = 0; i < (gsize) count; i++)
    cblas_saxpy (length, 1.0f / count, rows + i * length, 1, mean, 1);
  PARALLEL_FOR
  for (int piece = 0; piece < PIECES; piece++)
    {
      gsize first = count * piece / PIECES, end = count * (piece + 1) / PIECES;
      for (gsize i = first; i < end; i++)
        cblas_saxpy (length, -1, mean, 1, rows + i * length, 1);
      cblas_ssyrk (CblasRowMajor, CblasLower, CblasTrans, length, (int) (end - first), 1.0f / count,
                   rows + first * length, length, 0, products + (gsize) piece * length * length, length);
    }
  for (gsize piece = 1; piece < PIECES; piece++)
    cblas_saxpy (length * length, 1, products + piece * length * length, 1, products, 1);
  float ridge = RIDGE * cblas_sasum (inputs, products, length + 1) / inputs + 1e-5f,
        *solution = products + (gsize) inputs * length;
  for (gsize i = 0; i < (gsize) inputs; i++)
    products[i * (length + 1)] += ridge;
  int status;
  sposv_ ("U", &inputs, &(int){ 3 }, products, &length, solution, &length, &status, 1);
  for (int output = 0; output < 3; output++, solution += length)
    {
      cblas_sscal (inputs, contrast, solution, 1);
      bias[output] = mean[inputs + output] - cblas_sdot (inputs, solution, 1, mean, 1);
      for (int i = 0; i < inputs; i++)
        weights[output * inputs + i % features->channels * 9 + i / features->channels] = solution[i];
    }
  return byte_conv_new (job, weights, bias, features->channels, 3, CONV_TO_PIXELS);
}
