/* The formats that go into their file as they are encoded, since they can be as large as the picture in
 * memory. libvips would write PNG more slowly, TIFF with no EXIF, and PPM with no comment. */
#pragma once

#include "stamp.h"
#include "vips-util.h"

/* The image is in memory, as RGB or RGBA. The profile may be NULL. These return FALSE with errno set. */
gboolean write_png (NewFile *file, const VipsImage *image, GBytes *profile, const Stamp *stamp);
gboolean write_tiff (NewFile *file, const VipsImage *image, GBytes *profile, const Stamp *stamp);
gboolean write_ppm (NewFile *file, const VipsImage *image, const Stamp *stamp);

/* libpng refuses some profiles that Little CMS accepts. */
gboolean png_takes_profile (GBytes *profile);
