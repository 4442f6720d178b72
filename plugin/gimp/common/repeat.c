#include "repeat.h"

#include <glib/gi18n-lib.h>

#include "frames.h"
#include "paint.h"
#include "remembered.h"
#include "request-host.h"
#include "results.h"

static GArray *
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, message);
  return NULL;
}

static int
next_seed (int seed)
{
  return seed < G_MAXINT32 ? seed + 1 : 1;
}

/* On another picture, only the look is kept. A look has no lock, so the lock's own styles need not be there.
 */
static Variation *
restore_again (const Target *target, MotleyRecipe *recipe, gboolean is_same, GError **error)
{
  if (!is_same)
    g_clear_pointer (&recipe->lock, motley_lock_unref);
  GimpHost host = request_host_new (target->image, target->content);
  host.repeats = TRUE;
  g_autoptr (Variation) restored =
      variation_restore (&host.base, recipe, NULL, NULL, RESTORE_AS_IT_IS, error);
  return restored == NULL ? NULL : is_same ? variation_ref (restored) : variation_look (restored);
}

static GArray *
repeat_film (const Target *target, MotleyRecipe *last, gboolean is_same, GError **error)
{
  if (is_same)
    last->params.seed = next_seed (last->params.seed);
  g_autofree char *keys = is_same ? recipe_find_keys (last, error) : NULL;
  if (is_same && last->keys != NULL && keys == NULL)
    return NULL;
  g_autoptr (Variation) variation = restore_again (target, last, is_same, error);
  g_auto (Subject) film = { 0 };
  return variation != NULL && frames_open (&film, target->image, keys, variation->styles, 0, error)
             ? paint_one (target, &film, variation, NULL, error)
             : NULL;
}

/* Aims the target at the content of the last run that made a new image, if it is in either image. */
static gboolean
trace_new_image (Target *target, const MotleyRecipe *own, const MotleyRecipe *last)
{
  HostItem layer = last_content ();
  if (layer == HOST_NONE)
    return FALSE;
  HostImage image = gimp_item_get_image (layer);
  gboolean is_its_result = own != NULL && (recipe_is_of_film (own) || recipe_is_larger (own))
                           && own->content != NULL && last->content != NULL
                           && g_str_equal (own->content->name, last->content->name);
  if (image != target->image && !is_its_result)
    return FALSE;
  *target = (Target){ image, layer, .by_hand = TRUE };
  return TRUE;
}

/* The very layer, even if it has been retouched, or its twin in a saved or duplicated image. Two frames with
 * the same pixels are two pictures. */
static gboolean
is_last_content (const Target *target, Source *content, const MotleyRecipe *last, gboolean is_on_result)
{
  if (last->content == NULL || target->is_visible != recipe_paints_visible (last))
    return FALSE;
  if (target->content == last_content ())
    return TRUE;
  g_autofree char *change = recipe_content_change (last, content);
  return change == NULL && (is_on_result || content->identity->tattoo == last->content->tattoo);
}

GArray *
repeat_run (Target *target, GError **error)
{
  g_autoptr (MotleyRecipe) own = result_recipe (target->content, NULL), last = last_recipe_load ();
  if (recipe_is_larger (own) && recipe_is_larger (last) && trace_new_image (target, own, last))
    g_clear_pointer (&own, motley_recipe_free);
  HostItem chosen = target->content;
  if (recipe_is_of_film (last) && trace_new_image (target, own, last))
    return repeat_film (target, last, TRUE, error);
  if (recipe_is_of_film (last) && own == NULL && frames_are_animation (target->image))
    return repeat_film (target, last, FALSE, error);
  if (own != NULL && !target_trace_content (target, own))
    return refuse (error, _ ("The layer that this result was painted from is gone. To paint over the result "
                             "itself, open Motley's dialog."));
  gboolean is_on_result = target->content != chosen;
  if (!is_on_result)
    target->is_visible = recipe_paints_visible (last) && chosen == last_content ();
  if (!target_check (target, error))
    return NULL;
  MotleyRecipe *recipe = last != NULL ? last : own;
  if (recipe == NULL)
    return refuse (error, _ ("There is nothing to repeat yet. Choose a style in Motley's dialog first."));

  g_autoptr (Source) content = target_open_content (target, 0, error);
  if (content == NULL)
    return NULL;
  gboolean is_same = last != NULL ? is_last_content (target, content, last, is_on_result) : is_on_result;
  if (is_same || is_on_result)
    recipe->params.seed = next_seed (recipe->params.seed);
  g_autoptr (Variation) variation = restore_again (target, recipe, is_same, error);
  return variation != NULL ? paint_one (target, &(Subject){ .content = content }, variation, NULL, error)
                           : NULL;
}
