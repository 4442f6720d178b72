/* Writes PNG with libpng. libvips has no way to ask for the quick packing, and leaves XMP out. */
#pragma once

#include "request/new-file.h"
#include "vips-util.h"

/* The image is in memory: RGB or RGBA, of 8 or 16 bits. The profile and the XMP packet may be NULL. On
 * failure, the cause is libvips' last error. */
gboolean write_png (NewFile *file, const VipsImage *image, GBytes *profile, const char *xmp);
