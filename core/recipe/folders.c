/* What the hosts need to know of their input files: which a path stands for, and how many there may be. */
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "motley.h"

static gboolean
is_picture_name (const char *name)
{
  return g_regex_match_simple (
      "^[^.].*\\.(jpe?g|jfif|png|tiff?|webp|gif|bmp|tga|p[pgnf]m|avif|hei[cf]|jxl|jp2|exr|hdr|xcf)$", name,
      G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
motley_list_pictures (const char *path, GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, error);
  if (folder == NULL)
    return NULL;
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (is_picture_name (name))
      g_ptr_array_add (files, g_build_filename (path, name, NULL));
  g_ptr_array_sort (files, compare_paths);
  return files;
}

GPtrArray *
motley_style_files (const char *path, GError **error)
{
  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      GPtrArray *alone = g_ptr_array_new_with_free_func (g_free);
      g_ptr_array_add (alone, g_strdup (path));
      return alone;
    }
  g_autoptr (GPtrArray) files = motley_list_pictures (path, error);
  if (files == NULL)
    return NULL;
  if (files->len >= 1 && files->len <= MOTLEY_MOST_STYLES)
    return g_steal_pointer (&files);
  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
               _ ("The folder “%s” holds %u pictures. Motley takes from 1 to %d."), name, files->len,
               MOTLEY_MOST_STYLES);
  return NULL;
}

gboolean
motley_check_style_count (guint count, GError **error)
{
  if (count >= 1 && count <= MOTLEY_MOST_STYLES)
    return TRUE;
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
               _ ("There are %u styles. Motley takes from 1 to %d."), count, MOTLEY_MOST_STYLES);
  return FALSE;
}

gboolean
motley_is_same_file (const char *path, const char *other)
{
  GStatBuf a, b;
  return other != NULL && g_stat (path, &a) == 0 && g_stat (other, &b) == 0 && a.st_dev == b.st_dev
         && a.st_ino == b.st_ino;
}
