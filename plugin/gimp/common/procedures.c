#include "procedures.h"

#include "dialog.h"
#include "interactive.h"
#include "paint.h"
#include "recipe/recipe.h"
#include "remembered.h"
#include "request-host.h"
#include "results.h"
#include "sources.h"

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

static GArray *
run_script (Target *target, const Script *script, GError **error)
{
  if (!target_check (target, &(MotleyRect){ 0 }, error))
    return NULL;
  GimpHost host = request_host_new (target->image, target->content);
  g_auto (Request) request = request_new (&host.base);
  if (!script_resolve (script, &request, error) || !request_open (&request, error))
    return NULL;
  g_autoptr (Variation) variation = request_variation (&request, NULL, NULL, error);
  const char *heat_map = request.params.heat_map;
  if (variation == NULL || (heat_map != NULL && !outputs_claim (&request.outputs, heat_map, FALSE, error)))
    return NULL;
  g_autoptr (Source) content = source_open_content (target->content, 0, error);
  return content != NULL ? paint_one (target, content, variation, &request.outputs, error) : NULL;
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
  HostItem content = result_content (target->anchor, recipe);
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
run_again (Target *target, GError **error)
{
  g_autoptr (MotleyRecipe) own = result_recipe (target->anchor, NULL);
  if (own != NULL && !trace_content (target, own))
    return refuse (error, _ ("The layer that this result was painted from is gone. To paint over the result "
                             "itself, open Motley's dialog."));
  if (!target_check (target, &(MotleyRect){ 0 }, error))
    return NULL;

  g_autoptr (MotleyRecipe) recipe = last_recipe_load ();
  if (recipe == NULL)
    recipe = g_steal_pointer (&own);
  if (recipe == NULL)
    return refuse (error, _ ("There is nothing to repeat yet. Choose a style in Motley's dialog first."));
  recipe->params.seed = recipe->params.seed < G_MAXINT32 ? recipe->params.seed + 1 : 1;

  g_autoptr (Source) content = source_open_content (target->content, 0, error);
  if (content == NULL)
    return NULL;
  /* On another picture Repeat uses the last settings, and like a preset those have no lock. */
  g_autofree char *change = content_change (recipe, content);
  if (change != NULL)
    g_clear_pointer (&recipe->lock, motley_lock_unref);

  GimpHost host = request_host_new (target->image, target->content);
  host.repeats = TRUE;
  g_autoptr (Variation) variation =
      variation_restore (&host.base, recipe, NULL, NULL, RESTORE_AS_IT_IS, error);
  return variation != NULL ? paint_one (target, content, variation, NULL, error) : NULL;
}

static GArray *
run_dialog (Target *target, GError **error)
{
  g_autoptr (GString) notices = g_string_new (NULL);
  g_autoptr (GError) unreadable = NULL;
  g_autoptr (MotleyRecipe) recipe = result_recipe (target->anchor, &unreadable);
  if (unreadable != NULL)
    add_notice (notices, unreadable->message);
  if (recipe != NULL && !trace_content (target, recipe))
    add_notice (notices, _ ("The layer that this result was painted from is gone, so Motley paints over "
                            "the result itself."));
  if (!target_check (target, &(MotleyRect){ 0 }, error))
    return NULL;

  g_autoptr (Source) content = source_open_content (target->content, MOTLEY_CONTENT_THUMBNAIL_SIZE, error);
  if (content == NULL)
    return NULL;
  g_autofree char *change =
      recipe != NULL && target->content != target->anchor ? content_change (recipe, content) : NULL;
  if (change != NULL)
    add_notice (notices, change);

  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (HostItem));
  g_autoptr (GPtrArray) variations = ask_user (target, content, recipe, notices->str, layers, error);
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
  g_autofree char *name = g_filename_display_basename (path),
                  *line = g_strconcat (name, ": ", cause->message, NULL);
  add_notice (failures, line);
}

static gboolean
check_arguments (const BatchCall *call, const MotleyParams *params, GError **error)
{
  /* GIMP 2.10 gives other formats their lowest quality when it is not told one. */
  static const char *const extensions[] = { "png", "jpg", "tif", "xcf", NULL };
  if (!g_strv_contains (extensions, call->extension))
    return fail_on_usage (error, _ ("The extension must be png, jpg, tif or xcf."));
  if (call->content_folder[0] == '\0' || call->output_folder[0] == '\0'
      || motley_is_same_file (call->content_folder, call->output_folder))
    return fail_on_usage (error, _ ("Give one folder of pictures, and another for the results."));
  if (params->count != 1 || params->heat_map != NULL)
    return fail_on_usage (
        error, _ ("A batch makes one file for each picture, so it takes neither count nor heat-map."));
  g_autoptr (GDir) folder = g_dir_open (call->content_folder, 0, error);
  return folder != NULL;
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
