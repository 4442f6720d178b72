/* A stand-in for a large picture, of the same size, that holds only a smaller copy and its middle. */
#pragma once

#include "read.h"

/* The rectangle of no more than so many pixels in the middle of another. With fewer, it lies inside that. */
MotleyRect rect_middle (MotleyRect rect, double area);

/* It serves any reading of up to `area` pixels, of the whole or of its middle. Beyond that it is blurred. It
 * has the digest of `stored`. */
MotleyPicture *picture_new_reduced (MotleyPicture *picture, MotleyPicture *stored, double area, int threads,
                                    GError **error);
