/* Deflate (RFC 1951) with no search for repeats. Brush strokes have none, so it packs them as well as zlib
 * does, in a tenth of the time. */
#pragma once

#include <glib.h>

#define HUFFMAN_BOUND(size) (2 * (size) + 256)

/* Writes blocks that end on a whole byte and are not the stream's last. Returns their size. */
gsize huffman_deflate (const guint8 *bytes, gsize size, guint8 *out);
