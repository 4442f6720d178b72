/* Between GdkPixbuf and the engine's pixels. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "request/source.h"

GdkPixbuf *pixbuf_from_pixels (const float *pixels, int width, int height);

/* Opens a bundled painting without the host. That is much quicker, and gives the pixels that the command line
 * reads: GIMP decodes JPEG a little differently. It is small enough to be its own thumbnail. */
Source *source_open_painting (const char *path, GError **error);
