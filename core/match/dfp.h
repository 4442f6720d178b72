/* Deep feature perturbation (Wang et al., 2020). */
#pragma once

#include "base/random.h"
#include "base/tensor.h"

/* Multiplies a whitened map by lambda * Z + (1 - lambda) * I, for a random orthogonal Z. It replaces the map.
 */
void dfp_perturb (Job *job, Tensor **white, double lambda, const Draws *draws);
