#include "update.h"

#include <glib/gi18n-lib.h>

#include "image/fingerprint.h"

static void
refuse (GError **error, const char *name, const char *cause)
{
  g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, _ ("Cannot update “%s”: %s"), name, cause);
}

static const char *
find_recipe_fault (const MotleyRecipe *recipe)
{
  if (recipe == NULL)
    return N_ ("it has no recipe.");
  if (recipe->first_frame > 0)
    return N_ ("it is part of a film. Paint its shot again.");
  if (recipe->content == NULL)
    return N_ ("the recipe names no content. Give the recipe of the result itself, not a preset.");
  if (recipe->content->fingerprint == NULL)
    return N_ ("its recipe is from an older Motley, and cannot tell what has changed. Paint the unchanged "
               "content again with that recipe, and update the new result.");
  return NULL;
}

MotleyStencil *
update_find_changes (const MotleyRecipe *recipe, const char *name, const Source *content, GError **error)
{
  const char *fault = find_recipe_fault (recipe);
  if (fault != NULL)
    {
      refuse (error, name, _ (fault));
      return NULL;
    }
  g_autoptr (MotleyIdentity) now = source_identify_content (content, 1, error);
  MotleyStencil *changes =
      now != NULL ? fingerprint_changes (recipe->content->fingerprint, now->fingerprint) : NULL;
  if (now != NULL && changes == NULL)
    refuse (error, name, _ ("its recipe is of a content of another size, or is damaged."));
  return changes;
}

gboolean
update_apply (MotleyPair *pair, const MotleyRecipe *recipe, MotleyPicture *result, const Source *content,
              GError **error)
{
  MotleyRect extent;
  MotleyParams plain = motley_params_default ();
  if (!motley_result_extent (content->picture, recipe != NULL ? &recipe->params : &plain, &extent, error))
    return FALSE;
  if (result->width != extent.width || result->height != extent.height)
    {
      g_autofree char *cause = g_strdup_printf (_ ("its size is %d x %d, and the content's is %d x %d."),
                                                result->width, result->height, extent.width, extent.height);
      refuse (error, result->name, cause);
      return FALSE;
    }
  g_autoptr (MotleyStencil) changes = update_find_changes (recipe, result->name, content, error);
  if (changes != NULL)
    motley_pair_set_earlier (pair, result, changes);
  return changes != NULL;
}
