/* Pixels from and to 8-bit samples, of which nearly all pictures are made. All hosts must get the same
 * floats. */
#pragma once

#include <glib.h>

/* A pixel has 3 samples, or 4 with alpha. */
void bytes_to_pixels (const guint8 *samples, int bands, gsize count, float *pixels);
/* NaN becomes 0. `samples` may be the pixels themselves. */
void pixels_to_bytes (const float *pixels, gsize count, int bands, guint8 *samples);
