#include "batch.h"

#include <glib/gi18n-lib.h>

#include "request-host.h"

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
check_arguments (const MotleyBatch *call, const MotleyParams *params, GError **error)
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
motley_run_batch (const MotleyBatch *call, MotleyTally *tally, GError **error)
{
  GimpHost host = request_host_new (HOST_NONE, HOST_NONE);
  g_auto (Request) request = request_new (&host.base);
  if (!motley_script_resolve (&call->script, &request, error)
      || !check_arguments (call, &request.params, error))
    return FALSE;
  g_autofree char *pattern = g_strconcat ("{name}.", call->extension, NULL);
  BatchPlan plan = { call->content_folder, call->output_folder,    pattern, call->resume, show_progress,
                     report_failure,       .data = tally->failures };
  g_autoptr (Batch) batch = batch_new (&request, &plan, error);
  g_autoptr (Variation) variation = batch != NULL && request_open (&request, error)
                                        ? request_variation (&request, NULL, NULL, error)
                                        : NULL;
  if (variation == NULL)
    return FALSE;
  gimp_progress_init (_ ("Painting with Motley"));
  return batch_run (batch, variation, &tally->counts, error);
}
