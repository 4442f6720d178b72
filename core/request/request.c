#include "request.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "bundled.h"
#include "guides.h"
#include "image/lock.h"
#include "own-styles.h"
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
                    .style_guides = g_ptr_array_new_with_free_func (g_free),
                    .settings = g_ptr_array_new_with_free_func (g_free), .outputs = outputs_new () };
}

void
request_clear (Request *request)
{
  g_clear_pointer (&request->recipe_name, g_free);
  g_clear_pointer (&request->origins, g_array_unref);
  g_clear_pointer (&request->style_guides, g_ptr_array_unref);
  g_clear_pointer (&request->guided, variation_unref);
  g_clear_pointer (&request->settings, g_ptr_array_unref);
  g_clear_pointer (&request->recipe, motley_recipe_free);
  g_clear_pointer (&request->earlier, motley_recipe_free);
  g_clear_pointer (&request->styles, g_ptr_array_unref);
  g_clear_pointer (&request->restored, variation_unref);
  outputs_clear (&request->outputs);
}

void
request_set (Request *request, const char *name, const char *value)
{
  if (strcmp (name, "style") == 0)
    g_array_append_vals (request->origins, &(Origin){ .path = g_intern_string (value) }, 1);
  else if (strcmp (name, "style-guide") == 0)
    g_ptr_array_add (request->style_guides, g_strdup (value));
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

gboolean
request_gives (const Request *request, const char *added, const char *name)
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
  if (recipe == NULL && request->origins->len > 0)
    look_apply (params, g_array_index (request->origins, Origin, 0).path);
  params->threads = request->host->threads;
  if (request->has_other_styles || (recipe != NULL && request_gives (request, name, "style-weights")))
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
load_recipe (Request *request, const char *name, GError **error)
{
  const RequestHost *host = request->host;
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

/* A paint program may have stripped the earlier result of its recipe. The one that is given then stands in.
 */
static gboolean
load_earlier (Request *request, GError **error)
{
  const char *name = request->params.update;
  g_autoptr (GError) failure = NULL;
  request->earlier = load_recipe (request, name, &failure);
  if (request->earlier == NULL && request->recipe == NULL)
    {
      g_set_error (error, failure->domain, failure->code,
                   g_file_test (name, G_FILE_TEST_IS_REGULAR) ? _ (
                       "%s To update a result that has lost its recipe, give a copy that still has it as "
                       "the recipe.")
                                                              : "%s",
                   failure->message);
      return FALSE;
    }
  request->earlier = request->earlier ?: motley_recipe_copy (request->recipe);
  request->recipe = request->recipe ?: motley_recipe_copy (request->earlier);
  return request_params (request, NULL, NULL, &request->params, error);
}

gboolean
request_has_keys (const Request *request)
{
  return request_gives (request, NULL, "keys") ? request->params.keys != NULL
                                               : request->recipe != NULL && request->recipe->keys != NULL;
}

static gboolean
find_styles (Request *request, GError **error)
{
  for (guint i = 0; i < request->origins->len; i++)
    {
      Origin *origin = &g_array_index (request->origins, Origin, i);
      g_autofree char *path = origin->path != NULL ? style_path_for (origin->path, error) : NULL;
      if (origin->path != NULL && path == NULL)
        return FALSE;
      origin->path = g_intern_string (path);
    }
  return TRUE;
}

gboolean
request_resolve (Request *request, GError **error)
{
  if (!find_styles (request, error))
    return FALSE;
  if (request->recipe_name != NULL
      && (request->recipe = load_recipe (request, request->recipe_name, error)) == NULL)
    return FALSE;
  if (!request_params (request, NULL, NULL, &request->params, error)
      || (request->params.update != NULL && !load_earlier (request, error)))
    return FALSE;
  request->outputs.overwrites = request->params.overwrite;
  if (request->origins->len > 0 || (request->recipe != NULL && request->recipe->styles->len > 0)
      || request_has_keys (request))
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

void
request_adopt (Request *request, const Variation *variation)
{
  const RequestHost *host = request->host;
  g_autoptr (GPtrArray) open_files = host->list_open_files != NULL ? host->list_open_files () : NULL;
  for (guint i = 0; open_files != NULL && i < open_files->len; i++)
    outputs_protect (&request->outputs, open_files->pdata[i]);
  outputs_protect (&request->outputs, variation->params.model);
  protect_styles (&request->outputs, variation->styles);
  for (const MotleyLock *lock = variation->lock; lock != NULL; lock = lock->held_lock)
    protect_styles (&request->outputs, lock->held_styles.sources);
}

gboolean
request_open (Request *request, GError **error)
{
  const RequestHost *host = request->host;
  const MotleyRecipe *recipe = request->recipe;
  if (request->origins->len == 0 && recipe == NULL)
    request->styles = sources_new ();
  else if (request->origins->len == 0)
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

/* The mask holds the recipe's picture, on top of the recipe's own locks, or with no recipe this request's
 * picture. lock-seed picks another seed of either. */
static MotleyLock *
new_lock (Request *request, const MotleyParams *params, const Variation *guided, gboolean has_lock_seed,
          GError **error)
{
  const Variation *restored = request->restored;
  MotleyParams held = restored != NULL ? restored->params : *params;
  held.count = 1;
  if (restored == NULL || has_lock_seed)
    held.seed = params->lock_seed;
  g_autoptr (MotleyPicture) mask =
      request_open_overlay (request, "lock-mask", params->lock_mask, NULL, error);
  g_autoptr (MotleyLock) lock =
      mask != NULL
          ? motley_lock_new_from_picture (mask, &held, restored != NULL ? restored->lock : NULL, error)
          : NULL;
  return lock != NULL ? motley_lock_new_guided (lock, restored != NULL ? &restored->guides : &guided->guides)
                      : NULL;
}

/* The guides are opened once, unless they are what is added. */
static Variation *
open_guides (Request *request, const char *name, const char *value, GError **error)
{
  if (name != NULL && motley_param_find (name)->role == MOTLEY_ROLE_GUIDE)
    return request_open_guides (request, name, value, error);
  if (request->guided == NULL)
    request->guided = request_open_guides (request, NULL, NULL, error);
  return request->guided != NULL ? variation_ref (request->guided) : NULL;
}

Variation *
request_variation (Request *request, const char *name, const char *value, GError **error)
{
  MotleyParams params;
  if (!request_params (request, name, value, &params, error))
    return NULL;
  gboolean has_mask = params.lock_mask != NULL, has_lock_seed = request_gives (request, name, "lock-seed");
  if (has_lock_seed && !has_mask)
    {
      fail_on_usage (error, _ ("lock-seed needs a lock-mask."));
      return NULL;
    }
  if (request->recipe != NULL && (has_mask || request->recipe->lock != NULL)
      && !restore_recipe (request, has_mask, error))
    return NULL;
  g_autoptr (Variation) guided = open_guides (request, name, value, error);
  g_autoptr (MotleyLock) added =
      has_mask && guided != NULL ? new_lock (request, &params, guided, has_lock_seed, error) : NULL;
  if (guided == NULL || (has_mask && added == NULL))
    return NULL;

  const Variation *under = request->restored != NULL ? request->restored : guided;
  g_autoptr (Variation) locked =
      variation_new (&params, under->styles, &guided->guides, has_mask ? added : under->lock);
  Variation *variation = variation_with_styles (locked, &params, guided->styles);
  request_adopt (request, variation);
  return variation;
}
