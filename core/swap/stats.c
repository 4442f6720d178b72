#include "stats.h"

#include "tune.h"
#include <cblas.h>
#include <math.h>
#include <string.h>

#define MOST_SAMPLES 8192
#define SAMPLES_A_PIECE 512
#define POSITIONS_A_PIECE 256
/* Added to each eigenvalue before whitening, so that rounding noise and flat pictures are not blown up. */
#define RELATIVE_FLOOR 1e-5
#define ABSOLUTE_FLOOR 1e-5

/* LAPACK, which OpenBLAS ships without a header. */
extern void ssyevd_ (const char *job, const char *triangle, const int *size, float *matrix, const int *stride,
                     float *values, float *work, const int *work_size, int *whole_work,
                     const int *whole_work_size, int *status, size_t job_length, size_t triangle_length);

/* Odd, and prime to the width, so that the samples fall on every column and on no grid. */
static int
sample_step (const Tensor *features)
{
  int step = tensor_positions (features) / MOST_SAMPLES | 1;
  for (int divisor = 3; divisor <= step; divisor++)
    if (step % divisor == 0 && features->width % divisor == 0)
      {
        step += 2;
        divisor = 2;
      }
  return step;
}

/* The constant lets a style with no usable cell count whole. */
static float
weight_at (const Tensor *weights, int position)
{
  return weights != NULL ? weights->values[position] + 1e-9f : 1;
}

/* Fills in the mean and the deviations, and returns the samples' total weight. */
static double
measure_channels (const Tensor *features, const Tensor *weights, float *mean, float *deviation)
{
  int channels = features->channels, step = sample_step (features);
  double total = 0, sums[MOST_CHANNELS] = { 0 }, squares[MOST_CHANNELS] = { 0 };
  for (int position = 0; position < tensor_positions (features); position += step)
    {
      const float *values = tensor_at (features, position, 0);
      double weight = weight_at (weights, position);
      total += weight;
      for (int c = 0; c < channels; c++)
        {
          sums[c] += weight * values[c];
          squares[c] += weight * values[c] * values[c];
        }
    }
  for (int c = 0; c < channels; c++)
    {
      mean[c] = sums[c] / total;
      deviation[c] = sqrt (MAX (0, squares[c] / total - sums[c] / total * sums[c] / total));
    }
  return total;
}

/* Only the upper triangle is filled. */
static float *
covariance_new (Job *job, const Tensor *features, const Tensor *weights, const float *mean,
                double total_weight)
{
  int channels = features->channels, step = sample_step (features);
  int samples = divide_up (tensor_positions (features), step), pieces = divide_up (samples, SAMPLES_A_PIECE);
  gsize square = (gsize) channels * channels, piece_size = (gsize) SAMPLES_A_PIECE * channels;
  SCOPED float *centred = job_alloc (job, job->threads * piece_size, sizeof (float));
  float *parts = job_alloc0 (job, pieces * square, sizeof (float));
  if (parts == NULL)
    return NULL;
  PARALLEL_FOR
  for (int piece = 0; piece < pieces; piece++)
    {
      float *rows = centred + omp_get_thread_num () * piece_size;
      int count = MIN (SAMPLES_A_PIECE, samples - piece * SAMPLES_A_PIECE);
      for (int i = 0; i < count; i++)
        {
          int position = (piece * SAMPLES_A_PIECE + i) * step;
          const float *values = tensor_at (features, position, 0);
          float scale = sqrtf (weight_at (weights, position) / total_weight);
          for (int c = 0; c < channels; c++)
            rows[i * channels + c] = (values[c] - mean[c]) * scale;
        }
      cblas_ssyrk (CblasRowMajor, CblasUpper, CblasTrans, channels, count, 1, rows, channels, 0,
                   parts + piece * square, channels);
    }
  for (int piece = 1; piece < pieces; piece++)
    cblas_saxpy ((int) square, 1, parts + piece * square, 1, parts, 1);
  return parts;
}

/* out = transpose (vectors) * diagonal (gains) * vectors */
static void
recompose (const float *vectors, const float *gains, int size, float *scratch, float *out)
{
  for (int i = 0; i < size * size; i++)
    scratch[i] = vectors[i] * gains[i / size];
  cblas_sgemm (CblasRowMajor, CblasTrans, CblasNoTrans, size, size, size, 1, vectors, size, scratch, size, 0,
               out, size);
}

Stats *
stats_new (Job *job, const Tensor *features, const Tensor *weights)
{
  SCOPED Stats *stats = job_alloc (job, 1, sizeof (Stats));
  if (stats == NULL)
    return NULL;
  int channels = stats->channels = features->channels;
  PROFILED ("statistics",
            (double) channels * channels * tensor_positions (features) / sample_step (features));
  double total_weight = measure_channels (features, weights, stats->mean, stats->deviation);
  SCOPED float *vectors = covariance_new (job, features, weights, stats->mean, total_weight);
  int whole_work[3 + 5 * MOST_CHANNELS], whole_work_size = G_N_ELEMENTS (whole_work), status;
  int work_size = 1 + 70 * channels + 2 * channels * channels;
  SCOPED float *work = job_alloc (job, work_size, sizeof (float));
  if (work == NULL)
    return NULL;

  float values[MOST_CHANNELS], shrinks[MOST_CHANNELS] = { 0 }, grows[MOST_CHANNELS] = { 0 };
  ssyevd_ ("V", "L", &channels, vectors, &channels, values, work, &work_size, whole_work, &whole_work_size,
           &status, 1, 1);
  for (int i = 0; i < channels && status == 0; i++)
    {
      grows[i] = sqrtf (MAX (values[i], 0));
      shrinks[i] =
          1
          / sqrt (MAX (values[i], 0)
                  + (weights == NULL ? TUNE (floor, 1e-5) : TUNE (sfloor, 1e-5)) * values[channels - 1]
                  + ABSOLUTE_FLOOR);
    }
  recompose (vectors, shrinks, channels, work, stats->shrink);
  recompose (vectors, grows, channels, work, stats->grow);
  return g_steal_pointer (&stats);
}

Tensor *
features_transform (Job *job, const Tensor *features, const float *before, const float *matrix,
                    const float *after)
{
  Tensor *out = tensor_new_like (job, features);
  if (out == NULL)
    return NULL;
  int channels = features->channels, positions = tensor_positions (features);
  PROFILED ("whitening and colouring", 2.0 * positions * channels * channels);
  float bias[MOST_CHANNELS] = { 0 };
  if (after != NULL)
    memcpy (bias, after, channels * sizeof (float));
  if (before != NULL)
    cblas_sgemv (CblasRowMajor, CblasTrans, channels, channels, -1, matrix, channels, before, 1, 1, bias, 1);
  PARALLEL_FOR
  for (int first = 0; first < positions; first += POSITIONS_A_PIECE)
    {
      int count = MIN (POSITIONS_A_PIECE, positions - first);
      for (int i = 0; i < count; i++)
        memcpy (tensor_at (out, first + i, 0), bias, channels * sizeof (float));
      cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, count, channels, channels, 1,
                   tensor_at (features, first, 0), channels, matrix, channels, 1, tensor_at (out, first, 0),
                   channels);
    }
  return out;
}

Tensor *
stats_whiten (Job *job, const Stats *own, const Tensor *features)
{
  return job_stopped (job) ? NULL : features_transform (job, features, own->mean, own->shrink, NULL);
}

Tensor *
stats_colour (Job *job, const Stats *wanted, const Tensor *white)
{
  return job_stopped (job) ? NULL : features_transform (job, white, NULL, wanted->grow, wanted->mean);
}

Tensor *
stats_impose (Job *job, const Stats *wanted, const Tensor *features)
{
  SCOPED Stats *own = stats_new (job, features, NULL);
  SCOPED float *matrix = job_alloc (job, 1, sizeof own->shrink);
  if (matrix == NULL)
    return NULL;
  int size = own->channels;
  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, size, size, size, 1, own->shrink, size,
               wanted->grow, size, 0, matrix, size);
  return features_transform (job, features, own->mean, matrix, wanted->mean);
}

void
stats_impose_channels (Job *job, const Stats *wanted, Tensor *features)
{
  if (job_stopped (job))
    return;
  int channels = features->channels;
  PROFILED ("whitening and colouring", 2.0 * tensor_positions (features) * channels);
  float mean[MOST_CHANNELS], gains[MOST_CHANNELS], shifts[MOST_CHANNELS];
  measure_channels (features, NULL, mean, gains);
  for (int c = 0; c < channels; c++)
    {
      gains[c] = wanted->deviation[c] / sqrt (gains[c] * gains[c] + ABSOLUTE_FLOOR);
      shifts[c] = wanted->mean[c] - mean[c] * gains[c];
    }
  PARALLEL_FOR
  for (int y = 0; y < features->height; y++)
    for (int x = 0; x < features->width; x++)
      {
        float *values = tensor_at (features, x, y);
        for (int c = 0; c < channels; c++)
          values[c] = values[c] * gains[c] + shifts[c];
      }
}

void
orthonormalise (float *rows, int count, int length)
{
  for (float *row = rows; row < rows + (gsize) count * length; row += length)
    {
      float before = cblas_snrm2 (length, row, 1);
      for (const float *earlier = rows; earlier < row; earlier += length)
        cblas_saxpy (length, -cblas_sdot (length, row, 1, earlier, 1), earlier, 1, row, 1);
      float after = cblas_snrm2 (length, row, 1);
      cblas_sscal (length, after > 1e-5f * before + 1e-12f ? 1 / after : 0, row, 1);
    }
}
