/* Which files a path stands for, and how many there may be. */
#include "folders.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Recipes name folders as styles, so a longer list would change what they paint. */
gboolean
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

static gboolean
is_passed_over (const char *name)
{
  return !is_picture_name (name)
         && !g_regex_match_simple ("^\\.|^(thumbs\\.db|desktop\\.ini)$", name, G_REGEX_CASELESS | G_REGEX_RAW,
                                   0);
}

static GPtrArray *
list_entries (const char *path, gboolean (*is_wanted) (const char *name), GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, error);
  if (folder == NULL)
    return NULL;
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (is_wanted (name))
      g_ptr_array_add (files, g_build_filename (path, name, NULL));
  g_ptr_array_sort (files, compare_paths);
  return files;
}

GPtrArray *
motley_list_pictures (const char *path, GError **error)
{
  return list_entries (path, is_picture_name, error);
}

char *
folder_passed_over (const char *path)
{
  g_autoptr (GPtrArray) others = list_entries (path, is_passed_over, NULL);
  if (others == NULL || others->len == 0)
    return NULL;
  g_auto (GStrv) names = g_new0 (char *, others->len + 1);
  for (guint i = 0; i < others->len; i++)
    names[i] = g_filename_display_basename (others->pdata[i]);
  g_autofree char *folder = g_filename_display_name (path), *list = g_strjoinv (", ", names);
  return g_strdup_printf (
      _ ("Not used from the folder “%s”: %s. To use one, put it there as PNG, TIFF or JPEG."), folder, list);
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
has_extension (const char *path, const char *choices)
{
  g_autofree char *pattern = g_strdup_printf ("\\.(%s)$", choices);
  return g_regex_match_simple (pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

char *
file_absolute_path (const char *path, const char *folder)
{
#ifdef G_OS_UNIX
  g_autofree char *whole =
      g_build_filename (folder != NULL && !g_path_is_absolute (path) ? folder : "", path, NULL);
  char real[PATH_MAX];
  g_auto (GStrv) steps = g_strsplit (path, "/", -1);
  if (g_strv_contains ((const char **) steps, "..") && realpath (whole, real) != NULL)
    return g_strdup (real);
#endif
  return g_canonicalize_filename (path, folder);
}

/* The disk's own number for a file. NULL if it is not there. */
static char *
file_number (const char *path)
{
#ifdef G_OS_WIN32
  /* stat() gives all files 0 there. */
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
  const char *number =
      info != NULL ? g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;
  return number != NULL && !g_str_has_suffix (number, ":0") ? g_strdup (number) : NULL;
#else
  GStatBuf status;
  if (g_stat (path, &status) != 0 || status.st_ino == 0)
    return NULL;
  return g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64) status.st_dev,
                          (guint64) status.st_ino);
#endif
}

char *
file_key (const char *path)
{
  char *number = file_number (path);
  if (number != NULL)
    return number;
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  g_autofree char *folder_key = strcmp (folder, path) != 0 ? file_key (folder) : g_strdup (path);
#if defined(G_OS_WIN32) || defined(__APPLE__)
  g_autofree char *as_typed = g_steal_pointer (&name);
  name = g_utf8_casefold (as_typed, -1);
#endif
  return g_strconcat (name, "/", folder_key, NULL);
}

gboolean
motley_is_same_file (const char *path, const char *other)
{
  if (other == NULL || !g_file_test (path, G_FILE_TEST_EXISTS))
    return FALSE;
  g_autofree char *key = file_key (path), *other_key = file_key (other);
  return strcmp (key, other_key) == 0;
}
