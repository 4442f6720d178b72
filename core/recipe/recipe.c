/* A recipe in memory and in a file. read.c and write.c have its JSON form. */
#include <string.h>

#include "folders.h"
#include "format.h"
#include "image/stencil.h"

gboolean
recipe_refuse (GError **error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM, format, arguments));
  va_end (arguments);
  return FALSE;
}

MotleyRecipe *
motley_recipe_new (const MotleyParams *params, MotleyLock *lock)
{
  MotleyRecipe *recipe = g_new0 (MotleyRecipe, 1);
  recipe->params = *params;
  recipe->lock = lock != NULL ? motley_lock_ref (lock) : NULL;
  recipe->styles = identities_new ();
  recipe->format = MOTLEY_RECIPE_FORMAT;
  return recipe;
}

MotleyRecipe *
motley_recipe_copy (const MotleyRecipe *recipe)
{
  MotleyRecipe *copy = motley_recipe_new (&recipe->params, recipe->lock);
  copy->content = recipe->content != NULL ? motley_identity_copy (recipe->content) : NULL;
  for (guint i = 0; i < recipe->styles->len; i++)
    g_ptr_array_add (copy->styles, motley_identity_copy (recipe->styles->pdata[i]));
  copy->model_hash = g_strdup (recipe->model_hash);
  copy->format = recipe->format;
  copy->guides = guides_copy (&recipe->guides);
  copy->keys = recipe->keys != NULL ? motley_identity_copy (recipe->keys) : NULL;
  copy->first_frame = recipe->first_frame;
  copy->last_frame = recipe->last_frame;
  copy->frame_rate = recipe->frame_rate;
  return copy;
}

void
motley_recipe_free (MotleyRecipe *recipe)
{
  g_clear_pointer (&recipe->lock, motley_lock_unref);
  g_clear_pointer (&recipe->content, motley_identity_free);
  g_clear_pointer (&recipe->keys, motley_identity_free);
  g_ptr_array_unref (recipe->styles);
  g_free (recipe->model_hash);
  guides_clear (&recipe->guides);
  g_free (recipe);
}

MotleyRecipe *
motley_recipe_from_json (const char *text, gssize length, GError **error)
{
  return recipe_read (text, length < 0 ? strlen (text) : (gsize) length, NULL, error);
}

MotleyRecipe *
motley_recipe_load (const char *path, GError **error)
{
  g_autofree char *absolute = file_absolute_path (path, NULL);
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);
  if (file == NULL)
    return NULL;
  gsize size = g_mapped_file_get_length (file);
  const char *bytes = size > 0 ? g_mapped_file_get_contents (file) : "";
  gboolean is_text = g_utf8_validate_len (bytes, size, NULL);
  g_autofree char *embedded = is_text ? NULL : recipe_find_in_xmp (bytes, size);
  MotleyRecipe *recipe = NULL;
  if (is_text || embedded != NULL)
    recipe = recipe_read (is_text ? bytes : embedded, is_text ? size : strlen (embedded), absolute, error);
  else
    recipe_refuse (error, _ ("It is neither text in UTF-8 nor a picture that holds a recipe."));
  g_autofree char *name = g_filename_display_name (path);
  if (recipe == NULL)
    g_prefix_error (error, _ ("Cannot use the recipe in “%s”. "), name);
  return recipe;
}

gboolean
motley_recipe_save (const MotleyRecipe *recipe, const char *path, GError **error)
{
  g_autofree char *text = motley_recipe_to_json (recipe), *folder = g_path_get_dirname (path);
  g_mkdir_with_parents (folder, 0777); /* if this fails, so does the next, with the reason */
  return g_file_set_contents (path, text, -1, error);
}

static gboolean
differ (const char *a, const char *b)
{
  return a != NULL && b != NULL && strcmp (a, b) != 0;
}

char *
identity_change (const MotleyIdentity *before, const MotleyIdentity *after, gboolean is_content)
{
  if (before == NULL || after == NULL || !differ (before->digest, after->digest)
      || motley_identity_matches (before, after))
    return NULL;
  if (is_content)
    return g_strdup_printf (_ ("The content “%s” has changed since the recipe was made."), before->name);
  if (differ (before->name, after->name))
    return g_strdup_printf (_ ("The style “%s” is not the recipe's, “%s”."), after->name, before->name);
  return g_strdup_printf (_ ("The style “%s” has changed since the recipe was made."), before->name);
}

/* Takes the line, which may be NULL. */
static void
add_line (GString *text, char *line)
{
  if (line != NULL)
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
  g_free (line);
}

char *
motley_recipe_changes (const MotleyRecipe *then, const MotleyRecipe *now)
{
  GString *text = g_string_new (NULL);
  add_line (text, identity_change (then->content, now->content, TRUE));
  for (guint i = 0; i < MIN (then->styles->len, now->styles->len); i++)
    add_line (text, identity_change (then->styles->pdata[i], now->styles->pdata[i], FALSE));
  if (differ (then->model_hash, now->model_hash))
    add_line (text, g_strdup (_ ("The model is not the one that the recipe was made with.")));
  return g_string_free (text, text->len == 0);
}
