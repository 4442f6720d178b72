#include "settings-files.h"

gboolean
motley_save_settings (const MotleyServices *services, const Variation *variation, const char *path,
                      GError **error)
{
  g_autoptr (Variation) unlocked = variation_new (&variation->params, variation->styles, NULL);
  g_autoptr (MotleyRecipe) recipe = services->write_recipe (unlocked, error);
  return recipe != NULL && motley_recipe_save (recipe, path, error);
}

/* The painting matters more than the memory of it, so a failure is only logged. */
void
motley_save_last_settings (const MotleyServices *services, const Variation *variation)
{
  g_autofree char *path = last_settings_path ();
  g_autoptr (GError) error = NULL;
  if (!motley_save_settings (services, variation, path, &error))
    g_message ("%s", error->message);
}
