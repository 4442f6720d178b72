#include "png-writer.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

#include "huffman.h"

#define STRIP_BYTES (1 << 17)
#define FILTER_AVERAGE 3

/* Its data is the head, then the body. */
static gboolean
write_chunk (NewFile *file, const char *type, const void *head, gsize head_size, const void *body,
             gsize body_size)
{
  guint32 size = GUINT32_TO_BE (head_size + body_size);
  g_autoptr (GByteArray) chunk = g_byte_array_sized_new (head_size + body_size + 12);
  g_byte_array_append (chunk, (const guint8 *) &size, 4);
  g_byte_array_append (chunk, (const guint8 *) type, 4);
  g_byte_array_append (chunk, head, head_size);
  g_byte_array_append (chunk, body, body_size);
  guint32 checksum = GUINT32_TO_BE (crc32 (0, chunk->data + 4, chunk->len - 4));
  g_byte_array_append (chunk, (const guint8 *) &checksum, 4);
  return new_file_append (file, chunk->data, chunk->len);
}

static gboolean
write_profile (NewFile *file, GBytes *profile)
{
  uLong size = compressBound (g_bytes_get_size (profile));
  g_autofree guint8 *packed = g_malloc (size);
  compress (packed, &size, g_bytes_get_data (profile, NULL), g_bytes_get_size (profile));
  return write_chunk (file, "iCCP", "icc\0", sizeof "icc\0", packed, size);
}

static gboolean
write_header (NewFile *file, const VipsImage *image, GBytes *profile, const char *xmp)
{
  static const char xmp_head[] = "XML:com.adobe.xmp\0\0\0\0"; /* not compressed, in no language */
  guint32 sides[] = { GUINT32_TO_BE (image->Xsize), GUINT32_TO_BE (image->Ysize) };
  guint8 layout[5] = { image->BandFmt == VIPS_FORMAT_UCHAR ? 8 : 16, image->Bands == 4 ? 6 : 2 };
  guint32 per_metre[] = { GUINT32_TO_BE (lround (image->Xres * 1000)),
                          GUINT32_TO_BE (lround (image->Yres * 1000)) };
  return new_file_append (file, "\x89PNG\r\n\x1a\n", 8)
         && write_chunk (file, "IHDR", sides, sizeof sides, layout, sizeof layout)
         && (profile == NULL || write_profile (file, profile))
         && write_chunk (file, "pHYs", per_metre, sizeof per_metre, "\1", 1)
         && (xmp == NULL || write_chunk (file, "iTXt", xmp_head, sizeof xmp_head, xmp, strlen (xmp)));
}

/* Each byte less the mean of its like to the left and above, with the high byte of a 16-bit sample first. */
static void
filter_row (const VipsImage *image, const guint8 *row, const guint8 *above, guint8 *restrict out)
{
  gsize size = VIPS_IMAGE_SIZEOF_LINE (image), step = VIPS_IMAGE_SIZEOF_PEL (image);
  *out++ = FILTER_AVERAGE;
  for (gsize i = 0; i < step; i++)
    out[i] = row[i] - above[i] / 2;
  for (gsize i = step; i < size; i++)
    out[i] = row[i] - (row[i - step] + above[i]) / 2;
  if (image->BandFmt == VIPS_FORMAT_USHORT && G_BYTE_ORDER == G_LITTLE_ENDIAN)
    for (gsize i = 0; i < size; i += 2)
      {
        guint8 low = out[i];
        out[i] = out[i + 1];
        out[i + 1] = low;
      }
}

gboolean
png_write (NewFile *file, const VipsImage *image, GBytes *profile, const char *xmp)
{
  if (!write_header (file, image, profile, xmp))
    return FALSE;
  gsize line = VIPS_IMAGE_SIZEOF_LINE (image), rows = STRIP_BYTES / line + 1, most = rows * (1 + line);
  g_autofree guint8 *black = g_malloc0 (line), *strip = g_malloc (most),
                    *packed = g_malloc (HUFFMAN_BOUND (most));
  uLong checksum = 1;
  for (gsize top = 0, y = 0; y < (gsize) image->Ysize; top = y)
    {
      for (; y < MIN (top + rows, (gsize) image->Ysize); y++)
        filter_row (image, image->data + y * line, y > 0 ? image->data + (y - 1) * line : black,
                    strip + (y - top) * (1 + line));
      gsize size = (y - top) * (1 + line);
      checksum = adler32 (checksum, strip, size);
      /* zlib's header goes before the first. */
      if (!write_chunk (file, "IDAT", "\x78\x01", top == 0 ? 2 : 0, packed,
                        huffman_deflate (strip, size, packed)))
        return FALSE;
    }
  /* An empty last block, and zlib's trailer. */
  return write_chunk (file, "IDAT", "\1\0\0\xff\xff", 5, &(guint32){ GUINT32_TO_BE (checksum) }, 4)
         && write_chunk (file, "IEND", "", 0, "", 0);
}
