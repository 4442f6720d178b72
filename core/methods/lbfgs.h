/* Limited-memory BFGS with a backtracking line search, over a picture's pixels. */
#pragma once

#include "base/tensor.h"

/* Returns the loss at x, and a new tensor with its gradient. It must stay one function during a call of
 * lbfgs_minimise(), or the line search and the curvature pairs would compare unlike things. */
typedef double (*Objective) (Job *job, const Tensor *x, Tensor **gradient, gpointer data);

/* Multiplies a change of x, in place, by a first guess at the inverse Hessian, at any scale. */
typedef void (*Preconditioner) (Job *job, Tensor *change);

/* Moves x downhill, in place, by at most so many evaluations. Returns the loss there. */
double lbfgs_minimise (Job *job, Tensor *x, Objective objective, gpointer data, Preconditioner precondition,
                       int evaluations);
