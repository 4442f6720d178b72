/* Finds the parts of a picture file, such as its header and its metadata, without decoding any pixels. */
#pragma once

#include <glib.h>
#include <tiffio.h>

typedef enum
{
  CONTAINER_OTHER,
  CONTAINER_PNG,
  CONTAINER_JPEG,
  CONTAINER_TIFF,
  CONTAINER_GIF,
  CONTAINER_WEBP,
  CONTAINER_HEIF, /* AVIF, MP4 and QuickTime too */
  CONTAINER_JXL,
  CONTAINER_BARE_JXL, /* a JPEG XL code stream with no boxes round it */
  CONTAINER_PNM,
  CONTAINER_ICO,
  CONTAINER_BMP,
  CONTAINER_MATROSKA, /* WebM too */
  CONTAINER_XCF,
} Container;

/* The bytes that are still to be read. */
typedef struct
{
  const guint8 *at, *end;
} Span;

/* A chunk of PNG or WebP, a box of HEIF or JPEG XL, a segment of JPEG, or a block of GIF. */
typedef struct
{
  const guint8 *type; /* four letters; in JPEG and GIF, one byte */
  Span whole, body;
  gboolean is_cut; /* it runs past the end of the file */
} Chunk;

/* A plain file is mapped, and a pipe is read to its end. Returns NULL with errno set. */
GBytes *file_bytes (const char *path);
Container container_of (GBytes *file);
/* What follows the container's signature. */
Span container_chunks (GBytes *file);
/* Takes the next chunk from the span. Returns FALSE at its end. */
gboolean next_chunk (Container container, Span *rest, Chunk *chunk);
/* The types are four letters each, one after another. */
gboolean chunk_is (const Chunk *chunk, const char *types);
/* The body of the first chunk of this type, or an empty span. */
Span find_chunk (Container container, Span rest, const char *type);

Span span_of (GBytes *bytes);
gsize span_size (Span span);
gboolean span_starts_with (Span span, const char *text);
/* Takes a big-endian number of so many bytes. Past the end, bytes count as 0. */
guint64 take_number (Span *span, int size);

/* Stops libtiff from printing messages of its own. */
void tiff_silence (void);
/* Opens a TIFF file in memory, which must outlive it. Returns NULL if it is damaged. */
TIFF *tiff_open_bytes (GBytes *file);
/* A tag that holds one 16-bit number, or its default. */
int tiff_short (TIFF *tiff, guint32 tag);
/* A tag that holds one 32-bit number, or its default. */
guint32 tiff_long (TIFF *tiff, guint32 tag);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)
