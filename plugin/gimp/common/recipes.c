#include "recipes.h"

#include <glib/gi18n-lib.h>

#include "session.h"
#include "sources.h"

void
motley_add_notice (GString *notices, const char *line)
{
  if (notices != NULL && line != NULL)
    g_string_append_printf (notices, "%s%s", notices->len > 0 ? "\n" : "", line);
}

/* Of one source, or of a folder's. The first of them keeps the digest for next time. */
static MotleyIdentity *
identify (Source **sources, guint count, GError **error)
{
  MotleyIdentity *known = source_whole (sources[0])->identity;
  g_autofree MotleyPicture **pictures = g_new (MotleyPicture *, count);
  for (guint i = 0; i < count; i++)
    {
      const Source *whole = source_whole (sources[i]);
      pictures[i] = whole->stored != NULL ? whole->stored : whole->picture;
    }
  if (known->digest == NULL && !motley_identity_take_digest (known, pictures, count, NULL, error))
    return NULL;

  MotleyIdentity *identity = motley_identity_copy (known);
  identity->crop = sources[0]->crop;
  return identity;
}

MotleyRecipe *
motley_recipe_of (const Variation *variation, const Source *content, GError **error)
{
  g_autoptr (MotleyRecipe) recipe = motley_recipe_new (&variation->params, variation->lock);
  recipe->model_hash = motley_model_hash (&variation->params, error);
  if (recipe->model_hash == NULL)
    return NULL;
  recipe->content = content != NULL ? identify ((Source **) &content, 1, error) : NULL;
  if (content != NULL && recipe->content == NULL)
    return NULL;

  Source **styles = (Source **) variation->styles->pdata;
  for (guint first = 0, end = 1; first < variation->styles->len; first = end++)
    {
      while (end < variation->styles->len && styles[end]->shares_weight)
        end++;
      MotleyIdentity *identity = identify (styles + first, end - first, error);
      if (identity == NULL)
        return NULL;
      g_ptr_array_add (recipe->styles, identity);
      if (styles[first]->origin.layer != 0)
        motley_session_note_style (identity, host_item_by_id (styles[first]->origin.layer));
    }
  return g_steal_pointer (&recipe);
}

gboolean
motley_compare_content (const MotleyRecipe *recipe, const Source *content, GString *notices, GError **error)
{
  g_autoptr (MotleyRecipe) now = motley_recipe_new (&recipe->params, NULL);
  now->content = identify ((Source **) &content, 1, error);
  g_autofree char *changes = motley_recipe_changes (recipe, now);
  motley_add_notice (notices, changes);
  return now->content != NULL;
}

typedef struct
{
  HostImage image;
  int thumbnail_size;
  GString *notices; /* NULL takes the styles as they are */
  gboolean needs_all;
} Search;

/* Where a style may be now, likeliest first. The first `certain` of them are the style, even if it has
 * changed. The others only share its name or tattoo, and must have its pixels too. */
static GArray *
list_places (const Search *search, const MotleyIdentity *style, guint *certain)
{
  HostImage image = search->image;
  GArray *places = g_array_new (FALSE, FALSE, sizeof (Origin));
  HostItem seen = motley_session_find_style (style);
  if (seen != HOST_NONE)
    g_array_append_vals (places, &(Origin){ .layer = host_item_id (seen) }, 1);

  g_autofree char *path = style->kind != MOTLEY_IDENTITY_LAYER ? motley_identity_locate (style, NULL) : NULL;
  if (path != NULL)
    g_array_append_vals (places, &(Origin){ .path = g_intern_string (path) }, 1);

  *certain = places->len;
  HostItem marked = style->tattoo != 0 && image != HOST_NONE
                        ? gimp_image_get_layer_by_tattoo (image, style->tattoo)
                        : HOST_NONE;
  if (marked != HOST_NONE)
    {
      g_autofree char *name = gimp_item_get_name (marked);
      gboolean same_name = g_strcmp0 (name, style->name) == 0;
      /* Where pixels are compared, it goes before its twin in another copy of the image. */
      g_array_insert_vals (places, same_name && search->notices != NULL ? 0 : places->len,
                           &(Origin){ .layer = host_item_id (marked) }, 1);
      *certain += same_name;
    }

  g_autoptr (GPtrArray) layers = motley_list_layers (0);
  for (guint i = 0; i < layers->len; i++)
    if (g_str_equal (((Source *) layers->pdata[i])->name, style->name))
      g_array_append_vals (places, &((Source *) layers->pdata[i])->origin, 1);
  return places;
}

static gboolean
is_unchanged (const MotleyIdentity *style, const GPtrArray *sources)
{
  g_autoptr (MotleyIdentity) now = identify ((Source **) sources->pdata, sources->len, NULL);
  return now != NULL && (style->digest == NULL || g_str_equal (style->digest, now->digest));
}

static void
report_gone (const MotleyIdentity *style, GError **error)
{
  if (style->kind == MOTLEY_IDENTITY_LAYER)
    g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                 _ ("The style layer “%s” is gone. Open its image, or choose another style."), style->name);
  else
    g_free (motley_identity_locate (style, error));
}

/* The uncropped sources of one style. */
static GPtrArray *
find_style (const Search *search, const MotleyIdentity *style, GError **error)
{
  guint certain;
  g_autoptr (GArray) places = list_places (search, style, &certain);
  g_autoptr (GPtrArray) changed = NULL;
  g_autoptr (GError) failure = NULL;
  for (guint i = 0; i < places->len; i++)
    {
      g_autoptr (GPtrArray) sources =
          motley_open_styles (&g_array_index (places, Origin, i), 1, search->image, search->thumbnail_size,
                              i < certain && failure == NULL ? &failure : NULL);
      if (sources != NULL && ((i < certain && search->notices == NULL) || is_unchanged (style, sources)))
        return g_steal_pointer (&sources);
      if (i < certain && changed == NULL)
        changed = g_steal_pointer (&sources);
    }

  if (changed == NULL && failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (changed == NULL)
    report_gone (style, error);
  return g_steal_pointer (&changed);
}

/* A style that has shrunk may no longer hold its crop, and is then used whole. */
static void
add_cropped (GPtrArray *styles, const GPtrArray *sources, const MotleyRect *crop)
{
  for (guint i = 0; i < sources->len; i++)
    {
      Source *part = crop->width > 0 ? source_new_crop (sources->pdata[i], crop, NULL) : NULL;
      g_ptr_array_add (styles, part != NULL ? part : source_ref (sources->pdata[i]));
    }
}

static Variation *
open_recipe (const Search *search, const MotleyRecipe *recipe, GError **error)
{
  g_autoptr (MotleyRecipe) now = motley_recipe_copy (recipe);
  now->params.threads = motley_session_defaults ().threads;
  g_free (now->model_hash);
  now->model_hash = motley_model_hash (&now->params, error);
  if (now->model_hash == NULL)
    return NULL;

  g_autoptr (GPtrArray) styles = g_ptr_array_new_with_free_func ((GDestroyNotify) source_unref);
  for (guint i = 0; i < now->styles->len; i++)
    {
      MotleyIdentity *style = now->styles->pdata[i];
      g_autoptr (GError) failure = NULL;
      g_autoptr (GPtrArray) sources = find_style (search, style, search->needs_all ? error : &failure);
      if (sources == NULL && search->needs_all)
        return NULL;
      if (sources == NULL)
        {
          motley_add_notice (search->notices, failure->message);
          now->params.style_weights = NULL; /* they no longer line up with the styles */
          continue;
        }
      g_free (style->digest);
      style->digest = g_strdup (((Source *) sources->pdata[0])->identity->digest);
      add_cropped (styles, sources, &style->crop);
    }

  g_autofree char *changes = motley_recipe_changes (recipe, now);
  motley_add_notice (search->notices, changes);
  return variation_new (&now->params, styles, now->lock);
}

Variation *
motley_open_recipe (const MotleyRecipe *recipe, HostImage image, int thumbnail_size, GString *notices,
                    GError **error)
{
  return open_recipe (&(Search){ image, thumbnail_size, notices, FALSE }, recipe, error);
}

Variation *
motley_open_whole_recipe (const MotleyRecipe *recipe, HostImage image, GString *notices, GError **error)
{
  return open_recipe (&(Search){ image, 0, notices, TRUE }, recipe, error);
}
