#include "files.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* The same shape to within a pixel, at another size. */
static gboolean
is_scaled_copy (HostItem layer, HostItem original)
{
  gint64 width = gimp_drawable_get_width (layer), height = gimp_drawable_get_height (layer);
  gint64 full_width = gimp_drawable_get_width (original), full_height = gimp_drawable_get_height (original);
  return width != full_width
         && ABS (width * full_height - height * full_width) <= MAX (full_width, full_height);
}

/* With no dialog, GIMP opens a TIFF's thumbnail as a layer that covers the picture. Its own exports have one.
 */
static void
remove_thumbnails (HostImage image)
{
  g_autoptr (GArray) pages = host_layers (image, HOST_NONE);
  for (guint i = 0; i + 1 < pages->len; i++)
    if (is_scaled_copy (g_array_index (pages, HostItem, i), g_array_index (pages, HostItem, pages->len - 1)))
      {
        gimp_image_remove_layer (image, g_array_index (pages, HostItem, i));
        gimp_image_resize_to_layers (image);
      }
}

HostImage
motley_load_image (const char *path, GError **error)
{
  /* GIMP's own messages do not tell a missing or forbidden file from a damaged one. */
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  if (stream == NULL)
    return HOST_NONE;

  HostImage image = host_load_image (file);
  if (image == HOST_NONE)
    {
      g_autofree char *name = g_file_get_parse_name (file);
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("“%s” is damaged, or is not a picture that GIMP can open."), name);
    }
  else if (g_regex_match_simple ("\\.tiff?$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    remove_thumbnails (image);
  return image;
}

static gboolean
refuse (GError **error, const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _ ("Cannot write “%s”: %s"), name, cause);
  return FALSE;
}

gboolean
motley_save_image (HostImage image, const char *path, GError **error)
{
  /* Hidden, so that no batch takes it for a picture, and the same each time, so that a rerun replaces it. */
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  g_autofree char *draft_name = g_strconcat (".motley-", name, NULL);
  g_autoptr (GFile) draft = g_file_new_build_filename (folder, draft_name, NULL);

  gboolean saved =
      (host_save_image (image, draft) || refuse (error, path, host_last_error ()))
      && (g_rename (g_file_peek_path (draft), path) == 0 || refuse (error, path, g_strerror (errno)));
  if (!saved)
    g_file_delete (draft, NULL, NULL);
  return saved;
}

gboolean
motley_check_not_an_input (const char *path, const GPtrArray *styles, GError **error)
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
  return !found || refuse (error, path, _ ("it is one of the inputs."));
}

gboolean
motley_save_heat_map (MotleyPair *pair, const MotleyParams *params, GError **error)
{
  int width, height;
  g_autofree float *pixels = motley_pair_heat_map (pair, params, &width, &height, NULL, error);
  if (pixels == NULL)
    return FALSE;

  g_autoptr (GdkPixbuf) map = motley_pixbuf_from_pixels (pixels, width, height, FALSE);
  HostImage image = gimp_image_new (width, height, GIMP_RGB);
  HostItem layer = gimp_layer_new_from_pixbuf (image, _ ("Heat map"), map, 100, GIMP_LAYER_MODE_NORMAL, 0, 0);
  gimp_image_insert_layer (image, layer, HOST_NONE, 0);
  gboolean saved = motley_save_image (image, params->heat_map, error);
  gimp_image_delete (image);
  return saved;
}
