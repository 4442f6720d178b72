#include "procedures.h"

#include "interactive.h"
#include "many.h"
#include "repeat.h"
#include "request-host.h"

GArray *
procedure_run (const LayerCall *call, GError **error)
{
  Target target;
  if (!target_find (&target, call->image, call->drawable, error))
    return NULL;
  if (call->mode == GIMP_RUN_NONINTERACTIVE)
    return script_run (&target, &call->script, error);

  target.by_hand = TRUE;
  return call->mode == GIMP_RUN_INTERACTIVE ? interactive_run (&target, error) : repeat_run (&target, error);
}

void
start_gegl (void)
{
  motley_init ();
  motley_use_cache (NULL);
  /* Only GEGL's buffers are used, and loading its operations would take longer than a small painting. */
  g_setenv ("GEGL_PATH", "", TRUE);
  /* Loading GIMP's notes on babl's conversions takes a third of a second, and Motley needs few. babl is never
   * shut down, or it would replace those notes with its own. */
  g_setenv ("BABL_INHIBIT_CACHE", "1", TRUE);
  babl_init ();
  gegl_init (NULL, NULL);
  motley_preload (); /* only now, since no other thread may run while the environment changes */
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
