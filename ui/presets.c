#include "presets.h"

#include <string.h>

#define SUFFIX ".json"
/* What a file's name may hold on any system. The rest is escaped as in an address. */
#define PLAIN_MARKS " !#$&'()+,;=@[]"

static char *
settings_path (const char *name)
{
  return g_build_filename (g_get_user_config_dir (), "motley", name, NULL);
}

char *
motley_preset_path (const char *name)
{
  g_autofree char *folder = settings_path ("presets");
  g_autofree char *escaped = g_uri_escape_string (name, PLAIN_MARKS, TRUE);
  return g_strconcat (folder, G_DIR_SEPARATOR_S, escaped, SUFFIX, NULL);
}

char *
motley_preset_name (const char *path)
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
  g_autofree char *name = motley_preset_name (*(char *const *) path);
  g_autofree char *other = motley_preset_name (*(char *const *) other_path);
  return g_utf8_collate (name, other);
}

GPtrArray *
motley_list_presets (void)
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

gboolean
motley_save_settings (const MotleyServices *services, const MotleyVariation *variation, const char *path,
                      GError **error)
{
  g_autoptr (MotleyVariation) unlocked = motley_variation_new (&variation->params, variation->styles, NULL);
  g_autoptr (MotleyRecipe) recipe = services->write_recipe (unlocked, error);
  return recipe != NULL && motley_recipe_save (recipe, path, error);
}

/* The painting matters more than the memory of it, so a failure is only logged. */
void
motley_save_last_settings (const MotleyServices *services, const MotleyVariation *variation)
{
  g_autofree char *path = settings_path ("last" SUFFIX);
  g_autoptr (GError) error = NULL;
  if (!motley_save_settings (services, variation, path, &error))
    g_message ("%s", error->message);
}

MotleyRecipe *
motley_load_last_settings (void)
{
  g_autofree char *path = settings_path ("last" SUFFIX);
  return motley_recipe_load (path, NULL);
}
