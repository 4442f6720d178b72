/* Whitening and colouring: linear maps that take the statistics off one feature map, and put on another's. */
#pragma once

#include "stats.h"

/* Whitening (ZCA) adds `damping` times the largest eigenvalue to each. This much only tames rounding noise.
 */
#define UNDAMPED 1e-5

Tensor *stats_whiten (Job *job, const Stats *own, const Tensor *features, double damping);
Tensor *stats_colour (Job *job, const Stats *wanted, const Tensor *white);
/* Whitening, then colouring (WCT), in place. */
void stats_impose (Job *job, const Stats *wanted, Tensor *features, double damping);

/* (features - before) * matrix + after. Either vector may be NULL. */
Tensor *features_transform (Job *job, const Tensor *features, const float *before, const float *matrix,
                            const float *after);

/* The step of stats_impose() for one who goes over the map anyway. One block. */
typedef struct Transfer Transfer;
Transfer *transfer_new (Job *job, const Stats *own, const Stats *wanted, double damping);
/* `out` may be `in`. */
void transfer_apply (const Kernels *kernels, const Transfer *transfer, const float *in, int positions,
                     float *out);
