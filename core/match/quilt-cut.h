/* Cuts one piece into a quilt. */
#pragma once

#include "image/pixel.h"
#include "matches.h"

/* `corner` is the piece's first pixel in the sample, and `square` its place on the quilt, which may reach
 * past the edges. The piece takes all that is bare there. On each side it ends along the line where it
 * differs least from what it covers. */
void quilt_cut_in (Job *job, const Tensor *sample, int corner, MotleyRect square, Matches *quilt);

/* How much those lines would show. */
float quilt_cut_cost (Job *job, const Tensor *sample, int corner, MotleyRect square, const Matches *quilt);
