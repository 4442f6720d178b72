#include "run.h"

#include "dialog.h"
#include "interactive.h"
#include "paint.h"
#include "recipe/recipe.h"
#include "request-host.h"
#include "results.h"
#include "session.h"
#include "sources.h"

static GArray *
run_script (MotleyTarget *target, const MotleyScript *script, GError **error)
{
  if (!motley_target_check (target, &(MotleyRect){ 0 }, error))
    return NULL;
  GimpHost host = request_host_new (target->image, target->content);
  g_auto (Request) request = request_new (&host.base);
  if (!motley_script_resolve (script, &request, error) || !request_open (&request, error))
    return NULL;
  g_autoptr (Variation) variation = request_variation (&request, NULL, NULL, error);
  const char *heat_map = request.params.heat_map;
  if (variation == NULL || (heat_map != NULL && !outputs_claim (&request.outputs, heat_map, FALSE, error)))
    return NULL;
  g_autoptr (Source) content = motley_open_content (target->content, 0, error);
  return content != NULL ? motley_paint_one (target, content, variation, &request.outputs, error) : NULL;
}

/* A sentence if the content is not the one that the recipe was made from, or else NULL. */
static char *
content_change (const MotleyRecipe *recipe, Source *content)
{
  g_autoptr (MotleyIdentity) now = source_identify (&content, 1, NULL);
  return identity_change (recipe->content, now, TRUE);
}

/* Aims the target at the content of the result that it is on. FALSE, and no change, if that is gone. */
static gboolean
trace_content (MotleyTarget *target, const MotleyRecipe *recipe)
{
  HostItem content = motley_result_content (target->anchor, recipe);
  if (content != HOST_NONE)
    target->content = content;
  return content != HOST_NONE;
}

static GArray *
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, message);
  return NULL;
}

static GArray *
run_again (MotleyTarget *target, GError **error)
{
  g_autoptr (MotleyRecipe) own = motley_result_recipe (target->anchor, NULL);
  if (own != NULL && !trace_content (target, own))
    return refuse (error, _ ("The layer that this result was painted from is gone. To paint over the result "
                             "itself, open Motley's dialog."));
  if (!motley_target_check (target, &(MotleyRect){ 0 }, error))
    return NULL;

  g_autoptr (MotleyRecipe) recipe = motley_session_load ();
  if (recipe == NULL)
    recipe = g_steal_pointer (&own);
  if (recipe == NULL)
    return refuse (error, _ ("There is nothing to repeat yet. Choose a style in Motley's dialog first."));
  recipe->params.seed = recipe->params.seed < G_MAXINT32 ? recipe->params.seed + 1 : 1;

  g_autoptr (Source) content = motley_open_content (target->content, 0, error);
  if (content == NULL)
    return NULL;
  /* On another picture Repeat uses the last settings, and like a preset those have no lock. */
  g_autofree char *change = content_change (recipe, content);
  if (change != NULL)
    g_clear_pointer (&recipe->lock, motley_lock_unref);

  GimpHost host = request_host_new (target->image, target->content);
  host.repeats = TRUE;
  g_autoptr (Variation) variation = variation_restore (&host.base, recipe, NULL, RESTORE_AS_IT_IS, error);
  return variation != NULL ? motley_paint_one (target, content, variation, NULL, error) : NULL;
}

static GArray *
run_dialog (MotleyTarget *target, GError **error)
{
  g_autoptr (GString) notices = g_string_new (NULL);
  g_autoptr (GError) unreadable = NULL;
  g_autoptr (MotleyRecipe) recipe = motley_result_recipe (target->anchor, &unreadable);
  if (unreadable != NULL)
    add_notice (notices, unreadable->message);
  if (recipe != NULL && !trace_content (target, recipe))
    add_notice (notices, _ ("The layer that this result was painted from is gone, so Motley paints over "
                            "the result itself."));
  if (!motley_target_check (target, &(MotleyRect){ 0 }, error))
    return NULL;

  g_autoptr (Source) content = motley_open_content (target->content, MOTLEY_CONTENT_THUMBNAIL_SIZE, error);
  if (content == NULL)
    return NULL;
  g_autofree char *change = target->content != target->anchor ? content_change (recipe, content) : NULL;
  if (change != NULL)
    add_notice (notices, change);

  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  g_autoptr (GPtrArray) variations = motley_ask_user (target, content, recipe, notices->str, layers, error);
  g_autoptr (GArray) last =
      variations != NULL ? motley_paint (target, content, variations, NULL, error) : NULL;
  return last != NULL ? g_array_append_vals (g_steal_pointer (&layers), last->data, last->len) : NULL;
}

GArray *
motley_run (const MotleyCall *call, GError **error)
{
  MotleyTarget target;
  if (!motley_target_find (&target, call->image, call->drawable, error))
    return NULL;
  if (call->mode == GIMP_RUN_NONINTERACTIVE)
    return run_script (&target, &call->script, error);

  target.by_hand = TRUE;
  return call->mode == GIMP_RUN_INTERACTIVE ? run_dialog (&target, error) : run_again (&target, error);
}

void
motley_start_gegl (void)
{
  motley_init ();
  /* Only GEGL's buffers are used, and loading its operations would take longer than a small painting. */
  g_setenv ("GEGL_PATH", "", TRUE);
  gegl_init (NULL, NULL);
}

GimpPDBStatusType
motley_status_of (const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return GIMP_PDB_CANCEL;
  return error->domain == G_OPTION_ERROR || g_error_matches (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM)
             ? GIMP_PDB_CALLING_ERROR
             : GIMP_PDB_EXECUTION_ERROR;
}
