/* Between a file's samples and the engine's pixels. */
#pragma once

#include "vips-util.h"

/* Unsigned integers and floats are. */
gboolean samples_are_known (VipsBandFormat format);

/* The samples are grey or RGB, each with or without alpha: 1 to 4 bands. */
void samples_to_pixels (const void *samples, VipsBandFormat format, int bands, gsize count, float *pixels);
/* To 3 or 4 bands. Integers are clipped, and floats are not. */
void pixels_to_samples (const float *pixels, gsize count, VipsBandFormat format, int bands, void *samples);

/* Makes them opaque. */
void pixels_lay_on_white (float *pixels, gsize count);
