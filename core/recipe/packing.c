/* The cells of masks and guides as text: through zlib and Base64. */
#include <zlib.h>

#include "format.h"

char *
recipe_pack_bytes (const guint8 *bytes, gsize size)
{
  uLong packed_size = compressBound (size);
  g_autofree guint8 *packed = g_malloc (packed_size);
  compress (packed, &packed_size, bytes, size);
  return g_base64_encode (packed, packed_size);
}

guint8 *
recipe_unpack_bytes (const char *text, gsize size)
{
  gsize packed_size;
  uLong found = size;
  g_autofree guint8 *packed = g_base64_decode (text, &packed_size), *bytes = g_malloc (size);
  return uncompress (bytes, &found, packed, packed_size) == Z_OK && found == size ? g_steal_pointer (&bytes)
                                                                                  : NULL;
}
