#include "own-styles.h"

#include <glib/gi18n-lib.h>

#include "contents.h"

char *
own_styles_folder (void)
{
  return g_build_filename (g_get_user_config_dir (), "motley", "styles", NULL);
}

GPtrArray *
own_styles_list (void)
{
  g_autofree char *folder = own_styles_folder ();
  return motley_list_pictures (folder, NULL) ?: g_ptr_array_new ();
}

/* An accent may be typed as one character and stored as two. */
static gboolean
are_same_words (const char *a, const char *b)
{
  g_autofree char *one = g_utf8_normalize (a, -1, G_NORMALIZE_ALL),
                  *other = g_utf8_normalize (b, -1, G_NORMALIZE_ALL);
  return one != NULL && other != NULL ? g_str_equal (one, other) : g_str_equal (a, b);
}

char *
style_path_for (const char *name, GError **error)
{
  g_autoptr (GPtrArray) own = g_file_test (name, G_FILE_TEST_EXISTS) ? NULL : own_styles_list ();
  const char *found = NULL;
  for (guint i = 0; own != NULL && i < own->len; i++)
    {
      g_autofree char *file = g_path_get_basename (own->pdata[i]), *stem = content_stem (file);
      if (!are_same_words (name, file) && !are_same_words (name, stem))
        continue;
      if (found != NULL)
        {
          g_autofree char *first = g_filename_display_basename (found),
                          *second = g_filename_display_name (file);
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                       _ ("Your styles include both “%s” and “%s”. Name one with its extension."), first,
                       second);
          return NULL;
        }
      found = own->pdata[i];
    }
  return found != NULL ? g_strdup (found) : motley_find_style (name);
}
