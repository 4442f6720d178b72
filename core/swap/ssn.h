/* Shifted style normalization: Eq. 1 of Wang et al., "DivSwapper". */
#pragma once

#include "matches.h"

/* 1 / (norm + sigma) for each style patch, where sigma is uniform in (0, range * mean norm]. Patches with a
 * negative norm get 0. */
Tensor *ssn_factors (Job *job, const Tensor *norms, double range, int seed);
