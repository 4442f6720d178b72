/* Between a file's colours and the engine's sRGB. Nothing is clipped, so wider colours survive the trip. */
#pragma once

#include "conversion.h"
#include "vips-util.h"

typedef struct
{
  GBytes *profile;                 /* the file's own, if it is RGB and a result can be written in it */
  Conversion *to_srgb, *from_srgb; /* NULL if there is nothing to do; the second also for grey */
} Colors;

/* For a grey or RGB image. With no profile, floats are linear light and integers are sRGB. */
Colors colors_of (VipsImage *image);
void colors_clear (Colors *colors);
