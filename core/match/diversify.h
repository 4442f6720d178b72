/* The patch swap, and the ways to make it differ from seed to seed. After Wang et al., "DivSwapper". */
#pragma once

#include "base/random.h"
#include "exact.h"

typedef struct
{
  MotleyDiversifier kind;
  double range;  /* of SSN's sigma, in mean patch norms */
  double amount; /* of any other kind: 1 at the method's default diversity */
  Draws draws;
} Diversity;

/* Shifted style normalization, Eq. 1: 1 / (norm + sigma) for each style patch, where sigma is uniform in
 * (0, range * mean norm]. Patches with a negative norm get 0. */
Tensor *ssn_factors (Job *job, const Tensor *norms, const Diversity *diversity);

Matches *diverse_match (Job *job, const Tensor *query, Patches style, const Diversity *diversity);
Tensor *diverse_paste (Job *job, const Matches *matches, Patches style, const Diversity *diversity);
