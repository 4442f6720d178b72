/* The TIFF files that libvips does not read. These take only a file in which file_find_fault() found none. */
#pragma once

#include "container.h"
#include "vips-util.h"

/* Reads half and double floats, which GIMP and darktable write, and floats with premultiplied alpha. Halves
 * become floats. Returns NULL for any other file, and for one that is tiled, planar, damaged or too large. */
VipsImage *tiff_read_rare_floats (GBytes *file);

/* Whether libvips would get it wrong: floats with premultiplied alpha, or separate planes that are tiled or
 * grey. */
gboolean tiff_is_misread_by_vips (GBytes *file);
