#include "png-data.h"

#include <errno.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

#define STRIP_BYTES (192 << 10)
#define ROOM_A_STACK (16 << 20)

/* Each byte, with the high one of a sample first, less the mean of those to its left and above it. */
static void
filter_row (const VipsImage *image, gsize y, guint8 *restrict out)
{
  gsize length = VIPS_IMAGE_SIZEOF_LINE (image), step = VIPS_IMAGE_SIZEOF_PEL (image);
  const guint8 *row = image->data + y * length, *above = y > 0 ? row - length : NULL;
  *out++ = PNG_FILTER_VALUE_AVG;
  for (gsize i = 0; i < (above != NULL ? step : length); i++)
    out[i] = row[i] - (above != NULL ? above[i] : i >= step ? row[i - step] : 0) / 2;
  for (gsize i = step; above != NULL && i < length; i++)
    out[i] = row[i] - (row[i - step] + above[i]) / 2;
  for (gsize i = 0; image->BandFmt == VIPS_FORMAT_USHORT && i < length; i += 2)
    {
      guint16 sample;
      memcpy (&sample, out + i, sizeof sample);
      sample = GUINT16_TO_BE (sample);
      memcpy (out + i, &sample, sizeof sample);
    }
}

/* Returns the packed size, or 0 with no memory. All but the last strip end on a whole byte, and so can be
 * joined. Brush strokes do not repeat, so looking only for runs is twice as quick, and packs as well. */
static gsize
pack (guint8 *filtered, gsize size, gboolean is_last, guint8 *packed, gsize room)
{
  z_stream stream = { filtered, size, .next_out = packed, .avail_out = room };
  if (deflateInit2 (&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK)
    return 0;
  deflate (&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
  deflateEnd (&stream);
  return room - stream.avail_out;
}

/* OpenMP ends the program if it cannot start a thread. */
static int
count_threads (gsize strips)
{
  int wanted = (int) MIN (strips, (gsize) vips_concurrency_get ());
  void *volatile trial = g_try_malloc_n (wanted, ROOM_A_STACK);
  int count = trial != NULL ? wanted : 1;
  g_free (trial);
  return count;
}

gboolean
png_data_write (const VipsImage *image, PngDataFunc write, gpointer data)
{
  static const guint8 header[] = { 0x78, 0x01 };
  gsize line = VIPS_IMAGE_SIZEOF_LINE (image) + 1, height = image->Ysize, rows = STRIP_BYTES / line + 1;
  uLong checksum = adler32 (0, NULL, 0);
  int failure = write (header, sizeof header, data) ? 0 : errno;
#pragma omp parallel for ordered schedule(dynamic) num_threads(count_threads((height - 1) / rows + 1))
  for (gsize top = 0; top < height; top += rows)
    {
      gsize size = MIN (rows, height - top) * line, room = size + size / 8 + 256;
      g_autofree guint8 *filtered = g_try_malloc (size + room);
      for (gsize y = 0; filtered != NULL && y * line < size; y++)
        filter_row (image, top + y, filtered + y * line);
      gsize packed =
          filtered != NULL ? pack (filtered, size, top + rows >= height, filtered + size, room) : 0;
      uLong own = adler32_z (1, filtered, size);
#pragma omp ordered
      if (failure == 0)
        {
          checksum = adler32_combine (checksum, own, (z_off_t) size);
          failure = packed == 0 ? ENOMEM : write (filtered + size, packed, data) ? 0 : errno;
        }
    }
  errno = failure;
  return failure == 0 && write ((const guint8 *) &(guint32){ GUINT32_TO_BE (checksum) }, 4, data);
}
