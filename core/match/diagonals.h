/* The dot product of every query patch with every style patch, worked out in bytes. */
#pragma once

#include "matches.h"

/* One query row against one style row. The score of patch first_patch + u at x is the sum of
 * terms[t][u * stride + x], added in order. */
typedef struct
{
  const float *const *terms;
  int term_count;
  size_t stride; /* at least the query's width rounded up to PANEL */
  int y, first_patch, patch_count;
} RowScores;

/* Runs on any thread and in any order, but one at a time for a query row. */
typedef void (*RowScoresFunc) (const RowScores *scores, gpointer data);

/* Scores the patches centred on the style's rows from `top` to before `bottom`. */
void diagonals_walk (Job *job, const Tensor *query, const Tensor *style, int size, int top, int bottom,
                     RowScoresFunc take, gpointer data);
