/* The exact search: every query patch against every style patch. */
#pragma once

#include "score-table.h"

/* The patches that a search runs over. */
typedef struct
{
  const Tensor *features, *norms;
  int size;
  const ScoreTable *scores; /* NULL, or those of the query */
} Patches;

/* One channel: the length of each style patch whose weight is above 0, and -1 for the rest. */
Tensor *exact_patch_norms (Job *job, const Tensor *style, const Tensor *patch_weights, int size);

#define MOST_RANKS 256

/* For each query patch q, the first style patch s with the highest <q, s> * factors[s]. Patches whose
 * factor is 0 are left out. With ranks, each position gets the patch that many places behind its best. */
Matches *exact_match (Job *job, const Tensor *query, Patches style, const Tensor *factors, const int *ranks);
