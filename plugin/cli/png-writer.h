/* Writes PNG with libpng, since libvips has no way to ask for the quick packing. */
#pragma once

#include "stamp.h"
#include "vips-util.h"

/* libpng refuses some profiles that Little CMS accepts. The profile may be NULL. */
gboolean png_takes_profile (GBytes *profile);

/* The image is in memory: RGB or RGBA, of 8 or 16 bits. The profile may be NULL. Returns FALSE with errno
 * set. */
gboolean write_png (NewFile *file, const VipsImage *image, GBytes *profile, const Stamp *stamp);
