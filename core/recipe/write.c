/* A recipe as JSON. It is laid out here, since json-glib would write 0.8 as 0.80000000000000004. */
#include "folders.h"
#include "format.h"
#include "image/lock.h"
#include "places.h"
#include "settings/params.h"

/* What becomes of the paths of the pictures and the model. */
typedef enum
{
  PATHS_WRITTEN,
  PATHS_NOTED, /* in the private index */
  PATHS_DROPPED,
} Paths;

/* Starts a member of the object that is open. A depth of 0 stays on the line. */
static void
add_key (GString *json, int depth, const char *key)
{
  g_string_append_printf (json, "%s%s%*s\"%s\": ", json->str[json->len - 1] == '{' ? "" : ",",
                          depth > 0 ? "\n" : " ", 2 * depth, "", key);
}

/* Adds nothing for NULL. */
static void
add_text (GString *json, int depth, const char *key, const char *text)
{
  if (text == NULL)
    return;
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), valid);
  g_autofree char *quoted = json_to_string (node, FALSE);
  add_key (json, depth, key);
  g_string_append (json, quoted);
}

/* JSON has no place for a name that is not UTF-8, but a URI has. */
static void
add_path (GString *json, int depth, const char *key, const char *path)
{
  g_autofree char *uri =
      path != NULL && !g_utf8_validate (path, -1, NULL) ? g_filename_to_uri (path, NULL, NULL) : NULL;
  add_text (json, depth, key, uri != NULL ? uri : path);
}

static void
add_number (GString *json, int depth, const char *key, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  if (g_ascii_strtod (g_ascii_formatd (number, sizeof number, "%.15g", value), NULL) != value)
    g_ascii_dtostr (number, sizeof number, value);
  add_key (json, depth, key);
  g_string_append (json, number);
}

/* All but the model, which a recipe and its locks share. */
static void
add_settings (GString *json, int depth, const MotleyParams *params)
{
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if (info->role != MOTLEY_ROLE_PICTURE || info->offset == G_STRUCT_OFFSET (MotleyParams, model))
      continue;
    else if (info->kind == MOTLEY_PARAM_TEXT)
      add_text (json, depth, info->name, G_STRUCT_MEMBER (const char *, params, info->offset));
    else if (param_word (info, motley_params_get (params, info)) != NULL)
      add_text (json, depth, info->name, param_word (info, motley_params_get (params, info)));
    else
      add_number (json, depth, info->name, motley_params_get (params, info));
}

static void
add_model (GString *json, const MotleyRecipe *recipe, Paths paths)
{
  if (recipe->params.model == NULL)
    return;
  g_autofree char *path = file_absolute_path (recipe->params.model, NULL),
                  *name = g_filename_display_basename (path);
  add_path (json, 2, "model", paths == PATHS_WRITTEN ? path : name);
  if (paths == PATHS_NOTED)
    places_note (name, recipe->model_hash, path);
}

static void
add_stencil (GString *json, const MotleyStencil *stencil)
{
  if (stencil == NULL)
    {
      g_string_append (json, "null");
      return;
    }
  g_string_append_printf (json, "{ \"width\": %d, \"height\": %d", stencil->width, stencil->height);
  for (int i = 0; i < stencil->colour_count; i++)
    g_string_append_printf (json, "%s\"#%06x\"%s", i == 0 ? ", \"colours\": [" : ", ", stencil->colours[i],
                            i + 1 == stencil->colour_count ? "]" : "");
  g_autofree char *cells = recipe_pack_bytes (stencil->cells, (gsize) stencil->width * stencil->height);
  g_string_append_printf (json, ", \"cells\": \"%s\" }", cells);
}

static void
add_guides (GString *json, int depth, const MotleyGuides *guides)
{
  const char *const keys[] = { "guide", "protect", "selection" };
  const MotleyStencil *const stencils[] = { guides->guide, guides->protect, guides->selection };
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (stencils[i] != NULL)
      {
        add_key (json, depth, keys[i]);
        add_stencil (json, stencils[i]);
      }
}

static void
add_identity (GString *json, const MotleyIdentity *identity, Paths paths)
{
  g_string_append_c (json, '{');
  add_text (json, 0, "kind", recipe_identity_kinds[identity->kind]);
  /* Without its path, a bundled style is found by its name, so that must be the file's. */
  gboolean is_bundled = identity->kind == MOTLEY_IDENTITY_BUNDLED;
  add_text (json, 0, "name", is_bundled && paths != PATHS_WRITTEN ? identity->path : identity->name);
  if (paths == PATHS_WRITTEN)
    add_path (json, 0, "path", identity->path);
  else if (paths == PATHS_NOTED && !is_bundled)
    places_note (identity->name, identity->digest, identity->path);
  if (identity->tattoo != 0)
    add_number (json, 0, "tattoo", identity->tattoo);
  add_text (json, 0, "digest", identity->digest);
  add_text (json, 0, "fingerprint", identity->fingerprint);
  const MotleyRect *crop = &identity->crop;
  if (crop->width > 0)
    g_string_append_printf (json, ", \"crop\": [%d, %d, %d, %d]", crop->x, crop->y, crop->width,
                            crop->height);
  if (identity->is_visible)
    g_string_append (json, ", \"visible\": true");
  for (guint i = 0; identity->guides != NULL && i < identity->guides->len; i++)
    {
      g_string_append (json, i == 0 ? ", \"guides\": [" : ", ");
      add_stencil (json, identity->guides->pdata[i]);
      g_string_append (json, i + 1 == identity->guides->len ? "]" : "");
    }
  g_string_append (json, " }");
}

static void
add_styles (GString *json, int depth, const GPtrArray *styles, Paths paths)
{
  add_key (json, depth, "styles");
  g_string_append_c (json, '[');
  for (guint i = 0; i < styles->len; i++)
    {
      g_string_append_printf (json, "%s\n%*s", i > 0 ? "," : "", 2 * depth + 2, "");
      add_identity (json, styles->pdata[i], paths);
    }
  g_string_append_printf (json, "\n%*s]", 2 * depth, "");
}

/* A bit a pixel, the first in the lowest place. */
static char *
pack_mask (const guint8 *mask, gsize pixels)
{
  g_autofree guint8 *bits = g_malloc0 ((pixels + 7) / 8);
  for (gsize i = 0; i < pixels; i++)
    bits[i / 8] |= (mask[i] != 0) << i % 8;
  return recipe_pack_bytes (bits, (pixels + 7) / 8);
}

/* The earliest comes first. */
static void
add_locks (GString *json, const MotleyLock *lock, Paths paths)
{
  if (lock->held_lock != NULL)
    add_locks (json, lock->held_lock, paths);
  g_string_append_printf (json, "%s\n    { \"settings\": {", lock->held_lock != NULL ? "," : "");
  add_settings (json, 0, &lock->held_params);
  g_string_append (json, " }");
  if (lock->held_styles.identities != NULL)
    add_styles (json, 3, lock->held_styles.identities, paths);
  add_guides (json, 3, &lock->held_guides);
  g_autofree char *bits = pack_mask (lock->mask, (gsize) lock->width * lock->height);
  g_string_append_printf (json, ",\n      \"width\": %d, \"height\": %d, \"mask\": \"%s\" }", lock->width,
                          lock->height, bits);
}

static void
add_film (GString *json, const MotleyRecipe *recipe, Paths paths)
{
  if (recipe->first_frame > 0)
    {
      add_key (json, 1, "frames");
      g_string_append_printf (json, "[%d, %d]", recipe->first_frame, recipe->last_frame);
    }
  if (recipe->frame_rate > 0)
    add_number (json, 1, "frame-rate", recipe->frame_rate);
  if (recipe->keys != NULL)
    {
      add_key (json, 1, "keys");
      add_identity (json, recipe->keys, paths);
    }
}

static char *
to_json (const MotleyRecipe *recipe, Paths paths)
{
  GString *json = g_string_new ("{");
  add_number (json, 1, "format", MOTLEY_RECIPE_FORMAT);
  add_key (json, 1, "settings");
  g_string_append_c (json, '{');
  add_settings (json, 2, &recipe->params);
  add_model (json, recipe, paths);
  g_string_append (json, "\n  }");
  if (recipe->content != NULL)
    {
      add_key (json, 1, "content");
      add_identity (json, recipe->content, paths);
    }
  add_film (json, recipe, paths);
  add_styles (json, 1, recipe->styles, paths);
  add_guides (json, 1, &recipe->guides);
  if (recipe->lock != NULL)
    {
      add_key (json, 1, "locks");
      g_string_append_c (json, '[');
      add_locks (json, recipe->lock, paths);
      g_string_append (json, "\n  ]");
    }
  add_text (json, 1, "model-hash", recipe->model_hash);
  g_string_append (json, "\n}\n");
  return g_string_free (json, FALSE);
}

char *
motley_recipe_to_json (const MotleyRecipe *recipe)
{
  return to_json (recipe, PATHS_WRITTEN);
}

char *
recipe_publish (const MotleyRecipe *recipe)
{
  return to_json (recipe, PATHS_NOTED);
}

gboolean
recipe_paints_alike (const MotleyRecipe *recipe, const MotleyRecipe *other)
{
  MotleyRecipe a = *recipe, b = *other;
  a.content = b.content = NULL;
  g_autofree char *one = to_json (&a, PATHS_DROPPED), *another = to_json (&b, PATHS_DROPPED);
  return g_str_equal (one, another);
}
