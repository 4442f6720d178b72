#include "script.h"

#include <glib/gi18n-lib.h>

#include "lock-mask.h"
#include "recipes.h"
#include "results.h"
#include "session.h"
#include "sources.h"

void
motley_script_add_number (GString *arguments, const char *name, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (value != -1)
    g_string_append_printf (arguments, "%s=%s ", name, g_ascii_dtostr (text, sizeof text, value));
}

static gpointer
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM, message);
  return NULL;
}

/* Apart, so that a stray quote or sign in the options cannot change an argument. */
static GStrv
split_script (const MotleyScript *script, GError **error)
{
  g_auto (GStrv) arguments = motley_options_split (script->arguments, error);
  g_auto (GStrv) options = arguments != NULL ? motley_options_split (script->options, error) : NULL;
  if (options == NULL)
    return NULL;
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_strv_builder_addv (words, (const char **) arguments);
  g_strv_builder_addv (words, (const char **) options);
  return g_strv_builder_end (words);
}

/* The value of the last word with that key, or NULL. */
static const char *
value_of (char **words, const char *key)
{
  const char *value = NULL;
  for (; *words != NULL; words++)
    if (g_str_has_prefix (*words, key) && (*words)[strlen (key)] == '=')
      value = *words + strlen (key) + 1;
  return value != NULL && *value != '\0' ? value : NULL;
}

/* A channel or layer of the image, by its name or its id. */
static HostItem
find_item (HostImage image, const char *name)
{
  if (image == HOST_NONE)
    return HOST_NONE;
  HostItem item = gimp_image_get_channel_by_name (image, name);
  if (item == HOST_NONE)
    item = gimp_image_get_layer_by_name (image, name);
  gint64 id;
  if (item == HOST_NONE && g_ascii_string_to_signed (name, 10, 1, G_MAXINT32, &id, NULL))
    item = host_item_by_id ((int) id);
  return gimp_item_is_valid (item) && gimp_item_is_drawable (item) && gimp_item_get_image (item) == image
             ? item
             : HOST_NONE;
}

static MotleyRecipe *
read_recipe (const char *name, HostImage image, GError **error)
{
  HostItem layer = find_item (image, name);
  if (layer == HOST_NONE)
    return motley_recipe_load (name, error);

  g_autoptr (GError) failure = NULL;
  MotleyRecipe *recipe = motley_result_recipe (layer, &failure);
  if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (recipe == NULL)
    g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
                 _ ("The layer “%s” has no recipe: Motley did not paint it."), name);
  return recipe;
}

static void
add_path (GArray *styles, const char *name)
{
  g_autofree char *path = motley_find_style (name);
  g_array_append_vals (styles, &(Origin){ .path = g_intern_string (path) }, 1);
}

static GArray *
list_styles (const MotleyScript *script, char **words, GError **error)
{
  gboolean has_file = script->style_file[0] != '\0';
  if (script->style_layer != HOST_NONE && has_file)
    return refuse (error, _ ("Give style-layer or style-file, not both. The option style=FILE adds styles."));

  GArray *styles = g_array_new (FALSE, FALSE, sizeof (Origin));
  if (script->style_layer != HOST_NONE)
    g_array_append_vals (styles, &(Origin){ .layer = host_item_id (script->style_layer) }, 1);
  if (has_file)
    add_path (styles, script->style_file);
  for (; *words != NULL; words++)
    if (g_str_has_prefix (*words, "style="))
      add_path (styles, *words + strlen ("style="));
  return styles;
}

static gboolean
apply_settings (MotleyParams *params, char **words, GError **error)
{
  for (; *words != NULL; words++)
    {
      g_auto (GStrv) parts = g_strsplit (*words, "=", 2);
      if (!g_str_equal (parts[0], "style") && !g_str_equal (parts[0], "recipe")
          && !motley_params_set_text (params, parts[0], parts[1], error))
        return FALSE;
    }
  return motley_params_check (params, error);
}

/* Puts a lock on top of the recipe's own. */
static gboolean
add_lock (MotleyRecipe *recipe, const MotleyParams *held, HostImage image, HostItem content, GError **error)
{
  const char *name = recipe->params.lock_mask;
  HostItem item = find_item (image, name);
  g_autoptr (MotleyPicture) mask = item != HOST_NONE ? motley_lock_mask_from_item (item, content, error)
                                                     : motley_lock_mask_from_file (name, error);
  g_autoptr (MotleyLock) beneath = g_steal_pointer (&recipe->lock);
  recipe->lock = mask != NULL ? motley_lock_new_from_picture (mask, held, beneath, error) : NULL;
  return recipe->lock != NULL;
}

static Variation *
open_variation (const MotleyRecipe *recipe, const GArray *origins, HostImage image, GError **error)
{
  g_autoptr (GString) notices = g_string_new (NULL);
  g_autoptr (Variation) restored = motley_open_whole_recipe (recipe, image, notices, error);
  if (restored == NULL)
    return NULL;
  g_autoptr (GPtrArray) styles = origins->len > 0 ? motley_open_styles (&g_array_index (origins, Origin, 0),
                                                                        origins->len, image, 0, error)
                                                  : g_ptr_array_ref (restored->styles);
  if (styles == NULL)
    return NULL;
  if (notices->len > 0)
    gimp_message (notices->str);
  return variation_new (&recipe->params, styles, recipe->lock);
}

Variation *
motley_script_open (const MotleyScript *script, HostItem content, GError **error)
{
  HostImage image = content != HOST_NONE ? gimp_item_get_image (content) : HOST_NONE;
  g_auto (GStrv) words = split_script (script, error);
  g_autoptr (GArray) origins = words != NULL ? list_styles (script, words, error) : NULL;
  if (origins == NULL)
    return NULL;

  MotleyParams defaults = motley_session_defaults ();
  const char *recipe_name = value_of (words, "recipe");
  g_autoptr (MotleyRecipe) recipe =
      recipe_name != NULL ? read_recipe (recipe_name, image, error) : motley_recipe_new (&defaults, NULL);
  if (recipe == NULL)
    return NULL;
  if (origins->len == 0 && recipe->styles->len == 0)
    return refuse (error, _ ("There is no style. Give style-layer or style-file."));
  if (origins->len > 0 && recipe->styles->len > 0 && origins->len != recipe->styles->len)
    recipe->params.style_weights = NULL;
  if (origins->len > 0)
    g_ptr_array_set_size (recipe->styles, 0);

  MotleyParams held = recipe->params;
  recipe->params.threads = defaults.threads;
  if (!apply_settings (&recipe->params, words, error))
    return NULL;
  if (recipe_name == NULL)
    {
      held = recipe->params;
      held.seed = held.lock_seed;
      held.count = 1;
    }
  if (recipe->params.lock_mask != NULL && !add_lock (recipe, &held, image, content, error))
    return NULL;
  return open_variation (recipe, origins, image, error);
}
