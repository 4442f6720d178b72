#include "formats.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HOLDS_METADATA (HOLDS_PROFILE | HOLDS_RECIPE)

static const Format formats[] = {
  { ".png", CONTAINER_PNG, NULL, VIPS_FORMAT_USHORT, 0, HOLDS_METADATA },
  { ".jpg", CONTAINER_JPEG, "Q=95", VIPS_FORMAT_UCHAR, 65500, HOLDS_METADATA | LACKS_ALPHA },
  { ".jpeg", CONTAINER_JPEG, "Q=95", VIPS_FORMAT_UCHAR, 65500, HOLDS_METADATA | LACKS_ALPHA },
  { ".tif", CONTAINER_TIFF, NULL, VIPS_FORMAT_DOUBLE, 0, HOLDS_METADATA },
  { ".tiff", CONTAINER_TIFF, NULL, VIPS_FORMAT_DOUBLE, 0, HOLDS_METADATA },
  { ".webp", CONTAINER_WEBP, "Q=95", VIPS_FORMAT_UCHAR, 16383, HOLDS_METADATA },
  { ".ppm", CONTAINER_PNM, NULL, VIPS_FORMAT_USHORT, 0, HOLDS_RECIPE | LACKS_ALPHA },
  { ".gif", CONTAINER_GIF, "", VIPS_FORMAT_UCHAR, 65535, HOLDS_RECIPE },
  { ".avif", CONTAINER_HEIF, "Q=80,compression=av1", VIPS_FORMAT_USHORT, 16384, HOLDS_METADATA },
  { ".heic", CONTAINER_HEIF, "Q=80", VIPS_FORMAT_USHORT, 16384, HOLDS_METADATA },
  { ".heif", CONTAINER_HEIF, "Q=80", VIPS_FORMAT_USHORT, 16384, HOLDS_METADATA },
  { ".jxl", CONTAINER_JXL, "Q=95", VIPS_FORMAT_USHORT, 0, HOLDS_RECIPE },
};

gboolean
fail_to_write (GError **error, const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _ ("Cannot write “%s”: %s"), name,
               cause ?: unless_memory_is_short (0, _ ("this system's libvips cannot do it. Try PNG.")));
  return FALSE;
}

const Format *
format_of (const char *path, GError **error)
{
  const char *extension = strrchr (path, '.');
  for (gsize i = 0; extension != NULL && i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strcasecmp (extension, formats[i].extension) == 0)
      return &formats[i];
  fail_to_write (error, path,
                 _ ("its name must end in .png, .jpg, .tif, .webp, .ppm, .gif, .avif, .heic or .jxl."));
  return NULL;
}
