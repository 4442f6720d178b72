/* Limited-memory BFGS with a backtracking line search, over a tensor's values. */
#pragma once

#include "network/tensor.h"

/* Returns the loss at x, and a new tensor with its gradient. It must stay one function during a call of
 * lbfgs_minimise(), or the line search and the curvature pairs would compare unlike things. */
typedef double (*Objective) (Job *job, const Tensor *x, Tensor **gradient, gpointer data);

/* Moves x downhill, in place, by at most so many evaluations. Returns the loss there. */
double lbfgs_minimise (Job *job, Tensor *x, Objective objective, gpointer data, int evaluations);
