/* From a tree to a recipe. The tree may be anyone's, so nothing in it is taken on trust. */
#include <string.h>

#include "folders.h"
#include "format.h"
#include "image/lock.h"
#include "image/stencil.h"
#include "places.h"

/* In all the stencils of a recipe. The longest chain of locks has less, with guides on every link. */
#define MOST_CELLS (160 << 20)

typedef struct
{
  const char *path, *folder; /* of the file that holds the recipe; may be NULL */
  int format;
  const char *model_hash; /* may be NULL */
  gsize cells;            /* of the stencils so far */
  GError *error;          /* the first */
} Reader;

static void
refuse_member (Reader *reader, const char *key)
{
  if (reader->error == NULL)
    recipe_refuse (&reader->error, _ ("Its “%s” is missing or wrong."), key);
}

/* NULL if it is absent, or not of that type. */
static JsonNode *
member (Reader *reader, JsonObject *object, const char *key, GType type)
{
  JsonNode *node = json_object_get_member (object, key);
  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return NULL;
  if (json_node_get_value_type (node) == type)
    return node;
  refuse_member (reader, key);
  return NULL;
}

static const char *
text_member (Reader *reader, JsonObject *object, const char *key)
{
  JsonNode *node = member (reader, object, key, G_TYPE_STRING);
  if (node == NULL || g_utf8_validate (json_node_get_string (node), -1, NULL))
    return node != NULL ? json_node_get_string (node) : NULL;
  refuse_member (reader, key);
  return NULL;
}

/* A string, number or truth value as text. NULL for anything else. */
static char *
scalar_text (JsonNode *node)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  if (node == NULL || !JSON_NODE_HOLDS_VALUE (node))
    return NULL;
  return json_node_get_value_type (node) == G_TYPE_STRING
             ? g_utf8_make_valid (json_node_get_string (node), -1)
             : g_strdup (g_ascii_dtostr (number, sizeof number, json_node_get_double (node)));
}

/* Written as 1, 1.0 or "1". The lowest if it is wrong. */
static gint64
whole_number (Reader *reader, JsonNode *node, const char *key, gint64 lowest, gint64 highest)
{
  g_autofree char *text = scalar_text (node);
  gint64 number;
  if (text != NULL && g_ascii_string_to_signed (g_strstrip (text), 10, lowest, highest, &number, NULL))
    return number;
  refuse_member (reader, key);
  return lowest;
}

/* The node's object if it has no members but the known ones, so that a misspelt one is not passed over. */
static JsonObject *
object_of (Reader *reader, JsonNode *node, const char *key, const char *const *known)
{
  if (!JSON_NODE_HOLDS_OBJECT (node))
    refuse_member (reader, key);
  if (reader->error != NULL)
    return NULL;
  g_autoptr (GList) names = json_object_get_members (json_node_get_object (node));
  for (GList *name = names; name != NULL && reader->error == NULL; name = name->next)
    if (!g_strv_contains (known, name->data))
      {
        g_autofree char *shown = g_utf8_make_valid (name->data, -1);
        recipe_refuse (&reader->error, _ ("“%s” is no part of a recipe."), shown);
      }
  return reader->error == NULL ? json_node_get_object (node) : NULL;
}

static char *
absolute_path (const Reader *reader, const char *text)
{
  g_autofree char *path = g_filename_from_uri (text, NULL, NULL);
  return file_absolute_path (path != NULL ? path : text, reader->folder);
}

static void
read_setting (JsonObject *settings G_GNUC_UNUSED, const char *key, JsonNode *node, gpointer data)
{
  Reader *reader = ((gpointer *) data)[0];
  MotleyParams *params = ((gpointer *) data)[1];
  if (reader->error != NULL)
    return;
  g_autofree char *name = g_strstrip (g_utf8_make_valid (key, -1));
  const MotleyParamInfo *info = motley_param_find (name);
  g_autofree char *text = scalar_text (node);
  if (info != NULL && info->role != MOTLEY_ROLE_PICTURE)
    recipe_refuse (&reader->error, _ ("A recipe cannot set %s."), name);
  else if (text == NULL)
    refuse_member (reader, name);
  else
    motley_params_set_text (params, name, text, &reader->error);
}

/* A value that somebody has typed into an old preset counts. */
static gboolean
is_given (JsonObject *settings, const char *name)
{
  return settings != NULL && json_object_has_member (settings, name);
}

/* Gives the settings that came after the recipe's format the values with which it paints as it did. */
static void
migrate (const Reader *reader, JsonObject *settings, MotleyParams *params)
{
  if (reader->format < 2 && params->style_weights != NULL)
    params->weigh_search = FALSE;
  if (reader->format < 2)
    params->keep_horizons = FALSE;
  if (reader->format < RECIPE_FORMAT_OF_SUBJECTS && !is_given (settings, "match-subjects"))
    params->match_subjects = 0;
  if (reader->format < RECIPE_FORMAT_OF_PRINTS && !is_given (settings, "print-grain"))
    params->print_grain = MOTLEY_GRAIN_NONE;
  /* Only where it counts, so that a joint that is asked for later is patched. */
  if (reader->format < RECIPE_FORMAT_OF_PRINTS && !is_given (settings, "patch-joints")
      && params->seamless == MOTLEY_SEAMLESS_BOTH)
    params->patch_joints = FALSE;
}

/* NULL if it is gone, so that Motley's own takes its place. Without a hash to tell of that, it is refused. */
static const char *
find_model (Reader *reader, const char *written)
{
  g_autofree char *noted = places_find (written, reader->model_hash),
                  *stated = absolute_path (reader, written);
  const char *path = noted != NULL && g_file_test (noted, G_FILE_TEST_IS_REGULAR) ? noted : stated;
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_intern_string (path);
  if (reader->model_hash == NULL)
    recipe_refuse (&reader->error, _ ("Its model “%s” is gone."), written);
  return NULL;
}

static MotleyParams
read_settings (Reader *reader, JsonObject *owner)
{
  MotleyParams params = motley_params_default ();
  JsonNode *node = member (reader, owner, "settings", JSON_TYPE_OBJECT);
  JsonObject *settings = node != NULL ? json_node_get_object (node) : NULL;
  if (settings != NULL)
    json_object_foreach_member (settings, read_setting, (gpointer[]){ reader, &params });
  migrate (reader, settings, &params);
  if (reader->error == NULL && motley_params_check (&params, &reader->error) && params.model != NULL)
    params.model = find_model (reader, params.model);
  return params;
}

static MotleyRect
read_crop (Reader *reader, JsonObject *identity)
{
  JsonNode *node = member (reader, identity, "crop", JSON_TYPE_ARRAY);
  JsonArray *array = node != NULL ? json_node_get_array (node) : NULL;
  int sides[4] = { 0 };
  for (guint i = 0; i < 4 && array != NULL; i++)
    sides[i] =
        whole_number (reader, json_array_get_length (array) == 4 ? json_array_get_element (array, i) : NULL,
                      "crop", i >= 2, G_MAXINT32 / 2);
  return (MotleyRect){ sides[0], sides[1], sides[2], sides[3] };
}

/* The element, or NULL past the end and after an error. */
static JsonNode *
element (Reader *reader, JsonObject *object, const char *key, guint index)
{
  JsonNode *node = member (reader, object, key, JSON_TYPE_ARRAY);
  return reader->error == NULL && node != NULL && index < json_array_get_length (json_node_get_array (node))
             ? json_array_get_element (json_node_get_array (node), index)
             : NULL;
}

/* Returns how many there are, up to one too many. */
static int
read_colours (Reader *reader, JsonObject *stencil, guint32 colours[MOTLEY_MOST_GUIDE_COLOURS + 1])
{
  int count = 0;
  for (JsonNode *node;
       count <= MOTLEY_MOST_GUIDE_COLOURS && (node = element (reader, stencil, "colours", count)) != NULL;
       count++)
    {
      g_autofree char *text = scalar_text (node);
      guint64 colour = 0;
      if (text == NULL || strlen (text) != 7 || *text != '#'
          || !g_ascii_string_to_unsigned (text + 1, 16, 0, 0xffffff, &colour, NULL))
        refuse_member (reader, "colours");
      colours[count] = colour;
    }
  return count;
}

static guint8
highest_cell (const guint8 *cells, gsize count)
{
  guint8 highest = 0;
  for (gsize i = 0; i < count; i++)
    highest = MAX (highest, cells[i]);
  return highest;
}

/* NULL if the node is, or is JSON's null. A guide has colours, and a mask has none. */
static MotleyStencil *
read_stencil (Reader *reader, JsonNode *node, const char *key, gboolean is_guide)
{
  static const char *const known[] = { "width", "height", "colours", "cells", NULL };
  JsonObject *object =
      node != NULL && !JSON_NODE_HOLDS_NULL (node) ? object_of (reader, node, key, known) : NULL;
  if (object == NULL)
    return NULL;
  int width = whole_number (reader, json_object_get_member (object, "width"), "width", 1,
                            MOTLEY_LONGEST_STENCIL_SIDE),
      height = whole_number (reader, json_object_get_member (object, "height"), "height", 1,
                             MOTLEY_LONGEST_STENCIL_SIDE);
  guint32 colours[MOTLEY_MOST_GUIDE_COLOURS + 1];
  int count = read_colours (reader, object, colours);
  if (is_guide != (count > 0))
    refuse_member (reader, "colours");
  if ((reader->cells += (gsize) width * height) > MOST_CELLS && reader->error == NULL)
    recipe_refuse (&reader->error, _ ("It is larger than any recipe."));
  const char *text = text_member (reader, object, "cells");
  g_autofree guint8 *cells =
      text != NULL && reader->error == NULL ? recipe_unpack_bytes (text, (gsize) width * height) : NULL;
  if (cells == NULL || (is_guide && highest_cell (cells, (gsize) width * height) > count))
    refuse_member (reader, "cells");
  return reader->error == NULL ? motley_stencil_new (cells, width, height, colours, count, &reader->error)
                               : NULL;
}

static MotleyGuides
read_guides (Reader *reader, JsonObject *owner)
{
  MotleyGuides guides = { .guide =
                              read_stencil (reader, json_object_get_member (owner, "guide"), "guide", TRUE) };
  guides.protect = read_stencil (reader, json_object_get_member (owner, "protect"), "protect", FALSE);
  guides.selection = read_stencil (reader, json_object_get_member (owner, "selection"), "selection", FALSE);
  return guides;
}

/* NULL if there are none. */
static GPtrArray *
read_style_guides (Reader *reader, JsonObject *identity)
{
  g_autoptr (GPtrArray) guides = stencils_new ();
  for (JsonNode *node; (node = element (reader, identity, "guides", guides->len)) != NULL
                       && motley_check_style_count (guides->len + 1, &reader->error);)
    g_ptr_array_add (guides, read_stencil (reader, node, "guides", TRUE));
  return guides->len > 0 ? g_steal_pointer (&guides) : NULL;
}

static MotleyIdentity *
read_identity (Reader *reader, JsonNode *node, const char *key)
{
  static const char *const known[] = { "kind", "name",   "path",    "tattoo",      "digest",
                                       "crop", "guides", "visible", "fingerprint", NULL };
  JsonObject *object = object_of (reader, node, key, known);
  if (object == NULL)
    return NULL;
  const char *kind = text_member (reader, object, "kind"), *name = text_member (reader, object, "name"),
             *path = text_member (reader, object, "path");
  g_autoptr (MotleyIdentity) identity = g_new0 (MotleyIdentity, 1);
  while (recipe_identity_kinds[identity->kind] != NULL
         && g_strcmp0 (recipe_identity_kinds[identity->kind], kind) != 0)
    identity->kind++;
  if (recipe_identity_kinds[identity->kind] == NULL)
    refuse_member (reader, "kind");
  else if (path != NULL && identity->kind != MOTLEY_IDENTITY_LAYER ? *path == '\0' : name == NULL)
    refuse_member (reader, identity->kind == MOTLEY_IDENTITY_LAYER ? "name" : "path");
  else if (identity->kind == MOTLEY_IDENTITY_BUNDLED)
    identity->path = g_path_get_basename (path != NULL ? path : name);
  else if (identity->kind != MOTLEY_IDENTITY_LAYER && path != NULL)
    identity->path = absolute_path (reader, path);
  identity->recipe_path = g_strdup (reader->path);
  if (json_object_has_member (object, "tattoo"))
    identity->tattoo =
        whole_number (reader, json_object_get_member (object, "tattoo"), "tattoo", 0, G_MAXUINT32);
  identity->digest = g_strdup (text_member (reader, object, "digest"));
  identity->fingerprint = g_strdup (text_member (reader, object, "fingerprint"));
  identity->crop = read_crop (reader, object);
  identity->guides = read_style_guides (reader, object);
  JsonNode *visible = member (reader, object, "visible", G_TYPE_BOOLEAN);
  identity->is_visible = visible != NULL && json_node_get_boolean (visible);
  if (reader->error != NULL)
    return NULL;
  identity->name = name != NULL ? g_strdup (name) : g_filename_display_basename (identity->path);
  return g_steal_pointer (&identity);
}

static void
read_styles (Reader *reader, JsonObject *owner, GPtrArray *styles)
{
  JsonNode *node;
  for (guint i = 0; (node = element (reader, owner, "styles", i)) != NULL; i++)
    {
      MotleyIdentity *style =
          motley_check_style_count (i + 1, &reader->error) ? read_identity (reader, node, "styles") : NULL;
      if (style != NULL)
        g_ptr_array_add (styles, style);
    }
}

/* Bytes of 0 and 255. NULL unless the text holds just that many pixels. */
static guint8 *
unpack_mask (const char *text, gsize pixels)
{
  g_autofree guint8 *bits = recipe_unpack_bytes (text, (pixels + 7) / 8);
  if (bits == NULL)
    return NULL;
  guint8 *mask = g_malloc (pixels);
  for (gsize i = 0; i < pixels; i++)
    mask[i] = bits[i / 8] >> i % 8 & 1 ? 255 : 0;
  return mask;
}

static MotleyLock *
read_lock (Reader *reader, JsonNode *node, MotleyLock *earlier)
{
  static const char *const known[] = { "settings", "styles", "guide", "protect",
                                       "width",    "height", "mask",  NULL };
  JsonObject *object = object_of (reader, node, "locks", known);
  if (object == NULL)
    return NULL;
  MotleyParams held = read_settings (reader, object);
  int width =
      whole_number (reader, json_object_get_member (object, "width"), "width", 1, MOTLEY_LONGEST_MASK_SIDE);
  int height =
      whole_number (reader, json_object_get_member (object, "height"), "height", 1, MOTLEY_LONGEST_MASK_SIDE);
  const char *bits = text_member (reader, object, "mask");
  g_autofree guint8 *mask = bits != NULL ? unpack_mask (bits, (gsize) width * height) : NULL;
  if (mask == NULL)
    refuse_member (reader, "mask");
  g_autoptr (GPtrArray) styles = identities_new ();
  read_styles (reader, object, styles);
  g_auto (MotleyGuides) guides = read_guides (reader, object);
  MotleyLock *lock =
      reader->error == NULL ? motley_lock_new (mask, width, height, &held, earlier, &reader->error) : NULL;
  if (lock != NULL && styles->len > 0)
    lock->held_styles.identities = g_steal_pointer (&styles);
  if (lock != NULL)
    guides_set (&lock->held_guides, &guides);
  return lock;
}

static void
read_film (Reader *reader, JsonObject *object, MotleyRecipe *recipe)
{
  if (json_object_has_member (object, "frames"))
    {
      recipe->first_frame =
          whole_number (reader, element (reader, object, "frames", 0), "frames", 1, G_MAXINT32);
      recipe->last_frame = whole_number (reader, element (reader, object, "frames", 1), "frames",
                                         recipe->first_frame, G_MAXINT32);
    }
  if (json_object_has_member (object, "frame-rate"))
    {
      g_autofree char *rate = scalar_text (json_object_get_member (object, "frame-rate"));
      recipe->frame_rate = rate != NULL ? g_ascii_strtod (rate, NULL) : 0;
      if (!(recipe->frame_rate >= LOWEST_FRAME_RATE && recipe->frame_rate <= HIGHEST_FRAME_RATE))
        refuse_member (reader, "frame-rate");
    }
  if (json_object_has_member (object, "keys"))
    recipe->keys = read_identity (reader, json_object_get_member (object, "keys"), "keys");
}

static void
check_format (Reader *reader, JsonNode *root)
{
  JsonNode *node =
      JSON_NODE_HOLDS_OBJECT (root) ? json_object_get_member (json_node_get_object (root), "format") : NULL;
  reader->format = whole_number (reader, node, "format", 1, G_MAXINT32);
  if (reader->format > MOTLEY_RECIPE_FORMAT)
    recipe_refuse (&reader->error,
                   _ ("It has format %d, and this Motley reads up to %d. Install a newer Motley."),
                   reader->format, MOTLEY_RECIPE_FORMAT);
}

static void
read_recipe (Reader *reader, JsonNode *root, MotleyRecipe *recipe)
{
  static const char *const known[] = { "format",     "settings",  "content", "styles",     "guide",
                                       "protect",    "selection", "locks",   "model-hash", "frames",
                                       "frame-rate", "keys",      NULL };
  check_format (reader, root);
  JsonObject *object = object_of (reader, root, "format", known);
  if (object == NULL)
    return;
  recipe->format = reader->format;
  recipe->model_hash = g_strdup (text_member (reader, object, "model-hash"));
  reader->model_hash = recipe->model_hash;
  recipe->params = read_settings (reader, object);
  JsonNode *node = json_object_get_member (object, "content");
  if (node != NULL)
    recipe->content = read_identity (reader, node, "content");
  read_film (reader, object, recipe);
  read_styles (reader, object, recipe->styles);
  recipe->guides = read_guides (reader, object);
  for (guint i = 0; (node = element (reader, object, "locks", i)) != NULL; i++)
    {
      g_autoptr (MotleyLock) earlier = recipe->lock;
      recipe->lock = read_lock (reader, node, earlier);
    }
}

MotleyRecipe *
recipe_read (const char *text, gsize length, const char *path, GError **error)
{
  g_autoptr (JsonNode) root = recipe_parse_text (text, length, error);
  if (root == NULL)
    return NULL;
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;
  Reader reader = { path, .folder = folder };
  MotleyParams defaults = motley_params_default ();
  g_autoptr (MotleyRecipe) recipe = motley_recipe_new (&defaults, NULL);
  read_recipe (&reader, root, recipe);
  if (reader.error == NULL)
    return g_steal_pointer (&recipe);
  g_propagate_error (error, reader.error);
  return NULL;
}
