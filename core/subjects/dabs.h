/* Smooth shading is what makes a face look photographed, and a style has few patches that would break it up.
 * So skin is first laid in as flat dabs that follow its form, as a painter blocks in a head. */
#pragma once

#include "pairing.h"

/* For each cell, a unit vector along the picture's contours: channel 0 is across, and channel 1 down.
 * `colours` has the cells' means. */
Tensor *dab_directions (Job *job, const Tensor *colours);

/* The content's sketch with its skin in dabs. */
Tensor *dab_skin (Job *job, const Pairing *pairing);
