/* Takes a painting from the working size to the content's, by octaves and in tiles. */
#pragma once

#include "methods/octave.h"

#define MOST_OCTAVES 12

/* Receives the finished part of one tile. It may change the pixels. */
typedef void (*TileFunc) (Job *job, Tensor *pixels, MotleyRect rect, gpointer data);

typedef struct
{
  const Tensor *painting;
  int width, height; /* of the full picture */
  int octave_count;
  Octave *octaves[MOST_OCTAVES]; /* the last one reaches the full size; each before it, half the next */
} Enlargement;

/* 0 if the painting is near enough to the full size, or larger, and only has to be resampled. */
int enlarge_count_octaves (const Tensor *painting, int width, int height);

/* Tiles lie on a grid fixed to the picture, so a pixel does not depend on the region. */
void enlarge (Job *job, const Enlargement *plan, MotleyRect region, TileFunc deliver, gpointer data);
