#include <zlib.h>

#include "format.h"

char *
recipe_pack_mask (const guint8 *mask, gsize pixels)
{
  uLong size = (pixels + 7) / 8, packed_size = compressBound (size);
  g_autofree guint8 *bits = g_malloc0 (size), *packed = g_malloc (packed_size);
  for (gsize i = 0; i < pixels; i++)
    bits[i / 8] |= (mask[i] != 0) << i % 8;
  compress (packed, &packed_size, bits, size);
  return g_base64_encode (packed, packed_size);
}

guint8 *
recipe_unpack_mask (const char *text, gsize pixels)
{
  gsize packed_size;
  uLong size = (pixels + 7) / 8, found = size;
  g_autofree guint8 *packed = g_base64_decode (text, &packed_size), *bits = g_malloc (size);
  if (uncompress (bits, &found, packed, packed_size) != Z_OK || found != size)
    return NULL;
  guint8 *mask = g_malloc (pixels);
  for (gsize i = 0; i < pixels; i++)
    mask[i] = bits[i / 8] >> i % 8 & 1 ? 255 : 0;
  return mask;
}
