/* A PNG file's pixels, packed on all the threads. libpng would pack them on one, and for a print that takes
 * as long as a third of the painting. */
#pragma once

#include "vips-util.h"

/* Gets one piece of the stream, and says whether it was written. */
typedef gboolean (*PngDataFunc) (const guint8 *bytes, gsize size, gpointer data);

/* The image has 8 or 16 bits. The stream does not depend on the number of threads, which is libvips's. */
gboolean png_data_write (const VipsImage *image, PngDataFunc write, gpointer data);
