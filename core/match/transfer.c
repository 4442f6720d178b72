#include "transfer.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#define VALUES_A_PIECE 6144
#define VALUES_AT_ONCE (PRODUCT_ROWS * MOST_CHANNELS) /* in transfer_apply() */

struct Transfer
{
  int channels;
  _Alignas(BLOCK_ALIGNMENT) float biases[VALUES_A_PIECE]; /* for each position of a piece */
  float matrix[MOST_CHANNELS * MOST_CHANNELS];
  float panels[]; /* the same, for product() */
};

/* The covariance to the power 1/2, or with damping above 0 to the power -1/2. */
static float *
covariance_root (Job *job, const Stats *stats, double damping)
{
  if (job_stopped (job))
    return NULL;
  int size = stats->channels;
  SCOPED float *scaled = job_alloc (job, 1, sizeof (float) * size * size);
  float *root = job_alloc (job, 1, sizeof (float) * size * size);
  if (root == NULL)
    return NULL;
  for (int row = 0; row < size; row++)
    {
      double variance = MAX (stats->variances[row], 0);
      float gain = damping > 0
                       ? 1 / sqrt (variance + damping * stats->variances[size - 1] + STATS_LEAST_VARIANCE)
                       : sqrt (variance);
      for (int i = row * size; i < (row + 1) * size; i++)
        scaled[i] = stats->directions[i] * gain;
    }
  cblas_sgemm (CblasRowMajor, CblasTrans, CblasNoTrans, size, size, size, 1, stats->directions, size, scaled,
               size, 0, root, size);
  return root;
}

static Transfer *
transfer_of_matrix (Job *job, int channels, const float *before, const float *matrix, const float *after)
{
  Transfer *transfer = job_alloc (job, 1, sizeof (Transfer) + sizeof (float) * channels * channels);
  if (transfer == NULL)
    return NULL;
  transfer->channels = channels;
  memcpy (transfer->matrix, matrix, sizeof (float) * channels * channels);
  memset (transfer->biases, 0, sizeof (float) * channels);
  if (after != NULL)
    memcpy (transfer->biases, after, channels * sizeof (float));
  if (before != NULL)
    cblas_sgemv (CblasRowMajor, CblasTrans, channels, channels, -1, matrix, channels, before, 1, 1,
                 transfer->biases, 1);
  for (int i = channels; i < VALUES_A_PIECE; i++)
    transfer->biases[i] = transfer->biases[i - channels];
  for (gsize first = 0; first < (gsize) channels; first += PANEL)
    for (gsize row = 0; row < (gsize) channels; row++)
      memcpy (transfer->panels + first * channels + row * PANEL, matrix + row * channels + first,
              sizeof (float[PANEL]));
  return transfer;
}

Transfer *
transfer_new (Job *job, const Stats *own, const Stats *wanted, double damping)
{
  SCOPED float *shrink = covariance_root (job, own, damping);
  SCOPED float *grow = covariance_root (job, wanted, 0);
  SCOPED float *matrix = job_alloc (job, 1, sizeof own->directions);
  if (matrix == NULL)
    return NULL;
  int size = own->channels;
  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, size, size, size, 1, shrink, size, grow, size, 0,
               matrix, size);
  return transfer_of_matrix (job, size, own->mean, matrix, wanted->mean);
}

void
transfer_apply (const Kernels *kernels, const Transfer *transfer, const float *in, int positions, float *out)
{
  gsize channels = transfer->channels;
  int piece = VALUES_AT_ONCE / transfer->channels / PRODUCT_ROWS * PRODUCT_ROWS;
  _Alignas(BLOCK_ALIGNMENT) float products[VALUES_AT_ONCE], padded[VALUES_AT_ONCE];
  for (int first = 0; first < positions; first += piece)
    {
      int count = MIN (piece, positions - first), rows = round_up (count, PRODUCT_ROWS);
      const float *own = in + first * channels;
      if (rows > count)
        own = memcpy (memset (padded, 0, sizeof padded), own, sizeof (float) * count * channels);
      kernels->product (own, transfer->panels, products, rows, transfer->channels, transfer->channels);
      kernels->sum ((const float *[]){ products, transfer->biases }, 2, out + first * channels,
                    count * channels);
    }
}

/* `out` may be the features themselves. CNNMRF magnifies rounding, so its stored recipes need this to stay
 * with OpenBLAS's. */
static void
transfer_map (Job *job, const Transfer *transfer, const Tensor *features, Tensor *out)
{
  if (job_stopped (job))
    return;
  int channels = features->channels, positions = tensor_positions (features),
      piece = VALUES_A_PIECE / channels;
  TIMED ("whitening and colouring", 2.0 * positions * channels * channels);
  PARALLEL_FOR
  for (int start = 0; start < positions; start += 8 * piece)
    for (int first = start; first < MIN (start + 8 * piece, positions); first += piece)
      {
        _Alignas(BLOCK_ALIGNMENT) float products[VALUES_A_PIECE];
        int count = MIN (piece, positions - first);
        cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, count, channels, channels, 1,
                     tensor_at (features, first, 0), channels, transfer->matrix, channels, 0, products,
                     channels);
        job->kernels->sum ((const float *[]){ products, transfer->biases }, 2, tensor_at (out, first, 0),
                           (gsize) count * channels);
      }
}

Tensor *
features_transform (Job *job, const Tensor *features, const float *before, const float *matrix,
                    const float *after)
{
  Tensor *out = tensor_new_like (job, features);
  SCOPED Transfer *transfer =
      out != NULL ? transfer_of_matrix (job, out->channels, before, matrix, after) : NULL;
  transfer_map (job, transfer, features, out);
  return out;
}

Tensor *
stats_whiten (Job *job, const Stats *own, const Tensor *features, double damping)
{
  SCOPED float *shrink = covariance_root (job, own, damping);
  return shrink != NULL ? features_transform (job, features, own->mean, shrink, NULL) : NULL;
}

Tensor *
stats_colour (Job *job, const Stats *wanted, const Tensor *white)
{
  SCOPED float *grow = covariance_root (job, wanted, 0);
  return grow != NULL ? features_transform (job, white, NULL, grow, wanted->mean) : NULL;
}

void
stats_impose (Job *job, const Stats *wanted, Tensor *features, double damping)
{
  SCOPED Stats *own = stats_new (job, features, NULL);
  SCOPED Transfer *transfer = transfer_new (job, own, wanted, damping);
  transfer_map (job, transfer, features, features);
}
