/* A feature map's mean and covariance. transfer.h takes them off one map and puts them on another. */
#pragma once

#include "base/tensor.h"

#define STATS_SAMPLES 8192        /* of a large map */
#define STATS_LEAST_VARIANCE 1e-5 /* keeps flat pictures from being blown up */

/* One block. The matrices are [channels][channels]. */
typedef struct
{
  int channels;
  float mean[MOST_CHANNELS], deviation[MOST_CHANNELS];
  float variances[MOST_CHANNELS];                  /* the covariance's eigenvalues, rising */
  float directions[MOST_CHANNELS * MOST_CHANNELS]; /* its eigenvectors, as rows */
} Stats;

/* The weights, one channel, may be NULL. */
Stats *stats_new (Job *job, const Tensor *features, const Tensor *weights);
/* The same with no weights, from about so many samples. */
Stats *stats_estimate (Job *job, const Tensor *features, int samples);

/* The map that would give each channel of the features the wanted mean and deviation (AdaIN). */
ChannelMap stats_channel_map (Job *job, const Stats *wanted, const Tensor *features);

/* Given a covariance's upper triangle in place of the directions, it fills in those and the variances. */
void stats_decompose (Job *job, Stats *stats);
/* The step between about so many samples of a map. It is odd, and prime to the width, so that they fall on
 * every column and on no grid. */
int stats_sample_step (const Tensor *features, int samples);

/* Gram-Schmidt on the rows of a matrix. A row that the earlier ones already span becomes 0. */
void orthonormalise (float *rows, int count, int length);
