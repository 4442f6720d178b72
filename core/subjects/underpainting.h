/* A plain ground gives the search nothing to match, and it would repeat one stamp there. So before the search
 * it gets scattered pieces of its own part's grain. */
#pragma once

#include "pairing.h"

/* The squares of the style that a piece may come from, on a grid. One channel a part: how much of the square
 * lies in it. The last channel is how quiet the square is, or 0 if it may not be used. */
Tensor *underpainting_survey (Job *job, const StyleSubjects *style);

/* Leaves out what the passages cover. In place. */
void underpaint (Job *job, const Pairing *pairing, const Tensor *cover, Tensor *picture);
