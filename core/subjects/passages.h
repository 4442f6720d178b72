/* Open grounds, such as skies, are laid in with whole passages of the style, so that their strokes are as
 * long and as varied as the painter's. */
#pragma once

#include "pairing.h"

/* One channel for each cell, in 0-1: where the content has no shapes of its own. `contrast` is as
 * Cut.contrast. */
Tensor *passages_find_shapeless (Job *job, const ContentSubjects *content, const Tensor *contrast);

/* The same, but only where a passage may lie: not on people, and seldom on the rest of the figure. */
Tensor *passages_find_room (Job *job, const ContentSubjects *content);

/* One channel for each cell, in 0-1: 0 on and near the style's marks that stand out from their part. */
Tensor *passages_find_sources (Job *job, const StyleSubjects *style, const Tensor *atlas);

/* The channels of a cover, for each cell. */
typedef enum
{
  COVER_ALL, /* how far the passages cover it */
  COVER_U,   /* the style's cell that shows most there ... */
  COVER_V,
  COVER_TOP, /* ... and how much that shows */
} Cover;

/* Adds the passages to the picture, in place. Returns their cover. `areas` is from groups_areas(). */
Tensor *lay_passages (Job *job, const Pairing *pairing, const Tensor *areas, Tensor *picture);
