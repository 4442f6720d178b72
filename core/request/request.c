#include "request.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "image/lock.h"
#include "presets.h"
#include "restore.h"

gboolean
fail_on_usage (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, message);
  return FALSE;
}

Request
request_new (const RequestHost *host)
{
  return (Request){ host, .origins = g_array_new (FALSE, FALSE, sizeof (Origin)),
                    .settings = g_ptr_array_new_with_free_func (g_free), .outputs = outputs_new () };
}

void
request_clear (Request *request)
{
  g_clear_pointer (&request->recipe_name, g_free);
  g_clear_pointer (&request->origins, g_array_unref);
  g_clear_pointer (&request->settings, g_ptr_array_unref);
  g_clear_pointer (&request->recipe, motley_recipe_free);
  g_clear_pointer (&request->styles, g_ptr_array_unref);
  g_clear_pointer (&request->restored, variation_unref);
  outputs_clear (&request->outputs);
}

void
request_set (Request *request, const char *name, const char *value)
{
  if (strcmp (name, "style") == 0)
    {
      g_autofree char *path = motley_find_style (value);
      g_array_append_vals (request->origins, &(Origin){ .path = g_intern_string (path) }, 1);
    }
  else if (strcmp (name, "recipe") == 0)
    {
      g_free (request->recipe_name);
      request->recipe_name = *value != '\0' ? g_strdup (value) : NULL;
    }
  else
    {
      g_ptr_array_add (request->settings, g_strdup (name));
      g_ptr_array_add (request->settings, g_strdup (value));
    }
}

gboolean
request_set_options (Request *request, const char *options, GError **error)
{
  g_auto (GStrv) words = motley_options_split (options, error);
  for (char **word = words; words != NULL && *word != NULL; word++)
    {
      char *value = strchr (*word, '=');
      *value++ = '\0';
      request_set (request, *word, value);
    }
  return words != NULL;
}

/* Whether the setting is in the request, or is the one that is added to it. */
static gboolean
is_given (const Request *request, const char *added, const char *name)
{
  for (guint i = 0; i < request->settings->len; i += 2)
    if (strcmp (request->settings->pdata[i], name) == 0)
      return TRUE;
  return g_strcmp0 (added, name) == 0;
}

gboolean
request_params (const Request *request, const char *name, const char *value, MotleyParams *params,
                GError **error)
{
  const MotleyRecipe *recipe = request->recipe;
  *params = recipe != NULL ? params_with_open_defaults (recipe->params) : motley_params_default ();
  params->threads = request->host->threads;
  if (request->has_other_styles || (recipe != NULL && is_given (request, name, "style-weights")))
    *params = params_for_new_styles (*params);
  if (recipe != NULL && request->origins->len > 0 && recipe->styles->len > 0
      && request->origins->len != recipe->styles->len)
    params->style_weights = NULL;

  g_autoptr (GError) cause = NULL;
  for (guint i = 0; i < request->settings->len && cause == NULL; i += 2)
    motley_params_set_text (params, request->settings->pdata[i], request->settings->pdata[i + 1], &cause);
  if (cause != NULL || (name != NULL && !motley_params_set_text (params, name, value, &cause))
      || !motley_params_check (params, &cause))
    return fail_on_usage (error, cause->message);
  return TRUE;
}

/* A layer's name comes first, then a file's, and then a preset's. */
static MotleyRecipe *
load_recipe (Request *request, GError **error)
{
  const RequestHost *host = request->host;
  const char *name = request->recipe_name;
  g_autoptr (GError) failure = NULL;
  MotleyRecipe *recipe = host->find_recipe != NULL ? host->find_recipe (host, name, &failure) : NULL;
  if (failure != NULL)
    g_propagate_error (error, g_error_copy (failure));
  if (recipe != NULL || failure != NULL)
    return recipe;
  g_autofree char *preset = g_file_test (name, G_FILE_TEST_EXISTS) ? NULL : preset_find (name);
  outputs_protect (&request->outputs, preset != NULL ? preset : name);
  return motley_recipe_load (preset != NULL ? preset : name, error);
}

gboolean
request_resolve (Request *request, GError **error)
{
  if (request->recipe_name != NULL && (request->recipe = load_recipe (request, error)) == NULL)
    return FALSE;
  if (!request_params (request, NULL, NULL, &request->params, error))
    return FALSE;
  request->outputs.overwrites = request->params.overwrite;
  if (request->origins->len > 0 || (request->recipe != NULL && request->recipe->styles->len > 0))
    return TRUE;
  return fail_on_usage (error, request->recipe != NULL
                                   ? _ ("The recipe names no style. Give at least one.")
                                   : _ ("There is no style. Give style-layer or style-file."));
}

static void
protect_styles (Outputs *outputs, const GPtrArray *styles)
{
  for (guint i = 0; styles != NULL && i < styles->len; i++)
    outputs_protect (outputs, ((Source *) styles->pdata[i])->origin.path);
}

gboolean
request_open (Request *request, GError **error)
{
  const RequestHost *host = request->host;
  const MotleyRecipe *recipe = request->recipe;
  g_autoptr (GPtrArray) open_files = host->list_open_files != NULL ? host->list_open_files () : NULL;
  for (guint i = 0; open_files != NULL && i < open_files->len; i++)
    outputs_protect (&request->outputs, open_files->pdata[i]);

  if (request->origins->len == 0)
    {
      request->restored = variation_restore (host, recipe, NULL, NULL, RESTORE_WHOLE, error);
      request->styles = request->restored != NULL ? g_ptr_array_ref (request->restored->styles) : NULL;
    }
  else
    request->styles = styles_open (host, (Origin *) request->origins->data, request->origins->len, error);
  if (request->styles != NULL && request->origins->len > 0 && recipe != NULL)
    {
      g_autoptr (GPtrArray) whole = request->styles;
      gboolean are_same = FALSE;
      request->styles = styles_crop_like (host, whole, recipe, &are_same, error);
      request->has_other_styles = !are_same && recipe->styles->len > 0;
      request_params (request, NULL, NULL, &request->params, NULL);
    }
  return request->styles != NULL
         && (recipe == NULL || recipe_compare_model (host, recipe, &request->params, error));
}

/* The recipe's own styles are opened only if a locked part shows them. */
static gboolean
restore_recipe (Request *request, gboolean has_mask, GError **error)
{
  const MotleyRecipe *recipe = request->recipe;
  gboolean shows_own =
      request->has_other_styles && (has_mask || recipe->lock->held_styles.identities == NULL);
  if (request->restored == NULL)
    request->restored = variation_restore (request->host, recipe, shows_own ? NULL : request->styles,
                                           request->styles, RESTORE_WHOLE, error);
  return request->restored != NULL;
}

static MotleyPicture *
open_mask (Request *request, const char *name, GError **error)
{
  const RequestHost *host = request->host;
  g_autoptr (GError) failure = NULL;
  MotleyPicture *mask = host->find_mask != NULL ? host->find_mask (host, name, &failure) : NULL;
  if (failure != NULL)
    g_propagate_error (error, g_error_copy (failure));
  if (mask != NULL || failure != NULL)
    return mask;
  outputs_protect (&request->outputs, name);
  g_autoptr (Source) file = host->open_file (host, name, error);
  if (file == NULL && host->find_mask != NULL)
    g_prefix_error (error, "%s", _ ("lock-mask names no channel, layer or picture file. "));
  return file != NULL ? motley_picture_ref (file->picture) : NULL;
}

/* The mask holds the recipe's picture, on top of the recipe's own locks, or with no recipe this request's
 * picture. lock-seed picks another seed of either. */
static MotleyLock *
new_lock (Request *request, const MotleyParams *params, gboolean has_lock_seed, GError **error)
{
  const Variation *restored = request->restored;
  MotleyParams held = restored != NULL ? restored->params : *params;
  held.count = 1;
  if (restored == NULL || has_lock_seed)
    held.seed = params->lock_seed;
  g_autoptr (MotleyPicture) mask = open_mask (request, params->lock_mask, error);
  return mask != NULL
             ? motley_lock_new_from_picture (mask, &held, restored != NULL ? restored->lock : NULL, error)
             : NULL;
}

Variation *
request_variation (Request *request, const char *name, const char *value, GError **error)
{
  MotleyParams params;
  if (!request_params (request, name, value, &params, error))
    return NULL;
  gboolean has_mask = params.lock_mask != NULL, has_lock_seed = is_given (request, name, "lock-seed");
  if (has_lock_seed && !has_mask)
    {
      fail_on_usage (error, _ ("lock-seed needs a lock-mask."));
      return NULL;
    }
  if (request->recipe != NULL && (has_mask || request->recipe->lock != NULL)
      && !restore_recipe (request, has_mask, error))
    return NULL;
  g_autoptr (MotleyLock) added = has_mask ? new_lock (request, &params, has_lock_seed, error) : NULL;
  if (has_mask && added == NULL)
    return NULL;

  const Variation *restored = request->restored;
  g_autoptr (Variation) locked =
      restored != NULL ? variation_new (&params, restored->styles, has_mask ? added : restored->lock)
                       : variation_new (&params, request->styles, added);
  Variation *variation = variation_with_styles (locked, &params, request->styles);
  outputs_protect (&request->outputs, params.model);
  protect_styles (&request->outputs, variation->styles);
  for (const MotleyLock *lock = variation->lock; lock != NULL; lock = lock->held_lock)
    protect_styles (&request->outputs, lock->held_styles.sources);
  return variation;
}
