/* A sketch is a 3 x 3 patch cut down to its SKETCH principal components. */
#pragma once

#include "network/conv.h"

/* The convolution that sketches every patch of a map, fitted to the listed patches of this one. */
Conv *sketch_fit (Job *job, const Tensor *style, const gint32 *patches, int count);
