#include "edges.h"

#define EDGE_STEP 0.1f /* the difference in colour that leaves a cell a quarter of its share */

Tensor *
edges_find (Job *job, const Tensor *picture, const Tensor *colours)
{
  Tensor *edges = tensor_new_like (job, picture);
  if (edges == NULL)
    return NULL;

  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    for (int column = 0; column <= colours->width; column++)
      {
        EdgeRun run = edge_run (colours, column, y);
        float down = ((y + SUBJECT_CELL / 2) % SUBJECT_CELL + 0.5f) / SUBJECT_CELL;
        Pixel around[4], channels[3];
        for (int i = 0; i < 4; i++)
          around[i] = *(const Pixel *) run.cells[i];
        for (int c = 0; c < 3; c++)
          channels[c] = row_channel (around, c);
        for (int x = run.first; x < run.end; x++)
          {
            float across = ((x + SUBJECT_CELL / 2) % SUBJECT_CELL + 0.5f) / SUBJECT_CELL;
            Pixel own = pixel_row (picture, y)[x], apart = { 0 };
            for (int c = 0; c < 3; c++)
              apart += (channels[c] - own[c]) * (channels[c] - own[c]);
            apart = 1 + apart * (1 / (EDGE_STEP * EDGE_STEP));
            Pixel shares = (Pixel){ 1 - across, across, 1 - across, across }
                           * (Pixel){ 1 - down, 1 - down, down, down } / (apart * apart);
            pixel_row (edges, y)[x] = shares / (shares[0] + shares[1] + shares[2] + shares[3]);
          }
      }
  return edges;
}

void
edges_add (Job *job, const Tensor *edges, const Tensor *cells, Tensor *picture)
{
  if (job_stopped (job))
    return;
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    {
      Pixel *row = pixel_row (picture, y), around[4];
      const Pixel *shares = pixel_row (edges, y);
      for (int column = 0; column <= cells->width; column++)
        {
          EdgeRun run = edge_run (cells, column, y);
          for (int i = 0; i < 4; i++)
            around[i] = *(const Pixel *) run.cells[i];
          for (int x = run.first; x < run.end; x++)
            row[x] += around[0] * shares[x][0] + around[1] * shares[x][1] + around[2] * shares[x][2]
                      + around[3] * shares[x][3];
        }
    }
}

Tensor *
edges_enlarge (Job *job, const Tensor *edges, const Tensor *cells)
{
  Tensor *out = job_stopped (job) ? NULL : tensor_new (job, edges->width, edges->height, 1, edges->wraps);
  if (out == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < out->height; y++)
    for (int column = 0; column <= cells->width; column++)
      {
        EdgeRun run = edge_run (cells, column, y);
        Pixel around = { *run.cells[0], *run.cells[1], *run.cells[2], *run.cells[3] };
        for (int x = run.first; x < run.end; x++)
          {
            Pixel terms = around * pixel_row (edges, y)[x];
            *tensor_at (out, x, y) = terms[0] + terms[1] + terms[2] + terms[3];
          }
      }
  return out;
}
