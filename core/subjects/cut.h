/* Cuts one picture into parts, by meaning and colour. */
#pragma once

#include "matte.h"

/* Each member is one block. The maps have one position for each cell. */
typedef struct
{
  Tensor *colours;  /* the cells' means, with their weights */
  Tensor *contrast; /* channel 0 is that within a cell, and channel 1 that between it and its neighbours */
  Tensor *links;    /* for flow() */
  Tensor *marks;    /* as Sight.marks, but snapped to the picture's edges */
  Tensor *things;   /* as Sight.things, likewise */
  Tensor *matte;    /* from matte_new() */
  Tensor *map;      /* one channel a part, adding up to 1; the last is the skin */
  Tensor *meanings; /* one position a part */
  Pixel kinds[MOST_PARTS]; /* the mean of the matte on each part but the skin */
} Cut;

/* Channel 3 of the picture weighs its pixels, and its sides are whole cells. There are at most `part_count`
 * parts besides the skin. `colour_weight` is how much colour counts beside meaning. */
Cut cut_picture (Job *job, const Vision *vision, const Tensor *picture, int token_count, int part_count,
                 float colour_weight);
void cut_clear (Cut *cut);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Cut, cut_clear)

/* Gives a part the meaning of the cut's part of that number. */
void subject_take_meaning (Subject *part, const Vision *vision, const Cut *cut, int number);
/* Adds so much of a cell to a part's area, colours and busyness. */
void subject_add_cell (Subject *part, const Tensor *picture, const Cut *cut, int x, int y, float weight);
/* Turns those sums into what a Subject holds, and returns the palette of all the parts together. */
Palette subjects_normalise (Subject *parts, int count);
