/* The hues that a picture's colours can mix. */
#pragma once

#include "palette.h"

#define GAMUT_HUES 8

typedef struct
{
  float reaches[GAMUT_HUES]; /* the chroma of its strongest colours towards each hue, round the wheel */
} Gamut;

/* Channel 3 weighs the pixels. A few stray ones count for little. */
Gamut gamut_measure (const Tensor *picture);

/* From 0 to 1: how far colours can go from one palette to another before they leave the gamut. */
float gamut_room (const Gamut *gamut, const Palette *from, const Palette *to);
