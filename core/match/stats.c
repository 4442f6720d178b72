#include "stats.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#define VALUES_FOR_CHANNELS 131072 /* means and deviations alone need fewer */
#define SAMPLES_A_PIECE 512
#define CHANNEL_PIECES 16

/* LAPACK, which OpenBLAS ships without a header. */
extern void ssyevd_ (const char *job, const char *triangle, const int *size, float *matrix, const int *stride,
                     float *values, float *work, const int *work_size, int *whole_work,
                     const int *whole_work_size, int *status, size_t job_length, size_t triangle_length);

int
stats_sample_step (const Tensor *features, int samples)
{
  int step = tensor_positions (features) / samples | 1;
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
measure_channels (Job *job, const Tensor *features, const Tensor *weights, int step, float *mean,
                  float *deviation)
{
  int channels = features->channels, samples = divide_up (tensor_positions (features), step);
  /* Sums of differences from one sample keep their precision when the map is nearly flat. */
  const float *origin = tensor_at (features, features->width / 2, features->height / 2);
  float totals[CHANNEL_PIECES], sums[CHANNEL_PIECES][2][MOST_CHANNELS];
  PARALLEL_FOR
  for (int piece = 0; piece < CHANNEL_PIECES; piece++)
    {
      float total = 0, own[2][MOST_CHANNELS] = { 0 };
      for (int i = samples * piece / CHANNEL_PIECES; i < samples * (piece + 1) / CHANNEL_PIECES; i++)
        {
          const float *values = tensor_at (features, i * step, 0);
          float weight = weight_at (weights, i * step);
          __builtin_prefetch (values + (gsize) 8 * step * channels);
          total += weight;
          for (int c = 0; c < channels; c++)
            {
              float gap = values[c] - origin[c];
              own[0][c] += weight * gap;
              own[1][c] += weight * gap * gap;
            }
        }
      totals[piece] = total;
      memcpy (sums[piece], own, sizeof own);
    }
  double total = 0;
  for (int piece = 0; piece < CHANNEL_PIECES; piece++)
    total += totals[piece];
  for (int c = 0; c < channels; c++)
    {
      double shift = 0, square = 0;
      for (int piece = 0; piece < CHANNEL_PIECES; piece++)
        {
          shift += sums[piece][0][c] / total;
          square += sums[piece][1][c] / total;
        }
      mean[c] = origin[c] + shift;
      deviation[c] = sqrt (MAX (0, square - shift * shift));
    }
  return total;
}

/* Only the upper triangle is filled. */
static float *
covariance_new (Job *job, const Tensor *features, const Tensor *weights, int step, const float *mean,
                double total_weight)
{
  int channels = features->channels;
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

void
stats_decompose (Job *job, Stats *stats)
{
  if (job_stopped (job))
    return;
  int channels = stats->channels, whole_work[3 + 5 * MOST_CHANNELS],
      whole_work_size = G_N_ELEMENTS (whole_work), work_size = 1 + 70 * channels + 2 * channels * channels,
      status;
  TIMED ("eigenvectors", 4.0 * channels * channels * channels);
  SCOPED float *work = job_alloc (job, work_size, sizeof (float));
  if (work == NULL)
    return;
  ssyevd_ ("V", "L", &channels, stats->directions, &channels, stats->variances, work, &work_size, whole_work,
           &whole_work_size, &status, 1, 1);
  /* It fails only on values that are not finite. Such a map is then taken as flat. */
  if (status != 0)
    memset (stats->variances, 0, sizeof stats->variances);
}

static Stats *
measure (Job *job, const Tensor *features, const Tensor *weights, int samples)
{
  SCOPED Stats *stats = job_alloc (job, 1, sizeof (Stats));
  if (stats == NULL)
    return NULL;
  int channels = stats->channels = features->channels, step = stats_sample_step (features, samples);
  TIMED ("statistics", (double) channels * channels * tensor_positions (features) / step);
  double total_weight = measure_channels (job, features, weights, step, stats->mean, stats->deviation);
  SCOPED float *covariance = covariance_new (job, features, weights, step, stats->mean, total_weight);
  if (covariance != NULL)
    memcpy (stats->directions, covariance, sizeof (float) * channels * channels);
  stats_decompose (job, stats);
  return job_stopped (job) ? NULL : g_steal_pointer (&stats);
}

Stats *
stats_new (Job *job, const Tensor *features, const Tensor *weights)
{
  return measure (job, features, weights, STATS_SAMPLES);
}

Stats *
stats_estimate (Job *job, const Tensor *features, int samples)
{
  return measure (job, features, NULL, samples);
}

ChannelMap
stats_channel_map (Job *job, const Stats *wanted, const Tensor *features)
{
  ChannelMap map = same_channels;
  if (job_stopped (job))
    return map;
  TIMED ("statistics", 0);
  float mean[MOST_CHANNELS], deviation[MOST_CHANNELS];
  measure_channels (job, features, NULL,
                    stats_sample_step (features, VALUES_FOR_CHANNELS / features->channels), mean, deviation);
  for (int c = 0; c < features->channels; c++)
    {
      map.gains[c] = wanted->deviation[c] / sqrt (deviation[c] * deviation[c] + STATS_LEAST_VARIANCE);
      map.shifts[c] = wanted->mean[c] - mean[c] * map.gains[c];
    }
  return map;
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
