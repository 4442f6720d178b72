#include "output.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "png-writer.h"
#include "samples.h"
#include "stamp.h"

#define TIFF_STRIP_ROWS 128
#define CONVERTED_AT_ONCE 65536 /* pixels */

struct Output
{
  char *path;
  const Format *format;
  VipsImage *image; /* over the samples */
  void *samples;
  MotleyPicture *owner; /* keeps alive the input whose colours and metadata these are; may be NULL */
  Colors colors;
  Metadata metadata;
  gboolean flattens;
};

/* Linear light would band in 8 bits, and needs a profile in anything but floats. Then the file is sRGB. */
static gboolean
keeps_colors (const Format *format, VipsBandFormat depth, const Input *like)
{
  gboolean loses_floats =
      vips_band_format_isfloat (like->image->BandFmt) && !vips_band_format_isfloat (depth);
  return (format->traits & HOLDS_PROFILE)
         && !(loses_floats && (depth == VIPS_FORMAT_UCHAR || like->colors.profile == NULL))
         && (format->container != CONTAINER_PNG || png_takes_profile (like->colors.profile));
}

/* Floats with no profile mean linear light, whatever the content was in. */
static Colors
linear_colors (void)
{
  static Colors colors;
  static gsize is_made;
  if (g_once_init_enter (&is_made))
    {
      colors = colors_from_profile (NULL, 0, FALSE, TRUE);
      g_once_init_leave (&is_made, TRUE);
    }
  return colors;
}

static gboolean
check_sides (const char *path, const Format *format, int width, int height, GError **error)
{
  if (format->longest_side == 0 || MAX (width, height) <= format->longest_side)
    return TRUE;
  g_autofree char *cause = g_strdup_printf (
      _ ("its format holds up to %d pixels a side. PNG and TIFF hold more."), format->longest_side);
  return fail_to_write (error, path, cause);
}

Output *
output_new (const char *path, int width, int height, const Input *like, GError **error)
{
  const Format *format = format_of (path, error);
  if (format == NULL || !check_sides (path, format, width, height, error))
    return NULL;
  VipsBandFormat depth = like != NULL ? MIN (like->image->BandFmt, format->deepest) : VIPS_FORMAT_UCHAR;
  gboolean has_alpha = like == NULL || like->image->Bands % 2 == 0;
  int bands = has_alpha && !(format->traits & LACKS_ALPHA) ? 4 : 3;
  gsize size = (gsize) width * height * bands * vips_format_sizeof (depth);
  Output output = { .format = format, .samples = g_try_malloc (size), .flattens = has_alpha && bands == 3 };
  if (output.samples == NULL)
    {
      g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_NO_MEMORY,
                           _ ("Out of memory: there is no room for the result."));
      return NULL;
    }
  output.path = g_strdup (path);
  output.image = vips_image_new_from_memory (output.samples, size, width, height, bands, depth);
  output.image->Type = depth == VIPS_FORMAT_USHORT        ? VIPS_INTERPRETATION_RGB16
                       : vips_band_format_isfloat (depth) ? VIPS_INTERPRETATION_scRGB
                                                          : VIPS_INTERPRETATION_sRGB;
  output.image->Xres = like != NULL ? like->image->Xres : 72 / 25.4;
  output.image->Yres = like != NULL ? like->image->Yres : 72 / 25.4;
  if (like != NULL)
    {
      output.owner = motley_picture_ref (like->picture);
      output.metadata = like->metadata;
      if (vips_band_format_isfloat (depth) && like->colors.profile == NULL)
        output.colors = linear_colors ();
      else if (keeps_colors (format, depth, like))
        output.colors = like->colors;
    }
  return g_memdup2 (&output, sizeof output);
}

void
output_credit (Output *output, const Input *content)
{
  output->owner = motley_picture_ref (content->picture);
  output->metadata = content->metadata;
  output->metadata.projection = NULL;
}

void
output_free (Output *output)
{
  g_clear_pointer (&output->owner, motley_picture_unref);
  g_object_unref (output->image);
  g_free (output->samples);
  g_free (output->path);
  g_free (output);
}

gsize
output_size (const Output *output)
{
  return VIPS_IMAGE_SIZEOF_IMAGE (output->image);
}

gboolean
output_write (const MotleyRect *rect, const float *pixels, gpointer data, GError **error G_GNUC_UNUSED)
{
  const Output *output = data;
  const VipsImage *image = output->image;
  gsize width = rect->width, height = rect->height, step = CONVERTED_AT_ONCE / width + 1;
  for (gsize top = 0; top < height; top += step)
    {
      gsize rows = MIN (step, height - top);
      const float *strip = pixels + 4 * width * top;
      g_autofree float *converted = output->colors.from_srgb != NULL || output->flattens
                                        ? g_memdup2 (strip, sizeof (float[4]) * width * rows)
                                        : NULL;
      if (output->flattens)
        pixels_lay_on_white (converted, width * rows);
      conversion_apply (output->colors.from_srgb, converted, width * rows);
      for (gsize row = 0; row < rows; row++)
        pixels_to_samples (
            (converted != NULL ? converted : strip) + 4 * width * row, width, image->BandFmt, image->Bands,
            image->data + ((rect->y + top + row) * image->Xsize + rect->x) * VIPS_IMAGE_SIZEOF_PEL (image));
    }
  return TRUE;
}

/* PNG, TIFF and PPM are written as they are encoded, since they can be as large as the picture in memory.
 * These writers return FALSE with errno set. */
static gboolean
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

static gboolean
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

/* Only the encoder can put metadata into HEIF. libvips makes the EXIF from fields, of which it drops the end
 * in brackets, and would spoil text that is not ASCII. That is then in the XMP alone. */
static void
set_heif_metadata (VipsImage *image, const Stamp *stamp)
{
  const char *const fields[][2] = {
    { "exif-ifd0-Artist", stamp->metadata.author },
    { "exif-ifd0-Copyright", stamp->metadata.rights },
    { "exif-ifd2-DateTimeOriginal", stamp->metadata.date },
    { "exif-ifd2-OffsetTimeOriginal", stamp->metadata.time_zone },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    if (fields[i][1] != NULL && g_str_is_ascii (fields[i][1]))
      {
        g_autofree char *field = g_strconcat (fields[i][1], " (ASCII)", NULL);
        vips_image_set_string (image, fields[i][0], field);
      }
  g_autofree char *xmp = stamp_to_xmp (stamp);
  vips_image_set_blob_copy (image, VIPS_META_XMP_NAME, xmp, strlen (xmp));
}

/* Into memory, so that a full disk is told apart from a failure of the encoder. Returns NULL for the latter.
 */
static GBytes *
encode_with_vips (const Output *output, const Stamp *stamp)
{
  const Format *format = output->format;
  if (format->container == CONTAINER_HEIF || format->container == CONTAINER_JXL)
    load_vips_modules ();
  g_autoptr (Image) image = g_object_ref (output->image);
  if (!APPLY (vips_copy, image, NULL))
    return NULL;
  GBytes *profile = output->colors.profile;
  if (profile != NULL)
    vips_image_set_blob_copy (image, VIPS_META_ICC_NAME, g_bytes_get_data (profile, NULL),
                              g_bytes_get_size (profile));
  if (format->container == CONTAINER_HEIF)
    set_heif_metadata (image, stamp);
  g_autofree char *saver = g_strdup_printf ("%s[%s]", format->extension, format->options);
  void *bytes;
  size_t size;
  return vips_image_write_to_buffer (image, saver, &bytes, &size, NULL) == 0 ? g_bytes_new_take (bytes, size)
                                                                             : NULL;
}

gboolean
output_save (const Output *output, NewFile *file, const MotleyRecipe *recipe, GError **error)
{
  const VipsImage *image = output->image;
  Stamp stamp = { recipe, output->metadata, { image->Xres * 25.4, image->Yres * 25.4 } };
  g_autoptr (GBytes) encoded = NULL;
  if (output->format->options != NULL && (encoded = encode_with_vips (output, &stamp)) == NULL)
    return fail_to_write (error, output->path, unless_memory_is_short (4 * output_size (output), NULL));
  gboolean is_written;
  switch (output->format->container)
    {
    case CONTAINER_PNG:
      is_written = write_png (file, image, output->colors.profile, &stamp);
      break;
    case CONTAINER_TIFF:
      is_written = write_tiff (file, image, output->colors.profile, &stamp);
      break;
    case CONTAINER_PNM:
      is_written = write_ppm (file, image, &stamp);
      break;
    case CONTAINER_HEIF:
      is_written = new_file_append (file, span_of (encoded).at, g_bytes_get_size (encoded));
      break;
    default:
      is_written = stamp_copy (&stamp, encoded, file);
    }
  return is_written || fail_to_write (error, output->path, g_strerror (errno));
}
