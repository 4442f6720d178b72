/* The exact search: every query patch against every style patch. */
#pragma once

#include "matches.h"

/* One channel: the length of each style patch whose weight is above 0, and -1 for the rest. */
Tensor *exact_patch_norms (Job *job, const Tensor *style, const Tensor *patch_weights, int size);

/* For each query patch q, the first style patch s with the highest <q, s> * factors[s]. Patches whose
 * factor is 0 are left out. */
Matches *exact_match (Job *job, const Tensor *query, const Tensor *style, int size, const Tensor *factors);
