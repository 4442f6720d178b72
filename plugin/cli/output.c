#include "output.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "request/outputs.h"
#include "samples.h"
#include "writers.h"

#define CONVERTED_AT_ONCE 65536 /* pixels */

struct Format
{
  const char *extension;
  const char *options; /* for libvips, where that is the encoder */
  Container container;
  VipsBandFormat deepest;
  int longest_side; /* 0 if it is past the engine's limit */
  enum
  {
    HOLDS_PROFILE = 1,
    HOLDS_ALPHA = 2
  } traits;
};

static const Format formats[] = {
  { ".png", NULL, CONTAINER_PNG, VIPS_FORMAT_USHORT, 0, HOLDS_PROFILE | HOLDS_ALPHA },
  { ".jpg", "Q=95", CONTAINER_JPEG, VIPS_FORMAT_UCHAR, 65500, HOLDS_PROFILE },
  { ".jpeg", "Q=95", CONTAINER_JPEG, VIPS_FORMAT_UCHAR, 65500, HOLDS_PROFILE },
  { ".tif", NULL, CONTAINER_TIFF, VIPS_FORMAT_DOUBLE, 0, HOLDS_PROFILE | HOLDS_ALPHA },
  { ".tiff", NULL, CONTAINER_TIFF, VIPS_FORMAT_DOUBLE, 0, HOLDS_PROFILE | HOLDS_ALPHA },
  { ".webp", "Q=95", CONTAINER_WEBP, VIPS_FORMAT_UCHAR, 16383, HOLDS_PROFILE | HOLDS_ALPHA },
  { ".ppm", NULL, CONTAINER_PNM, VIPS_FORMAT_USHORT, 0, 0 },
  { ".gif", "", CONTAINER_GIF, VIPS_FORMAT_UCHAR, 65535, HOLDS_ALPHA },
  { ".avif", "Q=80,compression=av1", CONTAINER_HEIF, VIPS_FORMAT_USHORT, 16384, HOLDS_PROFILE | HOLDS_ALPHA },
  { ".heic", "Q=80", CONTAINER_HEIF, VIPS_FORMAT_USHORT, 16384, HOLDS_PROFILE | HOLDS_ALPHA },
  { ".heif", "Q=80", CONTAINER_HEIF, VIPS_FORMAT_USHORT, 16384, HOLDS_PROFILE | HOLDS_ALPHA },
  { ".jxl", "Q=95", CONTAINER_JXL, VIPS_FORMAT_USHORT, 0, HOLDS_ALPHA },
};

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
  const Input *earlier; /* of an update; it holds a reference to its picture */
};

const Format *
format_of (const char *path, GError **error)
{
  const char *extension = strrchr (path, '.');
  for (gsize i = 0; extension != NULL && i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strcasecmp (extension, formats[i].extension) == 0)
      return &formats[i];
  output_refuse (error, path,
                 _ ("its name must end in .png, .jpg, .tif, .webp, .ppm, .gif, .avif, .heic or .jxl, or for "
                    "a film in .mp4, .mov, .mkv or .webm."));
  return NULL;
}

gboolean
output_blame_vips (GError **error, const char *path, gsize size)
{
  return output_refuse (error, path,
                        unless_memory_is_short (size, _ ("this system's libvips cannot make it.")));
}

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

gboolean
output_check_sides (const char *path, const Format *format, int width, int height, GError **error)
{
  if (format->longest_side == 0 || MAX (width, height) <= format->longest_side)
    return TRUE;
  g_autofree char *cause = g_strdup_printf (
      _ ("its format holds up to %d pixels a side. PNG and TIFF hold more."), format->longest_side);
  return output_refuse (error, path, cause);
}

static gboolean
has_alpha_band (const Input *input)
{
  return input->image->Bands % 2 == 0;
}

static Output *
output_new_like (const char *path, int width, int height, const Input *like, gboolean has_alpha,
                 GError **error)
{
  const Format *format = format_of (path, error);
  if (format == NULL || !output_check_sides (path, format, width, height, error))
    return NULL;
  VipsBandFormat depth = like != NULL ? MIN (like->image->BandFmt, format->deepest) : VIPS_FORMAT_UCHAR;
  int bands = has_alpha && (format->traits & HOLDS_ALPHA) ? 4 : 3;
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

Output *
output_new (const char *path, int width, int height, const Input *like, GError **error)
{
  return output_new_like (path, width, height, like, like == NULL || has_alpha_band (like), error);
}

Output *
output_new_update (const char *path, const Input *content, const Input *earlier, GError **error)
{
  const Format *format = format_of (path, error);
  if (format == NULL)
    return NULL;
  const VipsImage *image = content->image;
  gboolean is_deeper = MIN (image->BandFmt, format->deepest) > earlier->image->BandFmt;
  Output *output =
      output_new_like (path, earlier->image->Xsize, earlier->image->Ysize, is_deeper ? content : earlier,
                       has_alpha_band (content) || has_alpha_band (earlier), error);
  if (output == NULL)
    return NULL;
  motley_picture_ref (earlier->picture);
  output->earlier = earlier;
  motley_picture_unref (output->owner);
  output->owner = motley_picture_ref (content->picture);
  output->metadata = content->metadata;
  output->image->Xres = image->Xres;
  output->image->Yres = image->Yres;
  return output;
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
  if (output->earlier != NULL)
    motley_picture_unref (output->earlier->picture);
  g_object_unref (output->image);
  g_free (output->samples);
  g_free (output->path);
  g_free (output);
}

/* The way to sRGB and back rounds, so a pixel that is the earlier result's takes its stored numbers instead.
 */
static void
restore_kept (const Input *earlier, const MotleyRect *rect, const float *strip, float *converted)
{
  gsize count = (gsize) 4 * rect->width * rect->height;
  g_autofree float *old = g_new (float, count), *stored = g_new (float, count);
  motley_picture_read (earlier->picture, rect, old, NULL);
  motley_picture_read (earlier->stored, rect, stored, NULL);
  for (gsize i = 0; i < count; i += 4)
    if (old[i] == strip[i] && old[i + 1] == strip[i + 1] && old[i + 2] == strip[i + 2])
      memcpy (converted + i, stored + i, sizeof (float[3]));
}

static gboolean
is_in_earlier_colors (const Output *output)
{
  const Input *earlier = output->earlier;
  if (earlier == NULL || earlier->image->Bands < 3 || output->colors.from_srgb == NULL
      || (output->flattens && has_alpha_band (earlier)))
    return FALSE;
  GBytes *own = output->colors.profile, *old = earlier->colors.profile;
  return own != NULL && old != NULL ? g_bytes_equal (own, old)
                                    : own == old && vips_band_format_isfloat (earlier->image->BandFmt);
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
      if (is_in_earlier_colors (output))
        restore_kept (output->earlier, &(MotleyRect){ rect->x, rect->y + (int) top, rect->width, (int) rows },
                      strip, converted);
      for (gsize row = 0; row < rows; row++)
        pixels_to_samples (
            (converted != NULL ? converted : strip) + 4 * width * row, width, image->BandFmt, image->Bands,
            image->data + ((rect->y + top + row) * image->Xsize + rect->x) * VIPS_IMAGE_SIZEOF_PEL (image));
    }
  return TRUE;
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
    return output_blame_vips (error, output->path, 4 * VIPS_IMAGE_SIZEOF_IMAGE (image));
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
  return is_written || output_refuse (error, output->path, g_strerror (errno));
}
