#include "input.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

static gboolean
read_pixels (const MotleyRect *rect, float *pixels, gpointer input, GError **error G_GNUC_UNUSED)
{
  const VipsImage *image = ((Input *) input)->srgb;
  gboolean is_deep = image->BandFmt == VIPS_FORMAT_USHORT;
  int bands = image->Bands;
  float white = white_of (image);
  for (gsize y = rect->y; y < (gsize) rect->y + rect->height; y++)
    for (gsize x = 0, i = (y * image->Xsize + rect->x) * bands; x < (gsize) rect->width; x++, pixels += 4)
      {
        pixels[3] = 1;
        for (int band = 0; band < bands; band++, i++)
          pixels[band] = (is_deep ? ((const guint16 *) image->data)[i] : image->data[i]) / white;
      }
  return TRUE;
}

/* Most editors embed an sRGB profile. GIMP does not convert from one, and the rounding of a conversion
 * would be enough to give another picture here. */
static gboolean
acts_as_srgb (const void *profile, size_t size)
{
  static const guint8 colours[] = { 200, 40, 40, 40, 200, 40, 40, 40, 200, 128, 128, 128, 30, 30, 30 };
  g_autoptr (Image) probe =
      vips_image_new_from_memory (colours, sizeof colours, sizeof colours / 3, 1, 3, VIPS_FORMAT_UCHAR);
  vips_image_set_blob_copy (probe, VIPS_META_ICC_NAME, profile, size);
  g_autoptr (Image) gap = NULL;
  g_autoptr (Image) converted = NULL;
  double furthest;
  return vips_icc_is_compatible_profile (probe, profile, size)
         && vips_icc_transform (probe, &converted, "srgb", "embedded", TRUE, NULL) == 0
         && vips_subtract (probe, converted, &gap, NULL) == 0 && APPLY (vips_abs, gap, NULL)
         && vips_max (gap, &furthest, NULL) == 0 && furthest <= 1;
}

static gboolean
has_foreign_profile (VipsImage *image)
{
  const void *profile;
  size_t size;
  return vips_image_get_typeof (image, VIPS_META_ICC_NAME) != 0
         && vips_image_get_blob (image, VIPS_META_ICC_NAME, &profile, &size) == 0
         && vips_icc_is_compatible_profile (image, profile, size) && !acts_as_srgb (profile, size);
}

static gboolean
decode (Input *input)
{
  g_autoptr (Image) image = g_object_ref (input->original);
  gboolean is_cmyk = image->Type == VIPS_INTERPRETATION_CMYK, is_grey = image->Bands < 3;
  gboolean is_deep = image->BandFmt != VIPS_FORMAT_UCHAR || image->Coding != VIPS_CODING_NONE;
  gboolean is_foreign = has_foreign_profile (image);
  /* Float files run from 0 to 1, but libvips only reads them so when they are linear RGB. */
  if (vips_band_format_isfloat (image->BandFmt) && (is_foreign || is_grey)
      && !(APPLY (vips_linear1, image, 65535, 0.5, NULL) && APPLY (vips_cast_ushort, image, NULL)
           && APPLY (vips_copy, image, "interpretation",
                     is_grey ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16, NULL)))
    return FALSE;
  if (is_foreign
      && !APPLY (vips_icc_transform, image, "srgb", "embedded", TRUE, "depth", is_deep ? 16 : 8, NULL))
    return FALSE;
  input->converted = is_foreign && !is_cmyk && !is_grey;
  if (!APPLY (vips_colourspace, image, is_deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB, NULL)
      || (image->Bands > 4 && !APPLY (vips_extract_band, image, 0, "n", 4, NULL))
      || !APPLY (vips_cast, image, is_deep ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR, NULL)
      || !APPLY (vips_autorot, image, NULL))
    return FALSE;
  input->srgb = vips_image_copy_memory (image);
  return input->srgb != NULL && vips_image_wio_input (input->srgb) == 0;
}

static Input *
refuse (GError **error, const char *path, const char *cause)
{
  fail_on_file (error, _ ("Cannot read “%s”: %s"), path, cause);
  return NULL;
}

Input *
input_open (const char *path, GError **error)
{
  if (g_access (path, R_OK) != 0)
    return refuse (error, path, g_strerror (errno));
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return refuse (error, path, g_strerror (EISDIR));

  vips_error_clear ();
  g_autoptr (Input) input = g_new0 (Input, 1);
  /* Through a source, since libvips would take brackets in a file's name for options. */
  VipsSource *source = vips_source_new_from_file (path);
  if (source != NULL)
    input->original = vips_image_new_from_source (source, "", "fail_on", VIPS_FAIL_ON_TRUNCATED, NULL);
  g_clear_object (&source);
  if (input->original == NULL)
    return refuse (error, path, vips_error_buffer ());

  g_autofree char *name = g_filename_display_name (path);
  int sides[] = { input->original->Xsize, input->original->Ysize },
      turned = vips_image_get_orientation_swap (input->original);
  input->picture = motley_picture_new (name, sides[turned], sides[!turned], read_pixels, input, NULL, error);
  if (input->picture == NULL)
    return NULL;
  return decode (input) ? g_steal_pointer (&input) : refuse (error, path, vips_error_buffer ());
}

void
input_free (Input *input)
{
  g_clear_pointer (&input->picture, motley_picture_unref);
  g_clear_object (&input->srgb);
  g_clear_object (&input->original);
  g_free (input);
}
