/* The patch swap, and the ways to make it differ from seed to seed. After Wang et al., "DivSwapper". */
#pragma once

#include "base/random.h"
#include "search.h"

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

Matches *diverse_match (Job *job, Search search, const Diversity *diversity);
/* The patches may have the features of the level below, which makes a map of twice the matches' size. */
Tensor *diverse_paste (Job *job, const Matches *matches, Patches style, const Diversity *diversity);

/* Deep feature perturbation (Wang et al., 2020): multiplies a whitened map by lambda * Z + (1 - lambda) * I,
 * for a random orthogonal Z. It replaces the map. */
void dfp_perturb (Job *job, Tensor **white, double lambda, const Draws *draws);
