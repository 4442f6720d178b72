#include "contents.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "recipe/folders.h"

char *
content_stem (const char *path)
{
  char *name = g_path_get_basename (path), *dot = strrchr (name, '.');
  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

/* Some disks do not tell capitals from small letters. */
static char *
folded_stem_of (const char *path)
{
  g_autofree char *stem = content_stem (path), *valid = g_utf8_make_valid (stem, -1);
  return g_utf8_casefold (valid, -1);
}

/* Pictures that differ only in their extension, or in case, keep the extension in their name. */
static void
add_contents (GArray *contents, const GPtrArray *paths)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < paths->len; i++)
    {
      char *stem = folded_stem_of (paths->pdata[i]);
      g_hash_table_insert (seen, stem, GINT_TO_POINTER (g_hash_table_contains (seen, stem)));
    }
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *stem = folded_stem_of (paths->pdata[i]);
      Content content = { g_strdup (paths->pdata[i]), g_hash_table_lookup (seen, stem) != NULL
                                                          ? g_path_get_basename (paths->pdata[i])
                                                          : content_stem (paths->pdata[i]) };
      g_array_append_val (contents, content);
    }
}

static void
clear_content (gpointer data)
{
  Content *content = data;
  g_free (content->path);
  g_free (content->name);
}

GArray *
contents_new (void)
{
  GArray *contents = g_array_new (FALSE, FALSE, sizeof (Content));
  g_array_set_clear_func (contents, clear_content);
  return contents;
}

char *
content_locate (const MotleyIdentity *identity, GError **error)
{
  if (identity == NULL)
    fail_on_usage (error, _ ("The recipe names no content. Give a content picture."));
  else if (identity->kind == MOTLEY_IDENTITY_LAYER)
    g_set_error (
        error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
        _ ("The recipe's picture “%s” is a layer in GIMP. Export it, and name the file on the command line."),
        identity->name);
  else
    return motley_identity_locate (identity, error);
  return NULL;
}

GArray *
contents_list_folder (const RequestHost *host, const char *path, GError **error)
{
  g_autoptr (GPtrArray) paths = motley_list_pictures (path, error);
  if (paths == NULL)
    return NULL;
  g_autofree char *notice = folder_passed_over (path), *name = g_filename_display_name (path);
  if (notice != NULL)
    host->tell (host, notice);
  g_autoptr (GArray) contents = contents_new ();
  add_contents (contents, paths);
  if (contents->len > 0)
    return g_steal_pointer (&contents);
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, _ ("The folder “%s” holds no pictures."), name);
  return NULL;
}

GArray *
contents_list (const Request *request, const char *path, GError **error)
{
  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR))
    return contents_list_folder (request->host, path, error);
  /* A recipe makes one picture, even if it names a folder. */
  char *file = path != NULL
                   ? g_strdup (path)
                   : content_locate (request->recipe != NULL ? request->recipe->content : NULL, error);
  return file != NULL ? g_array_append_vals (contents_new (), &(Content){ file, content_stem (file) }, 1)
                      : NULL;
}

char *
content_output_path (const Content *content, const char *folder, const char *pattern, int seed)
{
  g_autofree char *number = g_strdup_printf ("%d", seed);
  g_autoptr (GString) filled = g_string_new (pattern);
  g_string_replace (filled, "{seed}", number, 0);
  g_string_replace (filled, "{name}", content->name, 0); /* last, so that braces in a name stay */
  g_autofree char *path = g_build_filename (folder != NULL ? folder : "", filled->str, NULL);
  return output_direct_path (path);
}
