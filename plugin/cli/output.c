#include "output.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "png-writer.h"
#include "samples.h"

#define MOST_JPEG_XMP 60000        /* bytes, as libvips has it */
#define MOST_PLAIN_TIFF 4000000000 /* bytes */
#define CONVERTED_AT_ONCE 65536    /* pixels */

struct Output
{
  char *path;
  const Format *format;
  VipsImage *image; /* over the samples */
  void *samples;
  MotleyPicture *owner; /* of the colours; may be NULL */
  Colors colors;
  gboolean flattens;
};

/* Linear light would band in 8 bits, and needs a profile in anything but floats. Then the file is sRGB. */
static gboolean
keeps_colors (const Format *format, VipsBandFormat depth, const Input *like)
{
  gboolean loses_floats =
      vips_band_format_isfloat (like->image->BandFmt) && !vips_band_format_isfloat (depth);
  return (format->traits & HOLDS_PROFILE)
         && !(loses_floats && (depth == VIPS_FORMAT_UCHAR || like->colors.profile == NULL));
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
  if (like != NULL && keeps_colors (format, depth, like))
    {
      output.owner = motley_picture_ref (like->picture);
      output.colors = like->colors;
    }
  return g_memdup2 (&output, sizeof output);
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

static gboolean
write_with_vips (NewFile *file, const Output *output, const char *xmp)
{
  if (output->format->traits & NEEDS_MODULE)
    load_vips_modules ();
  g_autoptr (Image) image = g_object_ref (output->image);
  if (!APPLY (vips_copy, image, NULL))
    return FALSE;
  GBytes *profile = output->colors.profile;
  if (profile != NULL)
    vips_image_set_blob_copy (image, VIPS_META_ICC_NAME, g_bytes_get_data (profile, NULL),
                              g_bytes_get_size (profile));
  if (xmp != NULL)
    vips_image_set_blob_copy (image, VIPS_META_XMP_NAME, xmp, strlen (xmp));
  gboolean is_big_tiff = g_str_has_prefix (output->format->extension, ".tif")
                         && VIPS_IMAGE_SIZEOF_IMAGE (image) > MOST_PLAIN_TIFF;
  g_autofree char *saver = g_strdup_printf ("%s[%s]", output->format->extension,
                                            is_big_tiff ? "bigtiff" : output->format->options);
  VipsTarget *target = vips_target_new_to_descriptor (file->descriptor);
  gboolean written = target != NULL && vips_image_write_to_target (image, saver, target, NULL) == 0;
  g_clear_object (&target);
  return written;
}

gboolean
output_save (const Output *output, NewFile *file, const MotleyRecipe *recipe, GError **error)
{
  const Format *format = output->format;
  g_autofree char *xmp =
      recipe != NULL && (format->traits & HOLDS_RECIPE) ? motley_recipe_to_xmp (recipe) : NULL;
  /* A recipe with many locks may be too long for JPEG's metadata. It is found after the picture too. */
  gboolean trails =
      xmp != NULL && g_str_has_prefix (format->extension, ".jp") && strlen (xmp) > MOST_JPEG_XMP;
  if (!(format->options == NULL ? write_png (file, output->image, output->colors.profile, xmp)
                                : write_with_vips (file, output, trails ? NULL : xmp)))
    return fail_to_write (error, output->path, NULL);
  return !trails || new_file_append (file, xmp, strlen (xmp))
         || fail_to_write (error, output->path, g_strerror (errno));
}

const char *
output_path (const Output *output)
{
  return output->path;
}
