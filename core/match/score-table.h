/* All the scores of one query, which do not depend on the seed. With them a search looks only at the few
 * patches that drew a small sigma, and finds the same matches. */
#pragma once

#include "matches.h"

/* One block. */
typedef struct
{
  int columns, patches;
  _Alignas(BLOCK_ALIGNMENT) float values[]; /* [query row][1 + patches][columns]: the ceilings come first */
} ScoreTable;

/* NULL, with no failure, if it would take too much memory. */
ScoreTable *score_table_new (Job *job, const Tensor *query, const Tensor *style, const Tensor *norms,
                             int size);

static inline float *
score_table_row (const ScoreTable *table, int y, int patch)
{
  return (float *) table->values + ((gsize) y * (1 + table->patches) + 1 + patch) * table->columns;
}

/* Along a query row, the highest score over the patch's length, and at least 0. */
static inline float *
score_table_ceilings (const ScoreTable *table, int y)
{
  return score_table_row (table, y, -1);
}
