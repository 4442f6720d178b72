/* Where a style's activations are strongest, and so where SSN changes most: Fig. 1 of "DivSwapper". */
#pragma once

#include "methods/feature-cache.h"

/* The top left width x height pixels of the style, in grey, under the length of its level-4 features:
 * blue for the weakest, through green and yellow, to red. */
Tensor *heat_map_new (Job *job, Study *style, int width, int height);
