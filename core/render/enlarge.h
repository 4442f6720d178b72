/* Takes a painting from the working size to the content's, by octaves and in tiles. Each tile makes those of
 * the octave below that it needs. Tiles lie on a fixed grid, so a pixel does not depend on what is asked for.
 */
#pragma once

#include "methods/method.h"
#include "octave.h"

#define MOST_OCTAVES 12
#define TILE 768 /* pixels a side, after doubling */

/* A tile that waits for the next octave, in 16 bits. A print holds a dozen or more. */
typedef struct PackedTile PackedTile;

typedef struct
{
  Octaves *octaves;
  const Tensor *painting;   /* the strokes, if they are kept apart */
  const Painted *painted;   /* its parts and its matches say where the detail comes from */
  int width, height;        /* of the full picture */
  int octave_count;         /* 0 if the painting only has to be resampled */
  int plain_count;          /* of the last of those, which only resample */
  int tile_count;           /* of the tiles below that are not NULL */
  const AtlasPlan *working; /* NULL, or the atlas that the matches are of, if the octaves keep them */
  /* These two are by the number of halvings of the full size. */
  StyleLayout *layouts;
  PackedTile **tiles[MOST_OCTAVES]; /* [row][column]; NULL until needed, and after */
} Enlargement;

int enlargement_count_octaves (const Tensor *painting, int width, int height);

/* The layout is the one that the painting was made with. The last few doublings may be plain ones. */
Enlargement enlargement_new (Octaves *octaves, const StyleLayout *layout, const Painted *painted, int width,
                             int height, int plain_count);
void enlargement_clear (Enlargement *plan);
/* Frees all the tiles kept if there are more than `most`, and returns how many are left. */
int enlargement_limit_tiles (Enlargement *plan, int most);

/* A rectangle of the full picture that lies within one tile. Going row by row keeps the memory low. */
Tensor *enlarge (Job *job, Enlargement *plan, MotleyRect rect);
