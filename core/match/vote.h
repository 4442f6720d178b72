/* Turns matches into a picture made of the style's own pixels. */
#pragma once

#include "matches.h"

/* The style's picture to vote with, at half the size: a position holds 2 x 2 pixels, whose channel 3 is the
 * energy of the finest detail. */
Tensor *vote_prepare (Job *job, const Tensor *style);

/* Twice the size of the matches, as the style is twice the size of its map. Each match lays down 6 x 6
 * pixels under a window, and the fine contrast lost in averaging is given back, up to fine_energy times
 * the style's: that of the matches, or `least_energy` if that is more. */
Tensor *vote (Job *job, const Matches *matches, const Tensor *prepared_style, float fine_energy,
              float least_energy);

/* The energy of the finest detail in most places of a style, such as that of its canvas. */
float vote_usual_energy (const Tensor *prepared_style);
