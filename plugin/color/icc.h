/* Between a picture's colours and the engine's sRGB. Nothing is clipped, so wider colours survive the trip.
 * Every host reads RGB and grey in this one way, so that a seed gives one picture. CMYK is left to libvips
 * and GIMP, and so is writing grey. */
#pragma once

#include "conversion.h"

typedef struct
{
  GBytes *profile;                 /* the picture's own, if it is RGB and a result can be written in it */
  Conversion *to_srgb, *from_srgb; /* NULL if there is nothing to do; the second also for grey */
} Colors;

/* With no usable profile (the bytes may be NULL), the picture is in sRGB, or in its linear light. */
Colors colors_from_profile (const void *bytes, gsize size, gboolean is_one_channel, gboolean is_linear);
void colors_clear (Colors *colors);
