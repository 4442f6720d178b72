#include "presets.h"

#include <string.h>

#include "recipe/recipe.h"

#define SUFFIX ".json"
/* What a file's name may hold on any system. The rest is escaped as in an address. */
#define PLAIN_MARKS " !#$&'()+,;=@[]"

static char *
settings_path (const char *name)
{
  return g_build_filename (g_get_user_config_dir (), "motley", name, NULL);
}

char *
preset_path (const char *name)
{
  g_autofree char *folder = settings_path ("presets");
  g_autofree char *escaped = g_uri_escape_string (name, PLAIN_MARKS, TRUE);
  return g_strconcat (folder, G_DIR_SEPARATOR_S, escaped, SUFFIX, NULL);
}

char *
preset_name (const char *path)
{
  g_autofree char *stem = g_filename_display_basename (path);
  stem[strlen (stem) - strlen (SUFFIX)] = '\0';
  /* A file that somebody has copied in may have a plain per cent sign. */
  g_autofree char *name = g_uri_unescape_string (stem, NULL);
  return g_utf8_make_valid (name != NULL ? name : stem, -1);
}

static int
compare_by_name (gconstpointer path, gconstpointer other_path)
{
  g_autofree char *name = preset_name (*(char *const *) path);
  g_autofree char *other = preset_name (*(char *const *) other_path);
  return g_utf8_collate (name, other);
}

GPtrArray *
presets_list (void)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *path = settings_path ("presets");
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  for (const char *file; folder != NULL && (file = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_suffix (file, SUFFIX))
      g_ptr_array_add (paths, g_build_filename (path, file, NULL));
  g_ptr_array_sort (paths, compare_by_name);
  return paths;
}

char *
preset_find (const char *name)
{
  g_autoptr (GPtrArray) paths = presets_list ();
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *own = preset_name (paths->pdata[i]);
      if (strcmp (own, name) == 0)
        return g_strdup (paths->pdata[i]);
    }
  /* A disk may take capitals and small letters as the same, and a file may be named without escapes. */
  g_autofree char *folder = settings_path ("presets");
  g_autofree char *plain = g_strconcat (folder, G_DIR_SEPARATOR_S, name, SUFFIX, NULL);
  return g_file_test (plain, G_FILE_TEST_EXISTS) ? g_steal_pointer (&plain) : NULL;
}

char *
last_settings_path (void)
{
  return settings_path ("last" SUFFIX);
}

MotleyRecipe *
last_settings_load (void)
{
  g_autofree char *path = last_settings_path ();
  MotleyRecipe *recipe = motley_recipe_load (path, NULL);
  if (recipe != NULL && recipe->format < RECIPE_FORMAT_OF_SUBJECTS)
    recipe->params.match_subjects = motley_params_default ().match_subjects;
  if (recipe != NULL && recipe->format < RECIPE_FORMAT_OF_PRINTS)
    {
      recipe->params.print_grain = MOTLEY_GRAIN_AUTO;
      recipe->params.patch_joints = TRUE;
    }
  return recipe;
}
