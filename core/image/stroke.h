/* Making brush marks. kernels/dab.h says what one does to a pixel. */
#pragma once

#include "pixel.h"

/* BRISTLE_TABLE entries, which come round. One block. */
guint32 *bristles_new (Job *job);

/* The same stroke in a picture that is so many times as wide, and as high. */
Stroke stroke_enlarged (Stroke stroke, double across, double down);
