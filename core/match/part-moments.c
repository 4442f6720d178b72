#include "part-moments.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#define SAMPLES_A_PIECE 256
#define LEAST_WEIGHT 1e-9f /* lets a style with no usable cell count whole */

/* Each part's are weighted sums over its samples, measured from the origin, which keeps their precision when
 * the map is nearly flat. */
struct PartMoments
{
  int channels, part_count;
  float origin[MOST_CHANNELS], weights[MOST_CHANNELS];
  float sums[]; /* [part][1 + channels][channels]: of the values, then the upper triangle of their products */
};

static gsize
size_of_part (int channels)
{
  return (gsize) (1 + channels) * channels;
}

/* `rows` is scratch for a piece. */
static void
measure_part (const Tensor *features, const Tensor *weights, const Parts *parts, int part, float *rows,
              PartMoments *moments)
{
  int channels = features->channels, step = stats_sample_step (features, STATS_SAMPLES), count = 0;
  float *sums = moments->sums + part * size_of_part (channels);
  for (int i = 0; i < tensor_positions (features); i += step)
    {
      if (parts->labels[i] == part)
        {
          const float *values = tensor_at (features, i, 0);
          float weight = weights->values[i] + LEAST_WEIGHT, root = sqrtf (weight),
                *row = rows + (gsize) count++ * channels;
          moments->weights[part] += weight;
          for (int c = 0; c < channels; c++)
            {
              row[c] = (values[c] - moments->origin[c]) * root;
              sums[c] += row[c] * root;
            }
        }
      if (count == SAMPLES_A_PIECE || (count > 0 && i + step >= tensor_positions (features)))
        {
          cblas_ssyrk (CblasRowMajor, CblasUpper, CblasTrans, channels, count, 1, rows, channels, 1,
                       sums + channels, channels);
          count = 0;
        }
    }
}

PartMoments *
part_moments_new (Job *job, const Tensor *features, const Tensor *weights, const Parts *parts)
{
  if (job_stopped (job))
    return NULL;
  int channels = features->channels;
  TIMED ("statistics", (double) channels * channels * tensor_positions (features)
                           / stats_sample_step (features, STATS_SAMPLES));
  gsize piece_size = (gsize) SAMPLES_A_PIECE * channels;
  SCOPED float *rows = job_alloc (job, job->threads * piece_size, sizeof (float));
  PartMoments *moments =
      job_alloc0 (job, 1, sizeof (PartMoments) + sizeof (float) * parts->count * size_of_part (channels));
  if (moments == NULL)
    return NULL;
  moments->channels = channels;
  moments->part_count = parts->count;
  memcpy (moments->origin, tensor_at (features, features->width / 2, features->height / 2),
          sizeof (float) * channels);
  PARALLEL_FOR
  for (int part = 0; part < parts->count; part++)
    measure_part (features, weights, parts, part, rows + omp_get_thread_num () * piece_size, moments);
  return moments;
}

Stats *
part_moments_weigh (Job *job, const PartMoments *moments, const float *gains)
{
  Stats *stats = job_alloc (job, 1, sizeof (Stats));
  if (stats == NULL)
    return NULL;
  gsize channels = stats->channels = moments->channels;
  const float *sums[MOST_CHANNELS], *products[MOST_CHANNELS];
  float shares[MOST_CHANNELS], shifts[MOST_CHANNELS], total = 0;
  for (int part = 0; part < moments->part_count; part++)
    total += (gains[part] + LEAST_WEIGHT) * moments->weights[part];
  for (int part = 0; part < moments->part_count; part++)
    {
      sums[part] = moments->sums + part * size_of_part (moments->channels);
      products[part] = sums[part] + channels;
      shares[part] = (gains[part] + LEAST_WEIGHT) / total;
    }
  job->kernels->weighted_sum (sums, shares, moments->part_count, shifts, channels);
  job->kernels->weighted_sum (products, shares, moments->part_count, stats->directions, channels * channels);
  for (gsize c = 0; c < channels; c++)
    {
      for (gsize k = c; k < channels; k++)
        stats->directions[c * channels + k] -= shifts[c] * shifts[k];
      stats->mean[c] = moments->origin[c] + shifts[c];
      stats->deviation[c] = sqrtf (MAX (0, stats->directions[c * channels + c]));
    }
  return stats;
}
