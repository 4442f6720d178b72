/* A random walk over a picture's tokens, from like to like. It stays within one kind of thing. */
#pragma once

#include "network/vision.h"

/* One block of [tokens][tokens]: the chance of each step. */
float *walk_new (Job *job, const Tensor *meanings);

/* Each token's values become the mean of those where its walks end. In place. */
void walk_spread (Job *job, const float *walk, Tensor *values);

/* One channel for each token: 1 on the figure, which is what the picture is of, and 0 on the ground, from
 * which a walk soon ends at the border. A picture that wraps is all ground. */
Tensor *walk_find_figure (Job *job, const float *walk, const Tensor *meanings);
