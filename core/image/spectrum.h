/* The fine grain of a picture's luma: how much it has of each short wave, in each direction. */
#pragma once

#include "pixel.h"

#define SPECTRUM_SIDE 12

typedef struct
{
  float amplitudes[SPECTRUM_SIDE / 2 + 1][SPECTRUM_SIDE]; /* by the wave numbers down and across */
} Spectrum;

/* Channel 3 weighs the pixels. */
Spectrum spectrum_measure (Job *job, const Tensor *picture);

/* Filters the luma towards the wanted spectrum. Channel 0 of `shares`, a picture a quarter as wide and high,
 * scales the change. In place. */
void spectrum_match (Job *job, Tensor *picture, const Spectrum *wanted, const Tensor *shares);
