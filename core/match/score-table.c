#include "score-table.h"

#include <string.h>

#include "diagonals.h"

#define MOST_SCORES 24e6

typedef struct
{
  const Kernels *kernels;
  ScoreTable *table;
  const Tensor *norms;
} Filling;

static void
keep_row (const RowScores *row, gpointer data)
{
  const Filling *filling = data;
  int columns = filling->table->columns;
  float *ceilings = score_table_ceilings (filling->table, row->y);
  for (int u = 0; u < row->patch_count; u++)
    {
      const float *terms[LARGEST_PATCH];
      for (int t = 0; t < row->term_count; t++)
        terms[t] = row->terms[t] + u * row->stride;
      float *scores = score_table_row (filling->table, row->y, row->first_patch + u);
      float norm = filling->norms->values[row->first_patch + u], inverse = norm > 0 ? 1 / norm : 0;
      filling->kernels->sum (terms, row->term_count, scores, columns);
      for (int x = 0; x < columns; x++)
        ceilings[x] = MAX (ceilings[x], scores[x] * inverse);
    }
}

ScoreTable *
score_table_new (Job *job, const Tensor *query, const Tensor *style, const Tensor *norms, int size)
{
  if (job_stopped (job))
    return NULL;
  ScoreTable shape = { round_up (query->width, PANEL), tensor_positions (style) };
  gsize count = (gsize) query->height * (1 + shape.patches) * shape.columns;
  SCOPED ScoreTable *table =
      count <= MOST_SCORES ? job_alloc (job, 1, sizeof shape + sizeof (float) * count) : NULL;
  if (table == NULL)
    return NULL;
  *table = shape;
  for (int y = 0; y < query->height; y++)
    memset (score_table_ceilings (table, y), 0, sizeof (float) * table->columns);
  diagonals_walk (job, query, style, size, 0, style->height, keep_row,
                  &(Filling){ job->kernels, table, norms });
  return job_stopped (job) ? NULL : g_steal_pointer (&table);
}
