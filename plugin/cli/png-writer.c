#include "png-writer.h"

#include <math.h>
#include <png.h>
#include <zlib.h>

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

static void
encode (png_structp png, png_infop info, const VipsImage *image, GBytes *profile, const char *xmp,
        GBytes *exif)
{
  /* Brush strokes do not repeat, so looking only for runs is twice as quick, and packs as well. */
  png_set_filter (png, 0, PNG_FILTER_AVG);
  png_set_compression_strategy (png, Z_RLE);
  png_set_compression_buffer_size (png, 1 << 18);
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
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  for (gsize y = 0; y < (gsize) image->Ysize; y++)
    png_write_row (png, image->data + y * VIPS_IMAGE_SIZEOF_LINE (image));
  png_write_end (png, info);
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
        encode (png, info, image, profile, xmp, exif);
        is_written = TRUE;
      }
  png_destroy_write_struct (&png, &info);
  return is_written;
}

/* Releases of libpng check a profile at different steps, so this encodes one pixel with it, into no file. */
gboolean
png_takes_profile (GBytes *profile)
{
  g_autoptr (Image) pixel = vips_image_new_from_memory ("\0\0", 3, 1, 1, 3, VIPS_FORMAT_UCHAR);
  return profile == NULL || write_png (NULL, pixel, profile, &(Stamp){ 0 });
}
