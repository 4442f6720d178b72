/* Smoothing that stops at edges: the recursive filter of Gastal and Oliveira. */
#pragma once

#include "pixel.h"

/* In place. Channel 0 of `links` is 0-1: how freely colour runs between each pixel and the one to its left.
 * Channel 1 is the same for the one above. The sides are multiples of ROWS_A_PIECE. */
void spread_colours (Job *job, Tensor *picture, const Tensor *links);
