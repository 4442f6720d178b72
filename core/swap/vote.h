/* Turns matches into a picture made of the style's own pixels. */
#pragma once

#include "matches.h"

/* A copy of the style's picture to vote with. Channel 3 becomes the energy of its finest detail. */
Tensor *vote_prepare (Job *job, const Tensor *style);

/* Twice the size of the matches, as the style is twice the size of its map. Each match lays down 6 x 6
 * pixels under a window, and the fine contrast lost in averaging is given back, up to fine_energy times
 * the style's. */
Tensor *vote (Job *job, const Matches *matches, const Tensor *prepared_style, float fine_energy);
