/* Colours by part, before the search. */
#pragma once

#include "pairing.h"

/* Each member is one block. */
typedef struct
{
  Tensor *picture; /* the sketch, with each part in the colours of its share of the styles */
  /* For each cell, what the painting is to gain afterwards. A part's own hue and its broad shading are left
   * out of the picture, since the search would break its strokes up to follow them. */
  Tensor *tints;
} Recoloured;

/* `areas` is from groups_areas(). */
Recoloured recolour_parts (Job *job, const Pairing *pairing, const Tensor *areas, const Tensor *sketch);
