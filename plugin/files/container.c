#include "container.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

GBytes *
file_bytes (const char *path)
{
  char *contents;
  gsize size;
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_file_get_contents (path, &contents, &size, NULL) ? g_bytes_new_take (contents, size) : NULL;
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  return file != NULL ? g_mapped_file_get_bytes (file) : NULL;
}

Span
span_of (GBytes *bytes)
{
  const guint8 *start = g_bytes_get_size (bytes) > 0 ? g_bytes_get_data (bytes, NULL) : "";
  return (Span){ start, start + g_bytes_get_size (bytes) };
}

gsize
span_size (Span span)
{
  return span.end - span.at;
}

gboolean
span_starts_with (Span span, const char *text)
{
  return span_size (span) >= strlen (text) && memcmp (span.at, text, strlen (text)) == 0;
}

guint64
take_number (Span *span, int size)
{
  guint64 number = 0;
  while (size-- > 0)
    number = number << 8 | (span->at < span->end ? *span->at++ : 0);
  return number;
}

Container
container_of (GBytes *file)
{
  static const struct
  {
    Container container;
    gsize offset, size;
    const char *signature;
  } signatures[] = {
    { CONTAINER_PNG, 0, 4, "\x89PNG" },
    { CONTAINER_JPEG, 0, 3, "\xff\xd8\xff" },
    { CONTAINER_TIFF, 0, 4, "II*" },
    { CONTAINER_TIFF, 0, 4, "MM\0*" },
    { CONTAINER_TIFF, 0, 4, "II+" },
    { CONTAINER_TIFF, 0, 4, "MM\0+" },
    { CONTAINER_GIF, 0, 4, "GIF8" },
    { CONTAINER_WEBP, 8, 4, "WEBP" },
    { CONTAINER_HEIF, 4, 4, "ftyp" },
    { CONTAINER_JXL, 4, 4, "JXL " },
    { CONTAINER_BARE_JXL, 0, 2, "\xff\n" },
    { CONTAINER_PNM, 0, 3, "P5\n" },
    { CONTAINER_PNM, 0, 3, "P6\n" },
    { CONTAINER_ICO, 0, 4, "\0\0\1" },
    { CONTAINER_BMP, 0, 2, "BM" },
    { CONTAINER_XCF, 0, 8, "gimp xcf" },
    { CONTAINER_MATROSKA, 0, 4, "\x1a\x45\xdf\xa3" },
  };
  Span bytes = span_of (file);
  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (span_size (bytes) >= signatures[i].offset + signatures[i].size
        && memcmp (bytes.at + signatures[i].offset, signatures[i].signature, signatures[i].size) == 0)
      return signatures[i].container;
  return CONTAINER_OTHER;
}

/* Returns FALSE if fewer bytes were left. */
static gboolean
skip (Span *span, guint64 size)
{
  gboolean fits = size <= span_size (*span);
  span->at = fits ? span->at + size : span->end;
  return fits;
}

static gsize
gif_palette_size (guint64 flags)
{
  return flags & 0x80 ? 6 << (flags & 7) : 0;
}

Span
container_chunks (GBytes *file)
{
  static const int signature_sizes[CONTAINER_XCF + 1] = {
    [CONTAINER_PNG] = 8,   [CONTAINER_JPEG] = 2, [CONTAINER_GIF] = 10,
    [CONTAINER_WEBP] = 12, [CONTAINER_PNM] = 3,
  };
  Span rest = span_of (file);
  skip (&rest, signature_sizes[container_of (file)]);
  if (container_of (file) == CONTAINER_GIF)
    skip (&rest, gif_palette_size (take_number (&rest, 3) >> 16));
  return rest;
}

/* An image (",") or an extension ("!") ends with runs of bytes, each after its length, and then a 0. */
static gboolean
skip_gif_block (Span *rest)
{
  guint64 type = take_number (rest, 1);
  if (type != ',' && type != '!')
    return skip (rest, span_size (*rest));
  skip (rest, 1 + (type == ',' ? gif_palette_size (take_number (rest, 9)) : 0));
  while (rest->at < rest->end && *rest->at != 0)
    skip (rest, 1 + *rest->at);
  return skip (rest, 1);
}

gboolean
next_chunk (Container container, Span *rest, Chunk *chunk)
{
  const guint8 *start = rest->at;
  if (span_size (*rest) < (container == CONTAINER_GIF ? 1 : 8))
    return FALSE;
  guint64 size = 0, trailer = 0;
  *chunk = (Chunk){ .type = start + 4 };
  switch (container)
    {
    case CONTAINER_GIF:
      chunk->type = start;
      chunk->is_cut = !skip_gif_block (rest);
      break;
    case CONTAINER_JPEG: /* the first scan's header is followed by the pixels, which count as its body */
      chunk->type = start + 1;
      size = (take_number (rest, 4) & 0xffff) - 2;
      size = *chunk->type == 0xda ? span_size (*rest) : size;
      break;
    case CONTAINER_WEBP:
      chunk->type = start;
      size = take_number (rest, 8);
      size = GUINT32_SWAP_LE_BE (size);
      trailer = size % 2;
      break;
    case CONTAINER_PNG:
      size = take_number (rest, 8) >> 32;
      trailer = 4;
      break;
    default:
      size = take_number (rest, 8) >> 32;
      size = size == 0 ? span_size (*rest) : size == 1 ? take_number (rest, 8) - 16 : size - 8;
    }
  chunk->body.at = rest->at;
  chunk->is_cut |= !skip (rest, size);
  chunk->body.end = rest->at;
  chunk->is_cut |= !skip (rest, trailer);
  chunk->whole = (Span){ start, rest->at };
  return TRUE;
}

gboolean
chunk_is (const Chunk *chunk, const char *types)
{
  for (; *types != '\0'; types += 4)
    if (memcmp (chunk->type, types, 4) == 0)
      return TRUE;
  return FALSE;
}

Span
find_chunk (Container container, Span rest, const char *type)
{
  for (Chunk chunk; next_chunk (container, &rest, &chunk);)
    if (chunk_is (&chunk, type))
      return chunk.body;
  return (Span){ rest.end, rest.end };
}

typedef struct
{
  Span bytes;
  toff_t position;
} TiffReader;

static tmsize_t
tiff_read (thandle_t handle, void *buffer, tmsize_t size)
{
  TiffReader *reader = handle;
  Span rest = reader->bytes;
  skip (&rest, reader->position);
  size = (tmsize_t) MIN ((gsize) size, span_size (rest));
  memcpy (buffer, rest.at, size);
  reader->position += size;
  return size;
}

static toff_t
tiff_size (thandle_t handle)
{
  return span_size (((TiffReader *) handle)->bytes);
}

static toff_t
tiff_seek (thandle_t handle, toff_t offset, int from)
{
  TiffReader *reader = handle;
  reader->position = offset
                     + (from == SEEK_CUR   ? reader->position
                        : from == SEEK_END ? tiff_size (handle)
                                           : 0);
  return reader->position;
}

static int
tiff_close (thandle_t handle)
{
  g_free (handle);
  return 0;
}

void
tiff_silence (void)
{
  static gsize is_done;
  if (!g_once_init_enter (&is_done))
    return;
  TIFFSetErrorHandler (NULL);
  TIFFSetWarningHandler (NULL);
  g_once_init_leave (&is_done, TRUE);
}

TIFF *
tiff_open_bytes (GBytes *file)
{
  tiff_silence ();
  TiffReader *reader = g_memdup2 (&(TiffReader){ span_of (file), 0 }, sizeof *reader);
  TIFF *tiff =
      TIFFClientOpen ("", "rc", reader, tiff_read, tiff_read, tiff_seek, tiff_close, tiff_size, NULL, NULL);
  if (tiff == NULL)
    g_free (reader);
  return tiff;
}

int
tiff_short (TIFF *tiff, guint32 tag)
{
  guint16 value = 0;
  TIFFGetFieldDefaulted (tiff, tag, &value);
  return value;
}

guint32
tiff_long (TIFF *tiff, guint32 tag)
{
  guint32 value = 0;
  TIFFGetFieldDefaulted (tiff, tag, &value);
  return value;
}
