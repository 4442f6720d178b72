#include "formats.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HOLDS_METADATA (HOLDS_PROFILE | HOLDS_RECIPE)

static const Format formats[] = {
  { ".png", NULL, VIPS_FORMAT_USHORT, 0, HOLDS_METADATA },
  { ".jpg", "Q=95", VIPS_FORMAT_UCHAR, 65500, HOLDS_METADATA | LACKS_ALPHA },
  { ".jpeg", "Q=95", VIPS_FORMAT_UCHAR, 65500, HOLDS_METADATA | LACKS_ALPHA },
  { ".tif", "", VIPS_FORMAT_DOUBLE, 0, HOLDS_METADATA },
  { ".tiff", "", VIPS_FORMAT_DOUBLE, 0, HOLDS_METADATA },
  { ".webp", "Q=95", VIPS_FORMAT_UCHAR, 16383, HOLDS_METADATA },
  { ".ppm", "strip", VIPS_FORMAT_USHORT, 0, LACKS_ALPHA },
  { ".gif", "", VIPS_FORMAT_UCHAR, 65535, 0 },
  { ".avif", "Q=80,compression=av1", VIPS_FORMAT_USHORT, 16384, HOLDS_METADATA | NEEDS_MODULE },
  { ".heic", "Q=80", VIPS_FORMAT_USHORT, 16384, HOLDS_METADATA | NEEDS_MODULE },
  { ".heif", "Q=80", VIPS_FORMAT_USHORT, 16384, HOLDS_METADATA | NEEDS_MODULE },
  { ".jxl", "Q=95", VIPS_FORMAT_USHORT, 0, NEEDS_MODULE },
};

gboolean
fail_to_write (GError **error, const char *path, const char *cause)
{
  return fail_on_file (error, _ ("Cannot write “%s”: %s"), path, cause);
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
