#include "writers.h"

#include <isa-l/crc.h>
#include <math.h>
#include <png.h>
#include <string.h>

#include "png-data.h"

#define TIFF_STRIP_ROWS 128

static void
stop (png_structp png, const char *cause G_GNUC_UNUSED)
{
  png_longjmp (png, 1);
}

static void
ignore (png_structp png G_GNUC_UNUSED, const char *warning G_GNUC_UNUSED)
{
}

static void
append (png_structp png, png_bytep bytes, size_t size)
{
  if (png_get_io_ptr (png) != NULL && !new_file_append (png_get_io_ptr (png), bytes, size))
    png_longjmp (png, 1);
}

static void
flush (png_structp png G_GNUC_UNUSED)
{
}

/* All that comes before the pixels. */
static void
encode_header (png_structp png, png_infop info, const VipsImage *image, GBytes *profile, const char *xmp,
               GBytes *exif)
{
  png_set_IHDR (png, info, image->Xsize, image->Ysize, image->BandFmt == VIPS_FORMAT_UCHAR ? 8 : 16,
                image->Bands == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, 0, 0);
  png_set_pHYs (png, info, lround (image->Xres * 1000), lround (image->Yres * 1000), PNG_RESOLUTION_METER);
  png_set_option (png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  if (profile != NULL)
    png_set_iCCP (png, info, "icc", 0, g_bytes_get_data (profile, NULL), g_bytes_get_size (profile));
  if (profile != NULL && !png_get_valid (png, info, PNG_INFO_iCCP))
    png_longjmp (png, 1);
  png_text packet = { PNG_ITXT_COMPRESSION_NONE, "XML:com.adobe.xmp", .text = (char *) xmp };
  png_set_text (png, info, &packet, 1);
  png_write_info (png, info);
  if (exif != NULL) /* png_set_eXIf_1() would have some releases write it twice */
    png_write_chunk (png, (png_const_bytep) "eXIf", g_bytes_get_data (exif, NULL), g_bytes_get_size (exif));
}

/* libpng's own way would jump out of a thread. */
static gboolean
append_chunk (NewFile *file, const char *type, const guint8 *bytes, gsize size)
{
  guint32 checksum = crc32_gzip_refl (0, (const guint8 *) type, 4);
  guint32 head[2] = { GUINT32_TO_BE (size) }, tail = GUINT32_TO_BE (crc32_gzip_refl (checksum, bytes, size));
  memcpy (head + 1, type, 4);
  return new_file_append (file, head, sizeof head) && new_file_append (file, bytes, size)
         && new_file_append (file, &tail, sizeof tail);
}

static gboolean
append_data (const guint8 *bytes, gsize size, gpointer file)
{
  return append_chunk (file, "IDAT", bytes, size);
}

gboolean
write_png (NewFile *file, const VipsImage *image, GBytes *profile, const Stamp *stamp)
{
  g_autofree char *xmp = stamp_to_xmp (stamp);
  g_autoptr (GBytes) exif = metadata_to_exif (&stamp->metadata, (double[2]){ 0 });
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, stop, ignore);
  png_infop info = png_create_info_struct (png);
  volatile gboolean is_written = FALSE;
  if (info != NULL)
    if (setjmp (png_jmpbuf (png)) == 0)
      {
        png_set_write_fn (png, file, append, flush);
        encode_header (png, info, image, profile, xmp, exif);
        is_written = TRUE;
      }
  png_destroy_write_struct (&png, &info);
  return is_written
         && (file == NULL
             || (png_data_write (image, append_data, file) && append_chunk (file, "IEND", NULL, 0)));
}

/* Releases of libpng check a profile at different steps, so this encodes a header with it, into no file. */
gboolean
png_takes_profile (GBytes *profile)
{
  g_autoptr (Image) pixel = vips_image_new_from_memory ("\0\0", 3, 1, 1, 3, VIPS_FORMAT_UCHAR);
  return profile == NULL || write_png (NULL, pixel, profile, &(Stamp){ 0 });
}

gboolean
write_tiff (NewFile *file, const VipsImage *image, GBytes *profile, const Stamp *stamp)
{
  g_autoptr (TIFF) tiff = stamp_open_tiff (stamp, file, VIPS_IMAGE_SIZEOF_IMAGE (image));
  if (tiff == NULL)
    return FALSE;
  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, image->Xsize);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, image->Ysize);
  TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, TIFF_STRIP_ROWS);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, image->Bands);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 8 * (int) VIPS_IMAGE_SIZEOF_ELEMENT (image));
  TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT,
                vips_band_format_isfloat (image->BandFmt) ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField (tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  TIFFSetField (tiff, TIFFTAG_XRESOLUTION, stamp->resolution[0]);
  TIFFSetField (tiff, TIFFTAG_YRESOLUTION, stamp->resolution[1]);
  if (image->Bands == 4)
    TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, &(guint16){ EXTRASAMPLE_UNASSALPHA });
  if (profile != NULL)
    TIFFSetField (tiff, TIFFTAG_ICCPROFILE, (guint32) g_bytes_get_size (profile),
                  g_bytes_get_data (profile, NULL));
  gsize size = VIPS_IMAGE_SIZEOF_IMAGE (image), strip = TIFF_STRIP_ROWS * VIPS_IMAGE_SIZEOF_LINE (image);
  gboolean is_whole = stamp_start_tiff (tiff);
  for (gsize done = 0; is_whole && done < size; done += strip)
    is_whole =
        TIFFWriteRawStrip (tiff, done / strip, image->data + done, (tmsize_t) MIN (strip, size - done)) >= 0;
  return is_whole && TIFFWriteDirectory (tiff);
}

gboolean
write_ppm (NewFile *file, const VipsImage *image, const Stamp *stamp)
{
  gboolean is_deep = image->BandFmt == VIPS_FORMAT_USHORT;
  g_autofree char *text =
      g_strdup_printf ("P6\n%d %d\n%d\n", image->Xsize, image->Ysize, is_deep ? G_MAXUINT16 : G_MAXUINT8);
  g_autoptr (GBytes) header = g_bytes_new (text, strlen (text));
  gboolean is_whole = stamp_copy (stamp, header, file);
  if (!is_deep)
    return is_whole && new_file_append (file, image->data, VIPS_IMAGE_SIZEOF_IMAGE (image));
  gsize count = VIPS_IMAGE_N_ELEMENTS (image);
  g_autofree guint16 *row = g_new (guint16, count);
  for (gsize y = 0; is_whole && y < (gsize) image->Ysize; y++)
    {
      for (gsize i = 0; i < count; i++)
        row[i] = GUINT16_TO_BE (((const guint16 *) image->data)[y * count + i]);
      is_whole = new_file_append (file, row, count * sizeof *row);
    }
  return is_whole;
}
