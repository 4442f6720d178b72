#include "results.h"

#include <glib/gi18n-lib.h>

#include "recipe/recipe.h"
#include "sources.h"

#define RECIPE "motley-recipe"
/* The result's own tattoo. A copy has the parasite, but another tattoo. */
#define ORIGINAL_TATTOO "motley-tattoo"

static void
attach (HostItem layer, const char *name, const char *text)
{
  GimpParasite *parasite = gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT, strlen (text) + 1, text);
  gimp_item_attach_parasite (layer, parasite);
  gimp_parasite_free (parasite);
}

static char *
text_of (HostItem layer, const char *name)
{
  return host_parasite_text (gimp_item_get_parasite (layer, name));
}

char *
result_name (const MotleyRecipe *recipe)
{
  return g_strdup_printf (_ ("Motley seed %d"), recipe->params.seed);
}

void
result_mark (HostItem layer, const MotleyRecipe *recipe)
{
  g_autofree char *json = recipe_publish (recipe);
  g_autofree char *tattoo = g_strdup_printf ("%u", (guint) gimp_item_get_tattoo (layer));
  attach (layer, RECIPE, json);
  attach (layer, ORIGINAL_TATTOO, tattoo);
}

MotleyRecipe *
result_recipe (HostItem layer, GError **error)
{
  g_autofree char *json = text_of (layer, RECIPE);
  g_autofree char *path = json != NULL ? host_image_path (gimp_item_get_image (layer)) : NULL;
  return json != NULL ? recipe_read (json, strlen (json), path, error) : NULL;
}

static HostItem
layer_by_tattoo (HostImage image, guint32 tattoo)
{
  return tattoo != 0 ? gimp_image_get_layer_by_tattoo (image, tattoo) : HOST_NONE;
}

/* The layer that Motley made: this one, the one that it is a duplicate of, or HOST_NONE in another image. */
static HostItem
find_original (HostImage image, HostItem layer)
{
  g_autofree char *mark = text_of (layer, ORIGINAL_TATTOO);
  HostItem original = layer_by_tattoo (image, mark != NULL ? g_ascii_strtoull (mark, NULL, 10) : 0);
  g_autofree char *own = text_of (layer, RECIPE);
  g_autofree char *other = original != HOST_NONE ? text_of (original, RECIPE) : NULL;
  return g_strcmp0 (own, other) == 0 ? original : HOST_NONE;
}

/* A duplicated image has new tattoos, so there the content goes by its name. */
static HostItem
named_content (HostItem layer)
{
  HostImage image = gimp_item_get_image (layer);
  g_autoptr (MotleyRecipe) recipe = result_recipe (layer, NULL);
  if (recipe == NULL || recipe->content == NULL)
    return HOST_NONE;
  HostItem original = find_original (image, layer);
  if (original == layer)
    return layer_by_tattoo (image, recipe->content->tattoo);
  return original == HOST_NONE ? gimp_image_get_layer_by_name (image, recipe->content->name) : HOST_NONE;
}

gboolean
is_result (HostItem layer)
{
  return find_original (gimp_item_get_image (layer), layer) == layer || named_content (layer) != HOST_NONE;
}

gboolean
is_result_of (HostItem layer, HostItem content)
{
  return named_content (layer) == content;
}

static gboolean
has_digest (HostItem layer, const char *digest)
{
  g_autoptr (Source) source = layer != HOST_NONE ? source_open_content (layer, 0, NULL) : NULL;
  g_autofree char *found = source != NULL ? motley_picture_digest (source->stored, NULL, NULL) : NULL;
  return found != NULL && g_strcmp0 (found, digest) == 0;
}

HostItem
result_content (HostItem layer, const MotleyRecipe *recipe)
{
  HostImage image = gimp_item_get_image (layer);
  HostItem original = find_original (image, layer);
  const MotleyIdentity *content = recipe->content;
  if (original != HOST_NONE && original != layer)
    return layer;
  if (content == NULL)
    return HOST_NONE;

  /* A tattoo means nothing outside its own image, so there the pixels must agree. */
  HostItem marked = layer_by_tattoo (image, content->tattoo);
  if (marked != HOST_NONE && (original == layer || has_digest (marked, content->digest)))
    return marked;
  HostItem named = gimp_image_get_layer_by_name (image, content->name);
  return has_digest (named, content->digest) ? named : HOST_NONE;
}

gboolean
recipe_paints_visible (const MotleyRecipe *recipe)
{
  return recipe != NULL && recipe->content != NULL && recipe->content->is_visible;
}

gboolean
recipe_is_of_film (const MotleyRecipe *recipe)
{
  return recipe != NULL && recipe->first_frame > 0;
}

gboolean
recipe_is_larger (const MotleyRecipe *recipe)
{
  return recipe != NULL && recipe->params.scale > 1;
}

char *
recipe_find_keys (const MotleyRecipe *recipe, GError **error)
{
  const MotleyIdentity *keys = recipe->keys;
  return keys == NULL                          ? NULL
         : keys->kind == MOTLEY_IDENTITY_LAYER ? g_strdup (keys->name)
                                               : motley_identity_locate (keys, error);
}

char *
recipe_content_change (const MotleyRecipe *recipe, const Source *content)
{
  g_autoptr (MotleyIdentity) now = source_identify_content (content, 1, NULL);
  return identity_change (recipe->content, now, TRUE);
}
