/* A host's picture as it would be at a larger size. Nothing is kept: each rectangle is made when it is read.
 */
#pragma once

#include "read.h"

/* At the picture's own size, it is another reference to that. The size is within the limits. */
MotleyPicture *picture_new_enlarged (MotleyPicture *picture, int width, int height, int threads);
