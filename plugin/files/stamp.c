#include "stamp.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "recipe/xmp.h"
#include "request/outputs.h"

#define MOST_PLAIN_TIFF 4000000000 /* bytes */
#define MOST_JPEG_SEGMENT 65400    /* bytes, which leaves room for the longest header */
#define XMP_UUID "\xbe\x7a\xcf\xcb\x97\xa9\x42\xe8\x9c\x71\x99\x94\x91\xe3\xaf\xac"
#define JXL_START                                                                                            \
  "\0\0\0\x0cJXL \r\n\x87\n\0\0\0\x14"                                                                       \
  "ftypjxl \0\0\0\0jxl "

/* The bytes of a string literal, which may hold zeros. */
#define LITERAL(text) ((Span){ (const guint8 *) (text), (const guint8 *) (text) + sizeof (text) - 1 })

typedef struct
{
  const Stamp *stamp;
  NewFile *file;
  Container container;
  char *xmp;
  GBytes *exif; /* may be NULL */
  int failure;  /* the first errno, after which nothing more is written */
} Writer;

static Span
text_span (const char *text)
{
  return (Span){ (const guint8 *) text, (const guint8 *) text + strlen (text) };
}

static void
put (Writer *writer, Span bytes)
{
  if (writer->failure == 0 && !new_file_append (writer->file, bytes.at, span_size (bytes)))
    writer->failure = errno;
}

static void
put_number (Writer *writer, guint32 number, int size)
{
  guint32 ordered = writer->container == CONTAINER_WEBP ? GUINT32_TO_LE (number) : GUINT32_TO_BE (number);
  put (writer, (Span){ (guint8 *) (&ordered + 1) - size, (guint8 *) (&ordered + 1) });
}

/* The chunk's body is the header and then the data. */
static void
put_chunk (Writer *writer, const char *type, Span header, Span data)
{
  gsize size = span_size (header) + span_size (data);
  Container container = writer->container;
  gboolean starts_with_type = container == CONTAINER_WEBP || container == CONTAINER_JPEG;
  put (writer, text_span (starts_with_type ? type : ""));
  if (container == CONTAINER_JPEG)
    put_number (writer, size + 2, 2);
  else
    put_number (writer, container == CONTAINER_PNG || container == CONTAINER_WEBP ? size : size + 8, 4);
  put (writer, text_span (starts_with_type ? "" : type));
  put (writer, header);
  put (writer, data);
  if (container == CONTAINER_PNG)
    put_number (writer,
                crc32 (crc32 (crc32 (0, (const guint8 *) type, 4), header.at, span_size (header)), data.at,
                       span_size (data)),
                4);
  if (container == CONTAINER_WEBP && size % 2 == 1)
    put (writer, LITERAL ("\0"));
}

static char *
descriptions_of (const Stamp *stamp)
{
  return g_strconcat (stamp->metadata.credits ?: "", stamp->metadata.projection, NULL);
}

char *
stamp_to_xmp (const Stamp *stamp)
{
  g_autofree char *descriptions = descriptions_of (stamp);
  return xmp_packet_new (stamp->recipe, descriptions);
}

/* A recipe with many locks is too long for one segment. It then goes into Extended XMP, which is a second
 * packet in pieces, named in the first by its MD5. */
static void
put_extended_xmp (Writer *writer)
{
  g_autofree char *descriptions = descriptions_of (writer->stamp);
  gboolean descriptions_fit = strlen (descriptions) < MOST_JPEG_SEGMENT - 1000;
  g_autofree char *extended = xmp_extension_new (writer->stamp->recipe, descriptions_fit ? "" : descriptions),
                  *md5 = g_compute_checksum_for_string (G_CHECKSUM_MD5, extended, -1),
                  *name = g_ascii_strup (md5, -1),
                  *note = g_strdup_printf (
                      "%s<rdf:Description rdf:about=\"\" xmlns:xmpNote=\"http://ns.adobe.com/xmp/note/\""
                      " xmpNote:HasExtendedXMP=\"%s\"/>",
                      descriptions_fit ? descriptions : "", name),
                  *first = xmp_packet_new (NULL, note);
  put_chunk (writer, "\xff\xe1", LITERAL (XMP_IN_JPEG "\0"), text_span (first));
  Span all = text_span (extended);
  for (gsize offset = 0; offset < span_size (all); offset += MOST_JPEG_SEGMENT)
    {
      guint8 header[sizeof XMP_EXTENSION + 40] = XMP_EXTENSION;
      memcpy (header + sizeof XMP_EXTENSION, name, 32);
      memcpy (header + sizeof XMP_EXTENSION + 32,
              (guint32[]){ GUINT32_TO_BE (span_size (all)), GUINT32_TO_BE (offset) }, 8);
      put_chunk (writer, "\xff\xe1", (Span){ header, header + sizeof header },
                 (Span){ all.at + offset, all.at + MIN (offset + MOST_JPEG_SEGMENT, span_size (all)) });
    }
}

static void
put_metadata (Writer *writer)
{
  Container container = writer->container;
  Span none = LITERAL (""), xmp = text_span (writer->xmp);
  if (writer->exif != NULL && g_bytes_get_size (writer->exif) <= MOST_JPEG_SEGMENT)
    put_chunk (writer,
               container == CONTAINER_PNG    ? "eXIf"
               : container == CONTAINER_JPEG ? "\xff\xe1"
               : container == CONTAINER_WEBP ? "EXIF"
                                             : "Exif",
               container == CONTAINER_JPEG  ? LITERAL ("Exif\0\0")
               : container == CONTAINER_JXL ? LITERAL ("\0\0\0\0")
                                            : none,
               span_of (writer->exif));
  if (container == CONTAINER_PNG)
    put_chunk (writer, "iTXt", LITERAL ("XML:com.adobe.xmp\0\0\0\0\0"), xmp);
  else if (container != CONTAINER_JPEG)
    put_chunk (writer, container == CONTAINER_WEBP ? "XMP " : "xml ", none, xmp);
  else if (span_size (xmp) <= MOST_JPEG_SEGMENT)
    put_chunk (writer, "\xff\xe1", LITERAL (XMP_IN_JPEG "\0"), xmp);
  else
    put_extended_xmp (writer);
}

/* Whether it is needed to show the picture. */
static gboolean
is_kept (Container container, const Chunk *chunk)
{
  if (container != CONTAINER_JPEG)
    return chunk_is (chunk, "IHDRPLTEIDATIENDtRNSiCCPsRGBgAMAcHRMcICPsBITpHYs" /* PNG */
                            "VP8XICCPALPHVP8 VP8LANIMANMF"                     /* WebP */
                            "JXL ftypjxlljxlcjxlp");
  return *chunk->type < 0xe0 || span_starts_with (chunk->body, "JFIF")
         || span_starts_with (chunk->body, "ICC_PROFILE") || span_starts_with (chunk->body, "Adobe");
}

/* The metadata goes before the pixels, so that a cut file still has its mark. A simple WebP file, with no
 * VP8X chunk, must start with its pixels. */
static void
copy_chunks (Writer *writer, GBytes *encoded)
{
  Container container = writer->container;
  Span rest = container_chunks (encoded);
  put (writer, (Span){ span_of (encoded).at, rest.at });
  gboolean is_due = TRUE, is_simple = container == CONTAINER_WEBP && !span_starts_with (rest, "VP8X");
  for (Chunk chunk; next_chunk (container, &rest, &chunk);)
    {
      if (is_due && !is_simple
          && (container == CONTAINER_JPEG ? *chunk.type != 0xe0
                                          : chunk_is (&chunk, "IDATALPHVP8 VP8Ljxlcjxlp")))
        {
          put_metadata (writer);
          is_due = FALSE;
        }
      if (is_kept (container, &chunk))
        put (writer, chunk.whole);
    }
  if (is_due)
    put_metadata (writer);
}

/* The headers of BMP and WebP hold the file's size, and WebP's has flags that say which metadata there is. */
static void
correct_header (Writer *writer, Span encoded)
{
  guint8 header[21] = { 0 };
  memcpy (header, encoded.at, MIN (sizeof header, span_size (encoded)));
  int descriptor = writer->file->descriptor;
  gboolean is_webp = writer->container == CONTAINER_WEBP;
  guint32 size = lseek (descriptor, 0, SEEK_END) - (is_webp ? 8 : 0);
  memcpy (header + (is_webp ? 4 : 2), &(guint32){ GUINT32_TO_LE (size) }, sizeof size);
  if (memcmp (header + 12, "VP8X", 4) == 0)
    header[20] = (header[20] & ~0x08) | 0x04 | (writer->exif != NULL ? 0x08 : 0);
  if (writer->failure == 0
      && (lseek (descriptor, 0, SEEK_SET) != 0 || write (descriptor, header, sizeof header) < 0))
    writer->failure = errno;
}

/* A decoder takes the packet's letters for the lengths of runs. Wherever that lands it among the falling
 * numbers, they lead it to the last 0. */
static void
put_gif_xmp (Writer *writer)
{
  guint8 landing[258] = { 1 };
  for (int i = 1; i <= 256; i++)
    landing[i] = 256 - i;
  put (writer, LITERAL ("!\xff\x0bXMP DataXMP"));
  put (writer, text_span (writer->xmp));
  put (writer, (Span){ landing, landing + sizeof landing });
}

/* The packet ends the segment, in a Void element. Players skip that, and an editor does not pass it on.
 * ffmpeg writes the size of the file's header in one byte, and that of the segment in eight. */
static void
copy_matroska (Writer *writer, Span all)
{
  Span rest = all;
  for (guint64 size = take_number (&rest, 5) & 0x7f; size > 0; size--)
    take_number (&rest, 1);
  take_number (&rest, 4); /* the segment's ID */
  put (writer, (Span){ all.at, rest.at });
  guint64 size = take_number (&rest, 8) + 9 + strlen (writer->xmp);
  put_number (writer, size >> 32, 4);
  put_number (writer, size, 4);
  put (writer, rest);
  put (writer, LITERAL ("\xec\x01\0\0\0"));
  put_number (writer, strlen (writer->xmp), 4);
  put (writer, text_span (writer->xmp));
}

TIFF *
stamp_open_tiff (const Stamp *stamp, NewFile *file, guint64 size)
{
  tiff_silence ();
  TIFF *tiff = TIFFFdOpen (dup (file->descriptor), "", size > MOST_PLAIN_TIFF ? "w8" : "w");
  if (tiff == NULL)
    return NULL;
  const Metadata *metadata = &stamp->metadata;
  if (metadata->date != NULL)
    {
      guint64 offset = 0;
      TIFFCreateEXIFDirectory (tiff);
      TIFFSetField (tiff, EXIFTAG_DATETIMEORIGINAL, metadata->date);
      if (metadata->time_zone != NULL)
        TIFFSetField (tiff, EXIFTAG_OFFSETTIMEORIGINAL, metadata->time_zone);
      TIFFWriteCustomDirectory (tiff, &offset);
      TIFFFreeDirectory (tiff);
      TIFFCreateDirectory (tiff);
      TIFFSetField (tiff, TIFFTAG_EXIFIFD, offset);
    }
  if (metadata->author != NULL)
    TIFFSetField (tiff, TIFFTAG_ARTIST, metadata->author);
  if (metadata->rights != NULL)
    TIFFSetField (tiff, TIFFTAG_COPYRIGHT, metadata->rights);
  g_autofree char *xmp = stamp_to_xmp (stamp);
  TIFFSetField (tiff, TIFFTAG_XMLPACKET, (guint32) strlen (xmp), xmp);
  return tiff;
}

gboolean
stamp_start_tiff (TIFF *tiff)
{
  return TIFFWriteCheck (tiff, FALSE, "") && TIFFCheckpointDirectory (tiff);
}

static void
copy_tiff_tags (TIFF *from, TIFF *to)
{
  static const guint32 longs[] = { TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH, TIFFTAG_ROWSPERSTRIP };
  static const guint32 shorts[] = { TIFFTAG_BITSPERSAMPLE, TIFFTAG_SAMPLESPERPIXEL, TIFFTAG_SAMPLEFORMAT,
                                    TIFFTAG_PHOTOMETRIC,   TIFFTAG_PLANARCONFIG,    TIFFTAG_COMPRESSION,
                                    TIFFTAG_PREDICTOR,     TIFFTAG_RESOLUTIONUNIT };
  guint32 size;
  guint16 count;
  float resolution;
  void *data[3];
  for (gsize i = 0; i < G_N_ELEMENTS (longs); i++)
    TIFFSetField (to, longs[i], tiff_long (from, longs[i]));
  for (gsize i = 0; i < G_N_ELEMENTS (shorts); i++)
    if (TIFFFindField (from, shorts[i], TIFF_SHORT) != NULL && TIFFGetField (from, shorts[i], &count))
      TIFFSetField (to, shorts[i], count);
  for (guint32 tag = TIFFTAG_XRESOLUTION; tag <= TIFFTAG_YRESOLUTION; tag++)
    if (TIFFGetField (from, tag, &resolution))
      TIFFSetField (to, tag, resolution);
  if (TIFFGetField (from, TIFFTAG_EXTRASAMPLES, &count, data))
    TIFFSetField (to, TIFFTAG_EXTRASAMPLES, count, data[0]);
  if (TIFFGetField (from, TIFFTAG_COLORMAP, data, data + 1, data + 2))
    TIFFSetField (to, TIFFTAG_COLORMAP, data[0], data[1], data[2]);
  if (TIFFGetField (from, TIFFTAG_ICCPROFILE, &size, data))
    TIFFSetField (to, TIFFTAG_ICCPROFILE, size, data[0]);
  if (tiff_short (from, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG
      && TIFFGetField (from, TIFFTAG_JPEGTABLES, &size, data))
    TIFFSetField (to, TIFFTAG_JPEGTABLES, size, data[0]);
}

/* Exiv2 only adds tags to a TIFF file, so its first page is copied into a new one, strip by strip. */
static gboolean
copy_tiff (const Stamp *stamp, GBytes *encoded, NewFile *file)
{
  errno = EIO;
  g_autoptr (TIFF) from = tiff_open_bytes (encoded);
  g_autoptr (TIFF) to = from != NULL ? stamp_open_tiff (stamp, file, g_bytes_get_size (encoded)) : NULL;
  if (to == NULL)
    return FALSE;
  copy_tiff_tags (from, to);
  gboolean is_whole = stamp_start_tiff (to);
  for (guint32 i = 0; is_whole && i < TIFFNumberOfStrips (from); i++)
    {
      gsize size = TIFFGetStrileByteCount (from, i);
      const void *strip = g_bytes_get_region (encoded, 1, TIFFGetStrileOffset (from, i), size);
      is_whole = strip != NULL && TIFFWriteRawStrip (to, i, (void *) strip, (tmsize_t) size) >= 0;
    }
  return is_whole && TIFFWriteDirectory (to);
}

gboolean
stamp_copy (const Stamp *stamp, GBytes *encoded, NewFile *file)
{
  if (container_of (encoded) == CONTAINER_TIFF)
    return copy_tiff (stamp, encoded, file);
  g_autofree char *xmp = stamp_to_xmp (stamp);
  g_autoptr (GBytes) exif = metadata_to_exif (&stamp->metadata, stamp->resolution);
  Writer writer = { stamp, file, container_of (encoded), xmp, exif, 0 };
  Span all = span_of (encoded), chunks = container_chunks (encoded);
  switch (writer.container)
    {
    case CONTAINER_PNG:
    case CONTAINER_JPEG:
    case CONTAINER_WEBP:
    case CONTAINER_JXL:
      copy_chunks (&writer, encoded);
      break;
    case CONTAINER_BARE_JXL:
      writer.container = CONTAINER_JXL;
      put (&writer, LITERAL (JXL_START));
      put_metadata (&writer);
      put_chunk (&writer, "jxlc", LITERAL (""), all);
      break;
    case CONTAINER_GIF:
      put (&writer, LITERAL ("GIF89a")); /* the older version has no extensions */
      put (&writer, (Span){ MIN (all.at + 6, chunks.at), chunks.at });
      put_gif_xmp (&writer);
      put (&writer, chunks);
      break;
    case CONTAINER_MATROSKA:
      copy_matroska (&writer, all);
      break;
    case CONTAINER_PNM:
      put (&writer, (Span){ all.at, chunks.at });
      put (&writer, LITERAL ("#"));
      put (&writer, text_span (g_strdelimit (xmp, "\r\n", ' ')));
      put (&writer, LITERAL ("\n"));
      put (&writer, chunks);
      break;
    default:
      put (&writer, all);
      if (writer.container == CONTAINER_HEIF)
        put_chunk (&writer, "uuid", LITERAL (XMP_UUID), text_span (xmp));
      else if (writer.container == CONTAINER_XCF || writer.container == CONTAINER_BMP)
        put (&writer, text_span (xmp)); /* their readers follow offsets, and never look here */
    }
  if (writer.container == CONTAINER_WEBP || writer.container == CONTAINER_BMP)
    correct_header (&writer, all);
  errno = writer.failure;
  return writer.failure == 0;
}

gboolean
file_stamp (const char *exported_path, NewFile *file, const Stamp *stamp, GError **error)
{
  g_autoptr (GBytes) exported = file_bytes (exported_path);
  return (exported != NULL && stamp_copy (stamp, exported, file))
         || output_refuse (error, file->path, g_strerror (errno));
}
