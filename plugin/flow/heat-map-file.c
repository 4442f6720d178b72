#include "heat-map-file.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

static gboolean
is_an_input (const char *path, const GPtrArray *styles)
{
  gboolean found = FALSE;
  for (guint i = 0; i < styles->len; i++)
    found |= motley_is_same_file (path, ((MotleySource *) styles->pdata[i])->origin.path);
  int count;
  g_autofree gint32 *images = gimp_image_list (&count);
  for (int i = 0; i < count; i++)
    {
      g_autofree char *other = gimp_image_get_filename (images[i]);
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
  /* The absolute path, so that GIMP never takes a name for a web address. */
  g_autofree char *path = g_canonicalize_filename (params->heat_map, NULL);
  if (is_an_input (path, styles))
    return refuse (error, path, _ ("it is one of the inputs."));
  int width, height;
  g_autofree float *pixels = motley_pair_heat_map (pair, params, &width, &height, NULL, error);
  if (pixels == NULL)
    return FALSE;

  g_autoptr (GdkPixbuf) map = motley_pixbuf_from_pixels (pixels, width, height, FALSE);
  gint32 image = gimp_image_new (width, height, GIMP_RGB);
  gint32 layer = gimp_layer_new_from_pixbuf (image, _ ("Heat map"), map, 100, GIMP_LAYER_MODE_NORMAL, 0, 0);
  gimp_image_insert_layer (image, layer, -1, 0);
  gboolean saved = gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, layer, path, path)
                   || refuse (error, path, gimp_get_pdb_error ());
  gimp_image_delete (image);
  return saved;
}
