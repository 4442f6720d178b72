#include "procedures.h"

#include "dialog.h"
#include "interactive.h"
#include "many.h"
#include "paint.h"
#include "recipe/recipe.h"
#include "remembered.h"
#include "request-host.h"
#include "results.h"
#include "selection.h"
#include "visible.h"

void
script_add_number (GString *arguments, const char *name, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (value != -1)
    g_string_append_printf (arguments, "%s=%s ", name, g_ascii_dtostr (text, sizeof text, value));
}

static gboolean
script_resolve (const Script *script, Request *request, GError **error)
{
  gboolean has_file = script->style_file[0] != '\0';
  if (script->style_layer != HOST_NONE && has_file)
    return fail_on_usage (error,
                          _ ("Give style-layer or style-file, not both. The option style=FILE adds styles."));
  if (script->style_layer != HOST_NONE)
    g_array_append_vals (request->origins, &(Origin){ .layer = host_item_id (script->style_layer) }, 1);
  if (has_file)
    request_set (request, "style", script->style_file);
  /* Apart, so that a stray quote or sign in the options cannot change an argument. */
  return request_set_options (request, script->arguments, error)
         && request_set_options (request, script->options, error) && request_resolve (request, error);
}

/* What is selected now goes before the variation's own selection. */
static GArray *
paint_selected (const Target *target, const Source *content, const Variation *variation,
                const Outputs *outputs, GError **error)
{
  MotleyGuides guides = variation->guides;
  if (content->selection != NULL)
    guides.selection = content->selection;
  g_autoptr (Variation) selected =
      variation_new (&variation->params, variation->styles, &guides, variation->lock);
  return paint_one (target, content, selected, outputs, error);
}

static gboolean
paints_visible (const MotleyRecipe *recipe)
{
  return recipe != NULL && recipe->content != NULL && recipe->content->is_visible;
}

static GArray *
run_script (Target *target, const Script *script, GError **error)
{
  if (!target_check (target, error))
    return NULL;
  GimpHost host = request_host_new (target->image, target->content);
  g_auto (Request) request = request_new (&host.base);
  if (!script_resolve (script, &request, error) || !request_open (&request, error))
    return NULL;
  target->is_visible = paints_visible (request.recipe);
  if (target->is_visible)
    host.content = HOST_NONE;
  g_autoptr (Variation) variation = request_variation (&request, NULL, NULL, error);
  const char *heat_map = request.params.heat_map;
  if (variation == NULL || (heat_map != NULL && !outputs_claim (&request.outputs, heat_map, FALSE, error)))
    return NULL;
  g_autoptr (Source) content = target_open_content (target, 0, error);
  return content != NULL ? paint_selected (target, content, variation, &request.outputs, error) : NULL;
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
trace_content (Target *target, const MotleyRecipe *recipe)
{
  HostItem result = target->content, content = result_content (result, recipe);
  /* What is visible outlives any one of its layers. */
  if (content == HOST_NONE && paints_visible (recipe) && is_result (result))
    {
      g_autoptr (GArray) layers = picture_layers (target->image);
      content = layers->len > 0 ? g_array_index (layers, HostItem, layers->len - 1) : HOST_NONE;
    }
  if (content == HOST_NONE)
    return FALSE;
  target->content = content;
  target->is_visible = content != result && paints_visible (recipe);
  return TRUE;
}

static GArray *
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE, message);
  return NULL;
}

/* The very layer, even if it has been retouched, or its twin in a saved or duplicated image. Two frames with
 * the same pixels are two pictures. */
static gboolean
is_last_content (const Target *target, Source *content, const MotleyRecipe *last, gboolean is_on_result)
{
  if (last->content == NULL || target->is_visible != paints_visible (last))
    return FALSE;
  if (target->content == last_content ())
    return TRUE;
  g_autofree char *change = content_change (last, content);
  return change == NULL && (is_on_result || content->identity->tattoo == last->content->tattoo);
}

static GArray *
run_again (Target *target, GError **error)
{
  HostItem chosen = target->content;
  g_autoptr (MotleyRecipe) own = result_recipe (chosen, NULL), last = last_recipe_load ();
  if (own != NULL && !trace_content (target, own))
    return refuse (error, _ ("The layer that this result was painted from is gone. To paint over the result "
                             "itself, open Motley's dialog."));
  gboolean is_on_result = target->content != chosen;
  if (!is_on_result)
    target->is_visible = paints_visible (last) && chosen == last_content ();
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
    recipe->params.seed = recipe->params.seed < G_MAXINT32 ? recipe->params.seed + 1 : 1;
  /* A look has no lock, so the lock's own styles need not be there. */
  if (!is_same)
    g_clear_pointer (&recipe->lock, motley_lock_unref);

  GimpHost host = request_host_new (target->image, target->content);
  host.repeats = TRUE;
  g_autoptr (Variation) restored =
      variation_restore (&host.base, recipe, NULL, NULL, RESTORE_AS_IT_IS, error);
  if (restored == NULL)
    return NULL;
  g_autoptr (Variation) variation = is_same ? variation_ref (restored) : variation_look (restored);
  return paint_selected (target, content, variation, NULL, error);
}

static GArray *
run_dialog (Target *target, GError **error)
{
  HostItem chosen = target->content;
  g_autoptr (GString) notices = g_string_new (NULL);
  g_autoptr (GError) unreadable = NULL;
  g_autoptr (MotleyRecipe) recipe = result_recipe (chosen, &unreadable);
  if (unreadable != NULL)
    add_notice (notices, unreadable->message);
  if (recipe != NULL && !trace_content (target, recipe))
    add_notice (notices, _ ("The layer that this result was painted from is gone, so Motley paints over "
                            "the result itself."));

  g_autoptr (Source) content = target_open_content (target, MOTLEY_CONTENT_THUMBNAIL_SIZE, error);
  if (content == NULL || !selection_check (content->selection, error))
    return NULL;
  g_autofree char *change =
      recipe != NULL && target->content != chosen ? content_change (recipe, content) : NULL;
  if (change != NULL)
    add_notice (notices, change);

  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  g_autoptr (GPtrArray) variations = ask_user (target, &content, recipe, notices->str, layers, error);
  g_autoptr (GArray) last =
      variations != NULL ? paint_layers (target, content, variations, NULL, error) : NULL;
  return last != NULL ? g_array_append_vals (g_steal_pointer (&layers), last->data, last->len) : NULL;
}

GArray *
procedure_run (const LayerCall *call, GError **error)
{
  Target target;
  if (!target_find (&target, call->image, call->drawable, error))
    return NULL;
  if (call->mode == GIMP_RUN_NONINTERACTIVE)
    return run_script (&target, &call->script, error);

  target.by_hand = TRUE;
  return call->mode == GIMP_RUN_INTERACTIVE ? run_dialog (&target, error) : run_again (&target, error);
}

void
start_gegl (void)
{
  motley_init ();
  /* Only GEGL's buffers are used, and loading its operations would take longer than a small painting. */
  g_setenv ("GEGL_PATH", "", TRUE);
  gegl_init (NULL, NULL);
}

GimpPDBStatusType
status_of (const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return GIMP_PDB_CANCEL;
  return error->domain == G_OPTION_ERROR || g_error_matches (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM)
             ? GIMP_PDB_CALLING_ERROR
             : GIMP_PDB_EXECUTION_ERROR;
}

static void
show_progress (double fraction, int done, int total, gpointer data G_GNUC_UNUSED)
{
  gimp_progress_update ((done + fraction) / total);
}

static void
report_failure (const char *path, const GError *cause, gpointer failures)
{
  g_autofree char *name = g_filename_display_basename (path);
  many_note_failure (failures, name, cause);
}

static gboolean
check_arguments (const BatchCall *call, const MotleyParams *params, GError **error)
{
  if (params->count != 1 || params->heat_map != NULL)
    return fail_on_usage (
        error, _ ("A batch makes one file for each picture, so it takes neither count nor heat-map."));
  return many_check_folders (call->content_folder, call->output_folder, call->extension, error);
}

gboolean
procedure_run_batch (const BatchCall *call, BatchReport *report, GError **error)
{
  GimpHost host = request_host_new (HOST_NONE, HOST_NONE);
  g_auto (Request) request = request_new (&host.base);
  if (!script_resolve (&call->script, &request, error) || !check_arguments (call, &request.params, error))
    return FALSE;
  g_autofree char *pattern = g_strconcat ("{name}.", call->extension, NULL);
  BatchPlan plan = { call->content_folder, call->output_folder,     pattern, call->resume, show_progress,
                     report_failure,       .data = report->failures };
  g_autoptr (Batch) batch = batch_new (&request, &plan, error);
  g_autoptr (Variation) variation = batch != NULL && request_open (&request, error)
                                        ? request_variation (&request, NULL, NULL, error)
                                        : NULL;
  if (variation == NULL)
    return FALSE;
  gimp_progress_init (_ ("Painting with Motley"));
  return batch_run (batch, variation, &report->counts, error);
}
