/* Enlarges maps of cells to pixels by joint bilateral upsampling, so that a change from cell to cell falls on
 * the picture's own edge. A smooth enlargement would leave steps or a halo along an outline. */
#pragma once

#include "subjects.h"

/* For each pixel, its shares of the four cells round it: upper left, upper right, lower left and lower right.
 * `colours` is the picture's cells. */
Tensor *edges_find (Job *job, const Tensor *picture, const Tensor *colours);

/* Pixels that lie between the same four cells. */
typedef struct
{
  int first, end;        /* columns */
  const float *cells[4]; /* in the order of the shares */
} EdgeRun;

/* The run of a row of pixels that ends half way into a column of the cells. That column may be one past the
 * last. */
static inline EdgeRun
edge_run (const Tensor *cells, int column, int y)
{
  int below = (y + SUBJECT_CELL / 2) / SUBJECT_CELL, middle = SUBJECT_CELL * column;
  return (EdgeRun){ MAX (0, middle - SUBJECT_CELL / 2),
                    MIN (SUBJECT_CELL * cells->width, middle + SUBJECT_CELL / 2),
                    { tensor_near (cells, column - 1, below - 1), tensor_near (cells, column, below - 1),
                      tensor_near (cells, column - 1, below), tensor_near (cells, column, below) } };
}

/* picture += cells, enlarged */
void edges_add (Job *job, const Tensor *edges, const Tensor *cells, Tensor *picture);
/* The same for a map of one channel, into a new one. */
Tensor *edges_enlarge (Job *job, const Tensor *edges, const Tensor *cells);
