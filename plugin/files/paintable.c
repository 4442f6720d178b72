#include "paintable.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <lcms2.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h> /* it needs stdio.h first */

#include <jerror.h>

#include "container.h"
#include "motley.h"

#define MOST_STRAY_BYTES 16 /* that a camera leaves after a JPEG's pixels, besides padding */

const char *
cause_damaged (void)
{
  return _ ("it is damaged or cut short.");
}

const char *
cause_several_pictures (void)
{
  return _ ("it has several frames or pages. Export each as a picture of its own, into one folder.");
}

gboolean
fail_to_read (GError **error, const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, _ ("Cannot read “%s”: %s"), name, cause);
  return FALSE;
}

/* The code points of ITU-T H.273, which both cICP and nclx use. 0 stands for no tag. */
typedef struct
{
  guint64 primaries, transfer;
} ColorTag;

/* Which of a HEIF file's properties, counted from 1, belong to its primary picture. A gain map, a depth map
 * or a thumbnail has colour tags of its own. */
static gboolean
is_of_primary (Span meta, guint64 property)
{
  Span pitm = find_chunk (CONTAINER_HEIF, meta, "pitm"),
       ipma = find_chunk (CONTAINER_HEIF, find_chunk (CONTAINER_HEIF, meta, "iprp"), "ipma");
  int id_size = take_number (&pitm, 4) >> 24 == 0 ? 2 : 4;
  guint64 primary = take_number (&pitm, id_size), flags = take_number (&ipma, 8) >> 32;
  while (span_size (ipma) > 0)
    {
      guint64 item = take_number (&ipma, flags >> 24 == 0 ? 2 : 4);
      for (guint64 count = take_number (&ipma, 1); count > 0; count--)
        if ((flags & 1 ? take_number (&ipma, 2) & 0x7fff : take_number (&ipma, 1) & 0x7f) == property
            && item == primary)
          return TRUE;
    }
  return FALSE;
}

static ColorTag
heif_color_tag (Span boxes)
{
  Span meta = find_chunk (CONTAINER_HEIF, boxes, "meta");
  take_number (&meta, 4); /* its version */
  Span properties = find_chunk (CONTAINER_HEIF, find_chunk (CONTAINER_HEIF, meta, "iprp"), "ipco");
  guint64 codes = 0, index = 1;
  for (Chunk box; next_chunk (CONTAINER_HEIF, &properties, &box); index++)
    if (chunk_is (&box, "colr") && is_of_primary (meta, index))
      {
        if (!span_starts_with (box.body, "nclx"))
          return (ColorTag){ 0 }; /* a profile, which outranks the tag in HEIF */
        codes = take_number (&box.body, 8);
      }
  return (ColorTag){ codes >> 16 & 0xffff, codes & 0xffff };
}

static ColorTag
color_tag_of (GBytes *file)
{
  if (container_of (file) == CONTAINER_HEIF)
    return heif_color_tag (container_chunks (file));
  if (container_of (file) != CONTAINER_PNG)
    return (ColorTag){ 0 };
  Span tag = find_chunk (CONTAINER_PNG, container_chunks (file), "cICP");
  guint64 codes = take_number (&tag, 2);
  return (ColorTag){ codes >> 8, codes & 0xff };
}

/* By code point: x and y of red, green, blue and white. Those up to 2 are sRGB's, or unspecified. */
static const double chromaticities[][8] = {
  [0 ... 2] = { 0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329 },
  [4] = { 0.67, 0.33, 0.21, 0.71, 0.14, 0.08, 0.31, 0.316 },           /* NTSC of 1953 */
  [5] = { 0.64, 0.33, 0.29, 0.6, 0.15, 0.06, 0.3127, 0.329 },          /* PAL */
  [6 ... 7] = { 0.63, 0.34, 0.31, 0.595, 0.155, 0.07, 0.3127, 0.329 }, /* SMPTE C */
  [9] = { 0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329 },    /* BT.2020 */
  [11] = { 0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.314, 0.351 },        /* DCI-P3 */
  [12] = { 0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.329 },       /* Display P3 */
};

/* By code point. -1 is sRGB's curve, with which viewers also show the curves of video. */
static const double gammas[] = {
  [0 ... 2] = -1, [4] = 2.2, [5] = 2.8, [6 ... 7] = -1, [8] = 1, [13 ... 15] = -1,
};

static gboolean
is_known (ColorTag tag)
{
  return tag.primaries < G_N_ELEMENTS (chromaticities) && chromaticities[tag.primaries][0] != 0
         && tag.transfer < G_N_ELEMENTS (gammas) && gammas[tag.transfer] != 0;
}

GBytes *
file_color_tag_profile (GBytes *file)
{
  ColorTag tag = color_tag_of (file);
  return color_tag_profile ((int) tag.primaries, (int) tag.transfer);
}

GBytes *
color_tag_profile (int primaries, int transfer)
{
  static const double srgb_curve[] = { 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045 };
  ColorTag tag = { primaries, transfer };
  if (!is_known (tag) || (tag.primaries <= 2 && gammas[tag.transfer] < 0))
    return NULL;
  const double *xy = chromaticities[tag.primaries], gamma = gammas[tag.transfer];
  cmsToneCurve *curve =
      gamma < 0 ? cmsBuildParametricToneCurve (NULL, 4, srgb_curve) : cmsBuildGamma (NULL, gamma);
  cmsHPROFILE profile = cmsCreateRGBProfile (
      &(cmsCIExyY){ xy[6], xy[7], 1 },
      &(cmsCIExyYTRIPLE){ { xy[0], xy[1], 1 }, { xy[2], xy[3], 1 }, { xy[4], xy[5], 1 } },
      (cmsToneCurve *[]){ curve, curve, curve });
  guint8 bytes[2048];
  cmsUInt32Number size = sizeof bytes;
  cmsSaveProfileToMem (profile, bytes, &size);
  cmsCloseProfile (profile);
  cmsFreeToneCurve (curve);
  /* A fixed date in its header, so that a result is the same bytes each time. */
  memcpy (bytes + 24, (guint8[12]){ 2000 >> 8, 2000 & 0xff, 0, 1, 0, 1 }, 12);
  return g_bytes_new (bytes, size);
}

/* Thumbnails and the levels of a pyramid are no pages. Not every program flags them, but they have the
 * picture's shape to within a pixel. GIMP's are 256 pixels long, even for a smaller picture. */
static gboolean
is_reduced (TIFF *tiff, gint64 full_width, gint64 full_height)
{
  double width = tiff_long (tiff, TIFFTAG_IMAGEWIDTH), height = tiff_long (tiff, TIFFTAG_IMAGELENGTH);
  return (tiff_long (tiff, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK))
         || ((width < full_width || (width > full_width && MAX (width, height) == 256))
             && !(tiff_long (tiff, TIFFTAG_SUBFILETYPE) & FILETYPE_PAGE)
             && ABS (width * full_height - height * full_width) <= MAX (full_width, full_height));
}

/* Raw files are TIFF inside, and a TIFF decoder gives their thumbnail or their preview. */
static gboolean
is_raw (TIFF *tiff)
{
  guint16 count;
  const void *values;
  gboolean has_more = !TIFFLastDirectory (tiff) || TIFFGetField (tiff, TIFFTAG_SUBIFD, &count, &values);
  return TIFFGetField (tiff, TIFFTAG_DNGVERSION, &values)
         || tiff_short (tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_CFA
         || (has_more && (tiff_long (tiff, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE));
}

static const char *
find_tiff_fault (GBytes *file)
{
  Span after_header = span_of (file);
  take_number (&after_header, 8);
  g_autoptr (TIFF) tiff = tiff_open_bytes (file);
  if (span_starts_with (after_header, "CR\2") /* Canon's */ || (tiff != NULL && is_raw (tiff)))
    return _ ("it is a camera's raw file, or starts with a thumbnail. Export it as TIFF or JPEG from a raw "
              "developer, such as darktable.");
  if (tiff == NULL)
    return cause_damaged ();
  guint32 last = (TIFFIsTiled (tiff) ? TIFFNumberOfTiles (tiff) : TIFFNumberOfStrips (tiff)) - 1;
  if (TIFFGetStrileOffset (tiff, last) + TIFFGetStrileByteCount (tiff, last) > g_bytes_get_size (file))
    return cause_damaged ();
  guint32 width = tiff_long (tiff, TIFFTAG_IMAGEWIDTH), height = tiff_long (tiff, TIFFTAG_IMAGELENGTH);
  while (TIFFReadDirectory (tiff))
    if (!is_reduced (tiff, width, height))
      return cause_several_pictures ();
  return NULL;
}

/* JPEG XL's header is a stream of bits, the lowest first. */
static guint
take_bits (Span header, gsize *position, int count)
{
  guint value = 0;
  for (int i = 0; i < count && *position / 8 < span_size (header); i++, ++*position)
    value |= (header.at[*position / 8] >> *position % 8 & 1U) << i;
  return value;
}

static void
skip_jxl_size (Span header, gsize *position)
{
  static const int lengths[] = { 9, 13, 18, 30 };
  gboolean is_small = take_bits (header, position, 1) == 1;
  for (int side = 0; side < 2; side++) /* a ratio may stand for the second side */
    if (side == 0 || take_bits (header, position, 3) == 0)
      take_bits (header, position, is_small ? 5 : lengths[take_bits (header, position, 2)]);
}

/* The code stream starts with a signature, the size, and flags: all is default, there are extra fields, the
 * orientation, a second size, a preview, an animation. Of those with a preview, this cannot tell. */
static gboolean
is_animated_jxl (Span header)
{
  gsize position = 16;
  skip_jxl_size (header, &position);
  if (take_bits (header, &position, 2) != 2)
    return FALSE;
  if (take_bits (header, &position, 4) >> 3 == 1)
    skip_jxl_size (header, &position);
  return take_bits (header, &position, 2) == 2;
}

/* Whether an item is a thumbnail, an auxiliary picture such as a depth map, or a tile of another. */
static gboolean
serves_another (Span meta, guint64 item)
{
  Span references = find_chunk (CONTAINER_HEIF, meta, "iref");
  int id_size = take_number (&references, 4) >> 24 == 0 ? 2 : 4;
  for (Chunk box; next_chunk (CONTAINER_HEIF, &references, &box);)
    {
      if (take_number (&box.body, id_size) == item && chunk_is (&box, "thmbauxl"))
        return TRUE;
      for (take_number (&box.body, 2); chunk_is (&box, "dimg") && span_size (box.body) > 0;)
        if (take_number (&box.body, id_size) == item)
          return TRUE;
    }
  return FALSE;
}

/* Pictures in a group, such as a phone's stereo pair, are versions of the primary one. */
static gboolean
has_heif_pages (Span meta)
{
  take_number (&meta, 4); /* its version */
  Span items = find_chunk (CONTAINER_HEIF, meta, "iinf");
  take_number (&items, take_number (&items, 4) >> 24 == 0 ? 2 : 4); /* their number */
  int pictures = 0;
  for (Chunk box; pictures < 2 && next_chunk (CONTAINER_HEIF, &items, &box);)
    {
      guint64 flags = take_number (&box.body, 4), item = take_number (&box.body, flags >> 24 < 3 ? 2 : 4);
      take_number (&box.body, 2);
      gboolean is_hidden = (flags & 1) != 0;
      pictures += !is_hidden
                  && (span_starts_with (box.body, "hvc1") || span_starts_with (box.body, "av01")
                      || span_starts_with (box.body, "grid"))
                  && !serves_another (meta, item);
    }
  return pictures > 1 && span_size (find_chunk (CONTAINER_HEIF, meta, "grpl")) == 0;
}

int
file_count_frames (GBytes *file)
{
  Container container = container_of (file);
  if (container != CONTAINER_GIF && container != CONTAINER_WEBP)
    return 0;
  int frames = 0;
  Span rest = container_chunks (file);
  for (Chunk chunk; next_chunk (container, &rest, &chunk);)
    {
      gboolean is_frame = container == CONTAINER_GIF ? *chunk.type == ',' : chunk_is (&chunk, "ANMF");
      if (chunk.is_cut && (is_frame || container == CONTAINER_GIF))
        return -1;
      frames += is_frame;
    }
  return frames;
}

static const char *
find_chunk_fault (Span rest, Container container)
{
  gboolean has_end = container != CONTAINER_PNG;
  for (Chunk chunk; next_chunk (container, &rest, &chunk);)
    {
      if (chunk.is_cut && chunk_is (&chunk, "VP8 VP8Lmdatjxlcjxlp"))
        return cause_damaged ();
      gboolean starts_jxl =
          chunk_is (&chunk, "jxlc") || (chunk_is (&chunk, "jxlp") && take_number (&chunk.body, 4) << 33 == 0);
      if (chunk_is (&chunk, "moov") /* a HEIF file's film */
          || (chunk_is (&chunk, "meta") && has_heif_pages (chunk.body))
          || (chunk_is (&chunk, "acTL") && take_number (&chunk.body, 4) > 1)
          || (starts_jxl && is_animated_jxl (chunk.body)))
        return cause_several_pictures ();
      has_end = has_end || (chunk_is (&chunk, "IEND") && !chunk.is_cut);
    }
  return has_end ? NULL : cause_damaged ();
}

const char *
file_find_fault (GBytes *file)
{
  Container container = container_of (file);
  Span bytes = span_of (file);
  if (!is_known (color_tag_of (file)))
    return _ ("its colours are HDR, or of a kind that Motley does not know. Export it as sRGB, or with an "
              "ICC profile.");
  int frames = file_count_frames (file);
  if (frames < 0 || frames > 1)
    return frames < 0 ? cause_damaged () : cause_several_pictures ();
  switch (container)
    {
    case CONTAINER_TIFF:
      return find_tiff_fault (file);
    case CONTAINER_ICO: /* the fifth byte counts its pictures */
      return (take_number (&bytes, 5) & 0xff) > 1
                 ? _ ("it is an icon with several sizes. Export the one that you want as PNG.")
                 : NULL;
    case CONTAINER_BARE_JXL:
      return is_animated_jxl (bytes) ? cause_several_pictures () : NULL;
    case CONTAINER_PNG:
    case CONTAINER_WEBP:
    case CONTAINER_HEIF:
    case CONTAINER_JXL:
      return find_chunk_fault (container_chunks (file), container);
    default:
      return NULL;
    }
}

static void
stop_decoding (j_common_ptr jpeg)
{
  longjmp (*(jmp_buf *) jpeg->client_data, 1);
}

/* A hole of zeros decodes without error, but too soon, so the real end of the pixels is left over. Some
 * cameras leave padding there instead. */
static gboolean
has_skipped_pixels (j_decompress_ptr jpeg)
{
  int stray = 0;
  for (int i = 1; jpeg->input_scan_number > 0 && i <= jpeg->err->msg_parm.i[0] && stray <= MOST_STRAY_BYTES;
       i++)
    stray += jpeg->src->next_input_byte[-i] != 0 && jpeg->src->next_input_byte[-i] != 0xff;
  return stray > MOST_STRAY_BYTES;
}

/* libjpeg only warns of lost pixels, as it does of the harmless oddities in many cameras' files. */
static void
judge_warning (j_common_ptr jpeg, int level G_GNUC_UNUSED)
{
  int code = jpeg->err->msg_code;
  if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE
      || code == JWRN_MUST_RESYNC
      || (code == JWRN_EXTRANEOUS_DATA && has_skipped_pixels ((j_decompress_ptr) jpeg)))
    stop_decoding (jpeg);
}

static void
read_jpeg_rows (j_decompress_ptr jpeg, Span bytes, guint8 *samples)
{
  jpeg_create_decompress (jpeg);
  jpeg_mem_src (jpeg, bytes.at, span_size (bytes));
  jpeg_read_header (jpeg, TRUE);
  jpeg->scale_denom = samples != NULL ? 1 : 8; /* the quickest way through all the data */
  jpeg_start_decompress (jpeg);
  gsize size = (gsize) jpeg->output_width * jpeg->output_components;
  JSAMPROW spare = *jpeg->mem->alloc_sarray ((j_common_ptr) jpeg, JPOOL_IMAGE, size, 1);
  while (jpeg->output_scanline < jpeg->output_height)
    {
      JSAMPROW row = samples != NULL ? samples + size * jpeg->output_scanline : spare;
      jpeg_read_scanlines (jpeg, &row, 1);
      for (gsize i = 0; jpeg->out_color_space == JCS_CMYK && i < size; i++)
        row[i] = 255 - row[i]; /* JPEG stores inks inverted */
    }
  jpeg_finish_decompress (jpeg);
}

const char *
jpeg_decode (GBytes *file, guint8 *samples)
{
  jmp_buf exit;
  struct jpeg_error_mgr errors;
  struct jpeg_decompress_struct jpeg = { .err = jpeg_std_error (&errors), .client_data = &exit };
  errors.error_exit = stop_decoding;
  errors.emit_message = judge_warning;
  const char *volatile cause = cause_damaged ();
  if (setjmp (exit) == 0)
    {
      read_jpeg_rows (&jpeg, span_of (file), samples);
      cause = NULL;
    }
  jpeg_destroy_decompress (&jpeg);
  return cause;
}

gboolean
file_check_paintable (const char *path, GError **error)
{
  g_autoptr (GBytes) file = file_bytes (path);
  const char *cause = file == NULL                            ? g_strerror (errno)
                      : container_of (file) == CONTAINER_JPEG ? jpeg_decode (file, NULL)
                                                              : file_find_fault (file);
  return cause == NULL || fail_to_read (error, path, cause);
}
