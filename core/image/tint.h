/* Gives a new painting the colours of an earlier one of much the same scene. */
#pragma once

#include "pixel.h"

/* A smooth picture to add to the new painting. `gaps` is the earlier colour less the new, and channel 3 is
 * 0-1: whether that is known. A place goes by the known ones that are near it and look like it in the
 * content. The two pictures have one size, which is small. */
Tensor *tint_from_gaps (Job *job, const Tensor *content, const Tensor *gaps);
