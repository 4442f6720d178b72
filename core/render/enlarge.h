/* Takes a painting from the working size to the content's, by octaves and in tiles. Each tile makes those of
 * the octave below that it needs. Tiles lie on a fixed grid, so a pixel does not depend on what is asked for.
 */
#pragma once

#include "octave.h"

#define MOST_OCTAVES 12
#define TILE 768 /* pixels a side, after doubling */

typedef struct
{
  const Tensor *painting;
  int width, height; /* of the full picture */
  int octave_count;
  Octave *octaves[MOST_OCTAVES]; /* held; the last reaches the full size, and each before it half the next */
  Tensor **tiles[MOST_OCTAVES];  /* by halvings, then [row][column]; NULL until needed, and after */
} Enlargement;

/* The caller fills in the octaves. There are none if the painting only has to be resampled. */
Enlargement enlargement_new (const Tensor *painting, int width, int height);
void enlargement_clear (Enlargement *plan);

/* A rectangle of the full picture that lies within one tile. Going row by row keeps the memory low. */
Tensor *enlarge (Job *job, Enlargement *plan, MotleyRect rect);
