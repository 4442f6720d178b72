/* Writes PNG. libvips would take longer over it than the engine takes over a small picture. */
#pragma once

#include "new-file.h"
#include "vips-util.h"

/* The image is in memory: RGB or RGBA, of 8 or 16 bits. The profile and the XMP packet may be NULL. Returns
 * FALSE with errno set. */
gboolean png_write (NewFile *file, const VipsImage *image, GBytes *profile, const char *xmp);
