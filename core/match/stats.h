/* A feature map's mean and covariance, and the transforms that take them off one map and put them on another.
 */
#pragma once

#include "base/tensor.h"

/* One block. The matrices are [channels][channels]. */
typedef struct
{
  int channels;
  float mean[MOST_CHANNELS], deviation[MOST_CHANNELS];
  float variances[MOST_CHANNELS];                  /* the covariance's eigenvalues, rising */
  float directions[MOST_CHANNELS * MOST_CHANNELS]; /* its eigenvectors, as rows */
} Stats;

/* The weights, one channel, may be NULL. Large maps are sampled. */
Stats *stats_new (Job *job, const Tensor *features, const Tensor *weights);

/* Whitening (ZCA) adds `damping` times the largest eigenvalue to each. This much only tames rounding noise.
 */
#define UNDAMPED 1e-5

Tensor *stats_whiten (Job *job, const Stats *own, const Tensor *features, double damping);
Tensor *stats_colour (Job *job, const Stats *wanted, const Tensor *white);
/* Whitening, then colouring (WCT), in place. */
void stats_impose (Job *job, const Stats *wanted, Tensor *features, double damping);
/* The same for each channel alone (AdaIN): the map that would do it. */
ChannelMap stats_channel_map (Job *job, const Stats *wanted, const Tensor *features);

/* (features - before) * matrix + after. Either vector may be NULL. */
Tensor *features_transform (Job *job, const Tensor *features, const float *before, const float *matrix,
                            const float *after);

/* Gram-Schmidt on the rows of a matrix. A row that the earlier ones already span becomes 0. */
void orthonormalise (float *rows, int count, int length);
