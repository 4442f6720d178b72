/* A picture's contrast at each scale, from a Laplacian pyramid. */
#pragma once

#include "palette.h"

#define BANDS 6

/* For each band from the finest: the spread of its colours, in which strong edges count for less. */
typedef struct
{
  Palette palettes[BANDS];
} Bands;

/* Channel 3 weighs the pixels. */
Bands bands_measure (Job *job, const Tensor *picture);

/* Moves each band's contrast towards the wanted one. `shares` is a picture a quarter as wide and high: its
 * channel 0 scales the change in the two finest bands, and channel 1 that in the others. In place. */
void bands_match (Job *job, Tensor *picture, const Bands *wanted, const Tensor *shares);
