#include "png-data.h"

#include <errno.h>
#include <isa-l/igzip_lib.h>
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

/* What one strip needs. */
typedef struct
{
  struct isal_zstream stream;
  guint8 tables[ISAL_DEF_LVL1_DEFAULT];
  guint8 filtered[]; /* and after those bytes, the packed ones */
} Strip;

/* Returns the packed size, or 0 if the room is too small. All but the last strip end on a whole byte, and so
 * can be joined. ISA-L packs brush strokes as well as zlib does, and three times as fast. */
static gsize
pack (Strip *strip, gsize size, gboolean is_last, gsize room)
{
  struct isal_zstream *stream = &strip->stream;
  isal_deflate_stateless_init (stream);
  stream->level = 1;
  stream->level_buf = strip->tables;
  stream->level_buf_size = sizeof strip->tables;
  stream->next_in = strip->filtered;
  stream->avail_in = size;
  stream->next_out = strip->filtered + size;
  stream->avail_out = room;
  stream->flush = is_last ? NO_FLUSH : FULL_FLUSH;
  return isal_deflate_stateless (stream) == COMP_OK ? stream->total_out : 0;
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
      g_autofree Strip *strip = g_try_malloc (sizeof (Strip) + size + room);
      for (gsize y = 0; strip != NULL && y * line < size; y++)
        filter_row (image, top + y, strip->filtered + y * line);
      gsize packed = strip != NULL ? pack (strip, size, top + rows >= height, room) : 0;
      uLong own = strip != NULL ? isal_adler32 (1, strip->filtered, size) : 1;
#pragma omp ordered
      if (failure == 0)
        {
          checksum = adler32_combine (checksum, own, (z_off_t) size);
          failure = packed == 0 ? ENOMEM : write (strip->filtered + size, packed, data) ? 0 : errno;
        }
    }
  errno = failure;
  return failure == 0 && write ((const guint8 *) &(guint32){ GUINT32_TO_BE (checksum) }, 4, data);
}
