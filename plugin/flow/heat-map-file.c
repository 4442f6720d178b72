#include "heat-map-file.h"

#include <glib/gi18n-lib.h>

#include "host.h"

static gboolean
is_an_input (const char *path, const GPtrArray *styles)
{
  gboolean found = FALSE;
  for (guint i = 0; i < styles->len; i++)
    found |= motley_is_same_file (path, ((MotleySource *) styles->pdata[i])->origin.path);
  g_autoptr (GArray) images = host_images ();
  for (guint i = 0; i < images->len; i++)
    {
      g_autofree char *other = host_image_path (g_array_index (images, HostImage, i));
      found |= motley_is_same_file (path, other);
    }
  return found;
}

static gboolean
refuse (GError **error, const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _ ("Cannot write “%s”: %s"), name, cause);
  return FALSE;
}

gboolean
motley_save_heat_map (MotleyPair *pair, const MotleyParams *params, const GPtrArray *styles, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (params->heat_map);
  const char *path = g_file_peek_path (file);
  if (is_an_input (path, styles))
    return refuse (error, path, _ ("it is one of the inputs."));
  int width, height;
  g_autofree float *pixels = motley_pair_heat_map (pair, params, &width, &height, NULL, error);
  if (pixels == NULL)
    return FALSE;

  g_autoptr (GdkPixbuf) map = motley_pixbuf_from_pixels (pixels, width, height, FALSE);
  HostImage image = gimp_image_new (width, height, GIMP_RGB);
  HostItem layer = gimp_layer_new_from_pixbuf (image, _ ("Heat map"), map, 100, GIMP_LAYER_MODE_NORMAL, 0, 0);
  gimp_image_insert_layer (image, layer, HOST_NONE, 0);
  gboolean saved = host_save_image (image, file) || refuse (error, path, host_last_error ());
  gimp_image_delete (image);
  return saved;
}
