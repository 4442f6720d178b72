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

/* Applies an EXIF orientation. Each one is a number of clockwise quarter turns, and then perhaps a mirror. */
static void
turn (HostImage image, GExiv2Orientation orientation)
{
  static const struct
  {
    int quarters;
    gboolean mirror;
  } steps[] = { [2] = { 0, TRUE }, { 2, FALSE }, { 2, TRUE }, { 1, TRUE },
                { 1, FALSE },      { 3, TRUE },  { 3, FALSE } };
  if (orientation >= G_N_ELEMENTS (steps))
    return;
  if (steps[orientation].quarters > 0)
    gimp_image_rotate (image, steps[orientation].quarters - 1); /* GimpRotationType counts from 90 degrees */
  if (steps[orientation].mirror)
    gimp_image_flip (image, GIMP_ORIENTATION_HORIZONTAL);
}

HostImage
motley_load_image (const char *path, GError **error)
{
  /* GIMP's own messages do not tell a missing or forbidden file from a damaged one. */
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  if (stream == NULL)
    return HOST_NONE;

  GExiv2Orientation orientation;
  HostImage image = host_load_image (file, &orientation);
  if (image == HOST_NONE)
    {
      g_autofree char *name = g_file_get_parse_name (file);
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("“%s” is damaged, or is not a picture that GIMP can open."), name);
      return HOST_NONE;
    }

  if (g_regex_match_simple ("\\.tiff?$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    remove_thumbnails (image);
  turn (image, orientation);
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
motley_export_image (HostImage image, NewFile *file, const char *content_path G_GNUC_UNUSED,
                     const MotleyRecipe *recipe G_GNUC_UNUSED, GError **error)
{
  g_autofree char *folder = g_build_filename (gimp_temp_directory (), "motley-XXXXXX", NULL);
  g_mkdir_with_parents (gimp_temp_directory (), 0700);
  if (g_mkdtemp (folder) == NULL)
    return refuse (error, file->path, g_strerror (errno));
  g_autofree char *name = g_path_get_basename (file->path);
  g_autoptr (GFile) draft = g_file_new_build_filename (folder, name, NULL);
  g_autoptr (GMappedFile) bytes =
      host_save_image (image, draft) || refuse (error, file->path, host_last_error ())
          ? g_mapped_file_new (g_file_peek_path (draft), FALSE, error)
          : NULL;
  gboolean saved =
      bytes != NULL
      && (new_file_append (file, g_mapped_file_get_contents (bytes), g_mapped_file_get_length (bytes))
          || refuse (error, file->path, g_strerror (errno)));
  g_file_delete (draft, NULL, NULL);
  g_rmdir (folder);
  return saved;
}
