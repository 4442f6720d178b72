/* The way that a picture's lines run, from its structure tensor. */
#pragma once

#include "pixel.h"

/* Means over cells of `cell` pixels. Channels 0 and 1 are the luma's slope squared, as a vector of twice its
 * angle, so that lines of one direction add up. Channel 2 is the length that this would have if all did. */
Tensor *grain_measure (Job *job, const Tensor *picture, int cell);

/* The vector of lines that rise to the right, as a right hand hatches. */
#define GRAIN_OF_HAND ((Pixel){ 0, 1 })
