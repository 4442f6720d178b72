/* A recipe as JSON. It is laid out here, since json-glib would write 0.8 as 0.80000000000000004. */
#include "format.h"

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

static void
add_members (GString *json, int depth, const MotleyParams *params)
{
  g_autofree char *model = params->model != NULL ? g_canonicalize_filename (params->model, NULL) : NULL;
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if (!recipe_holds (info) || info->offset == G_STRUCT_OFFSET (MotleyParams, model))
      continue;
    else if (info->kind == MOTLEY_PARAM_TEXT)
      add_text (json, depth, info->name, G_STRUCT_MEMBER (const char *, params, info->offset));
    else if (info->kind == MOTLEY_PARAM_CHOICE)
      add_text (json, depth, info->name, info->choices[(int) motley_params_get (params, info)].name);
    else
      add_number (json, depth, info->name, motley_params_get (params, info));
  add_path (json, depth, "model", model);
}

static void
add_identity (GString *json, const MotleyIdentity *identity)
{
  g_string_append_c (json, '{');
  add_text (json, 0, "kind", recipe_identity_kinds[identity->kind]);
  add_text (json, 0, "name", identity->name);
  add_path (json, 0, "path", identity->path);
  if (identity->tattoo != 0)
    add_number (json, 0, "tattoo", identity->tattoo);
  add_text (json, 0, "digest", identity->digest);
  const MotleyRect *crop = &identity->crop;
  if (crop->width > 0)
    g_string_append_printf (json, ", \"crop\": [%d, %d, %d, %d]", crop->x, crop->y, crop->width,
                            crop->height);
  g_string_append (json, " }");
}

/* The earliest comes first. */
static void
add_locks (GString *json, const MotleyLock *lock)
{
  const MotleyLock *earlier = motley_lock_get_held_lock (lock);
  if (earlier != NULL)
    add_locks (json, earlier);
  int width, height;
  const guint8 *mask = motley_lock_get_mask (lock, &width, &height);
  g_autofree char *bits = recipe_pack_mask (mask, (gsize) width * height);
  g_string_append_printf (json, "%s\n    { \"settings\": {", earlier != NULL ? "," : "");
  add_members (json, 0, motley_lock_get_held_params (lock));
  g_string_append_printf (json, " },\n      \"width\": %d, \"height\": %d, \"mask\": \"%s\" }", width, height,
                          bits);
}

char *
motley_recipe_to_json (const MotleyRecipe *recipe)
{
  GString *json = g_string_new ("{");
  add_number (json, 1, "format", MOTLEY_RECIPE_FORMAT);
  add_key (json, 1, "settings");
  g_string_append_c (json, '{');
  add_members (json, 2, &recipe->params);
  g_string_append (json, "\n  }");
  if (recipe->content != NULL)
    {
      add_key (json, 1, "content");
      add_identity (json, recipe->content);
    }
  add_key (json, 1, "styles");
  g_string_append_c (json, '[');
  for (guint i = 0; i < recipe->styles->len; i++)
    {
      g_string_append (json, i > 0 ? ",\n    " : "\n    ");
      add_identity (json, recipe->styles->pdata[i]);
    }
  g_string_append (json, "\n  ]");
  if (recipe->lock != NULL)
    {
      add_key (json, 1, "locks");
      g_string_append_c (json, '[');
      add_locks (json, recipe->lock);
      g_string_append (json, "\n  ]");
    }
  add_text (json, 1, "model-hash", recipe->model_hash);
  g_string_append (json, "\n}\n");
  return g_string_free (json, FALSE);
}
