/* Where small features stand out from their surroundings: eyes on a face, letters on a wall. */
#pragma once

#include "pixel.h"

/* One channel in 0-1, at a quarter of the picture's size. Even texture, such as grass, scores low. */
Tensor *saliency_new (Job *job, const Tensor *picture);
