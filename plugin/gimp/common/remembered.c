#include "remembered.h"

#define LAST_RECIPE "motley-last-recipe"
#define LAST_CONTENT "motley-last-content"

int
preferred_threads (void)
{
  MotleyParams params = motley_params_default ();
  g_autofree char *processors = gimp_gimprc_query ("num-processors");
  if (processors != NULL)
    motley_params_set_text (&params, "threads", processors, NULL);
  return params.threads;
}

static void
keep (const char *name, const char *text)
{
  GimpParasite *parasite = gimp_parasite_new (name, 0, strlen (text) + 1, text);
  gimp_attach_parasite (parasite);
  gimp_parasite_free (parasite);
}

static void
keep_layer (const char *name, int layer)
{
  g_autofree char *id = g_strdup_printf ("%d", layer);
  keep (name, id);
}

/* GIMP never reuses an id. */
static HostItem
kept_layer (const char *name)
{
  g_autofree char *id = host_parasite_text (gimp_get_parasite (name));
  HostItem layer = id != NULL ? host_item_by_id ((int) g_ascii_strtoll (id, NULL, 10)) : HOST_NONE;
  return gimp_item_is_valid (layer) ? layer : HOST_NONE;
}

void
last_recipe_save (const MotleyRecipe *recipe, HostItem content)
{
  g_autofree char *text = motley_recipe_to_json (recipe);
  keep (LAST_RECIPE, text);
  keep_layer (LAST_CONTENT, gimp_item_is_valid (content) ? host_item_id (content) : 0);
}

HostItem
last_content (void)
{
  return kept_layer (LAST_CONTENT);
}

MotleyRecipe *
last_recipe_load (void)
{
  g_autofree char *text = host_parasite_text (gimp_get_parasite (LAST_RECIPE));
  return text != NULL ? motley_recipe_from_json (text, -1, NULL) : NULL;
}

static char *
key_of (const MotleyIdentity *style)
{
  return g_strconcat ("motley-style-", style->name, "-", style->digest, NULL);
}

void
style_layer_note (const MotleyIdentity *style, int layer)
{
  g_autofree char *key = key_of (style);
  keep_layer (key, layer);
}

HostItem
style_layer_find (const MotleyIdentity *style)
{
  g_autofree char *key = key_of (style);
  return kept_layer (key);
}
