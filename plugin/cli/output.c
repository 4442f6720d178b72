#include "output.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

struct Output
{
  const Input *like; /* may be NULL */
  VipsImage *srgb;   /* over the samples */
  void *samples;
};

static gboolean
refuse (GError **error, const char *path, const char *cause)
{
  return fail_on_file (error, _ ("Cannot write “%s”: %s"), path, cause);
}

/* The extension and the saver's options, as libvips wants them. NULL for a format that is not written. */
static char *
saver_for (const char *path)
{
  /* Harder PNG compression takes longer than the painting, and gains little on brush strokes. */
  static const char *const savers[][2] = {
    { ".png", "[compression=1]" },
    { ".jpg", "[Q=95,background=255]" },
    { ".jpeg", "[Q=95,background=255]" },
    { ".tif", "" },
    { ".tiff", "" },
    { ".webp", "[Q=95]" },
    { ".ppm", "[strip]" },
    { ".gif", "" },
    { ".avif", "[Q=80,compression=av1]" },
    { ".heic", "[Q=80]" },
    { ".heif", "[Q=80]" },
    { ".jxl", "" },
  };
  const char *extension = strrchr (path, '.');
  for (gsize i = 0; extension != NULL && i < G_N_ELEMENTS (savers); i++)
    if (g_ascii_strcasecmp (extension, savers[i][0]) == 0)
      return g_strconcat (savers[i][0], savers[i][1], NULL);
  return NULL;
}

gboolean
output_check_path (const char *path, const GPtrArray *input_paths, GError **error)
{
  g_autofree char *saver = saver_for (path), *folder = g_path_get_dirname (path);
  if (saver == NULL)
    return refuse (error, path,
                   _ ("its name must end in .png, .jpg, .tif, .webp, .ppm, .gif, .avif, .heic or .jxl."));
  if (g_access (folder, W_OK) != 0)
    return refuse (error, path, g_strerror (errno));
  for (guint i = 0; i < input_paths->len; i++)
    if (motley_is_same_file (path, input_paths->pdata[i]))
      return refuse (error, path, _ ("it is one of the inputs."));
  return TRUE;
}

Output *
output_new (int width, int height, const Input *like, GError **error)
{
  gboolean is_deep = like != NULL && like->srgb->BandFmt == VIPS_FORMAT_USHORT;
  int bands = like != NULL ? like->srgb->Bands : 4;
  gsize size = (gsize) width * height * bands * (is_deep ? 2 : 1);
  Output output = { like, .samples = g_try_malloc (size) };
  if (output.samples == NULL)
    {
      g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_NO_MEMORY,
                           _ ("Out of memory: there is no room for the result."));
      return NULL;
    }
  output.srgb = vips_image_new_from_memory (output.samples, size, width, height, bands,
                                            is_deep ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR);
  output.srgb->Type = is_deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB;
  return g_memdup2 (&output, sizeof output);
}

void
output_free (Output *output)
{
  g_object_unref (output->srgb);
  g_free (output->samples);
  g_free (output);
}

gboolean
output_write (const MotleyRect *rect, const float *pixels, gpointer data, GError **error G_GNUC_UNUSED)
{
  const Output *output = data;
  const VipsImage *layout = output->srgb;
  gboolean is_deep = layout->BandFmt == VIPS_FORMAT_USHORT;
  guint8 *shallow = output->samples;
  guint16 *deep = output->samples;
  int bands = layout->Bands;
  float white = white_of (layout);
  for (gsize y = rect->y; y < (gsize) rect->y + rect->height; y++)
    for (gsize x = 0, i = (y * layout->Xsize + rect->x) * bands; x < (gsize) rect->width; x++, pixels += 4)
      for (int band = 0; band < bands; band++, i++)
        {
          int sample = (int) (pixels[band] * white + 0.5f);
          if (!is_deep)
            shallow[i] = sample;
          else
            deep[i] = sample;
        }
  return TRUE;
}

/* The samples with the input's resolution and profile. NULL on failure. */
static VipsImage *
as_image (const Output *output)
{
  g_autoptr (Image) image = g_object_ref (output->srgb);
  if (output->like == NULL)
    return g_steal_pointer (&image);
  VipsImage *layout = output->like->srgb, *original = output->like->original;
  if (!APPLY (vips_copy, image, "xres", layout->Xres, "yres", layout->Yres, NULL))
    return NULL;
  const void *profile;
  size_t size;
  if (vips_image_get_typeof (original, VIPS_META_ICC_NAME) == 0 || original->Bands < 3
      || original->Type == VIPS_INTERPRETATION_CMYK
      || vips_image_get_blob (original, VIPS_META_ICC_NAME, &profile, &size) != 0)
    return g_steal_pointer (&image);
  gboolean converts = output->like->converted;
  if (converts
      && !(APPLY (vips_icc_import, image, "input_profile", "srgb", NULL) && APPLY (vips_copy, image, NULL)))
    return NULL;
  vips_image_set_blob_copy (image, VIPS_META_ICC_NAME, profile, size);
  if (converts
      && !APPLY (vips_icc_export, image, "depth", layout->BandFmt == VIPS_FORMAT_UCHAR ? 8 : 16, NULL))
    return NULL;
  return g_steal_pointer (&image);
}

gboolean
output_save (const Output *output, const char *path, GError **error)
{
  vips_error_clear ();
  g_autoptr (Image) image = as_image (output);
  g_autofree char *saver = saver_for (path);
  VipsTarget *target = vips_target_new_to_memory ();
  gboolean encoded = image != NULL && vips_image_write_to_target (image, saver, target, NULL) == 0;
  size_t size = 0;
  const char *bytes = encoded ? vips_blob_get (target->blob, &size) : NULL;
  g_autoptr (GError) cause = NULL;
  gboolean saved = encoded
                   && g_file_set_contents_full (
                       path, bytes, (gssize) size,
                       G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, &cause);
  g_object_unref (target);
  return saved || refuse (error, path, cause != NULL ? cause->message : vips_error_buffer ());
}
