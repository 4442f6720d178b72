/* TIFF files of half or double floats, which GIMP and darktable write and libvips does not read. */
#pragma once

#include "vips-util.h"

/* NULL for any other file, and for one that is tiled, damaged or too large. Halves become floats. */
VipsImage *tiff_read_rare_floats (const char *path);
