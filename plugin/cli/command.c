#include "command.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "clip.h"
#include "conversion.h"
#include "progress.h"
#include "request/batch.h"
#include "request/frames.h"
#include "sheet.h"

static Source *
open_file (const RequestHost *host G_GNUC_UNUSED, const char *path, GError **error)
{
  return input_to_source (input_open (path, error), path);
}

static gpointer
new_canvas (const Source *content, const char *path, int width, int height, GError **error)
{
  return output_new (path, width, height, content != NULL ? content->file : NULL, error);
}

static gpointer
new_update_canvas (const Source *content, const Source *earlier, const char *path, GError **error)
{
  return output_new_update (path, content->file, earlier->file, error);
}

static gboolean
save (gpointer canvas, NewFile *file, const MotleyRecipe *recipe, GError **error)
{
  return output_save (canvas, file, recipe, error);
}

static void
show_notice (const RequestHost *host G_GNUC_UNUSED, const char *notice)
{
  say (notice);
}

static const RequestHost host = { open_file,
                                  open_file,
                                  new_canvas,
                                  output_write,
                                  save,
                                  (GDestroyNotify) output_free,
                                  show_notice,
                                  .is_threadsafe = TRUE,
                                  .new_update_canvas = new_update_canvas,
                                  .open_clip = clip_open,
                                  .holds_film = clip_format_holds_film,
                                  .can_join = clip_can_join,
                                  .join = clip_join };

static void
report_failure (const char *path, const GError *cause, gpointer data G_GNUC_UNUSED)
{
  g_autofree char *name = g_filename_display_name (path),
                  *report = g_strdup_printf (_ ("Skipped “%s”. %s"), name, cause->message);
  say (report);
}

/* A folder stands for files in it that are named after their contents. */
static char *
output_pattern (const Arguments *arguments, const MotleyParams *params)
{
  const char *output = arguments->output;
  if (!G_IS_DIR_SEPARATOR (output[strlen (output) - 1]) && !g_file_test (output, G_FILE_TEST_IS_DIR))
    return g_strdup (output);
  return g_build_filename (
      output, params->count > 1 && !arguments->wants_sheet ? "{name}-{seed}.png" : "{name}.png", NULL);
}

/* A shell turns a wildcard into several names. Whoever also asks for a folder of results may expect all
 * painted. */
static void
explain_roles (GStrv inputs, const char *pattern)
{
  if (g_strv_length (inputs) <= 2 || strstr (pattern, "{name}") == NULL
      || g_file_test (inputs[0], G_FILE_TEST_IS_DIR))
    return;
  g_autofree char *joined = g_strjoinv (", ", inputs + 1), *styles = g_filename_display_name (joined),
                  *content = g_filename_display_name (inputs[0]);
  g_autofree char *notice = g_strdup_printf (
      _ ("Only “%s” is painted. These are its styles: %s. To paint several pictures, name their folder."),
      content, styles);
  say (notice);
}

static gboolean
fill_request (Request *request, const Arguments *arguments, GError **error)
{
  request_set (request, "recipe", arguments->recipe != NULL ? arguments->recipe : "");
  for (guint i = 1; i < g_strv_length (arguments->inputs); i++)
    request_set (request, "style", arguments->inputs[i]);
  for (guint i = 0; i < arguments->settings->len; i += 2)
    request_set (request, arguments->settings->pdata[i], arguments->settings->pdata[i + 1]);
  return request_resolve (request, error);
}

/* What a result's recipe holds: for a sheet, neither the swept setting nor a lock that is swept. */
static Variation *
outside_sweep (Request *request, const Step *first, GError **error)
{
  if (first->name == NULL)
    return variation_ref (first->variation);
  if (motley_param_find (first->name)->role != MOTLEY_ROLE_LOCK)
    return request_variation (request, NULL, NULL, error);
  const Variation *guided = request->guided, *under = request->restored != NULL ? request->restored : guided;
  g_autoptr (Variation) locked =
      variation_new (&request->params, under->styles, &guided->guides, under->lock);
  return variation_with_styles (locked, &request->params, guided->styles);
}

static gboolean
list_shots (const char *path, GError **error)
{
  start_vips (0);
  g_autoptr (GError) failure = NULL;
  g_autoptr (Frames) frames = frames_new (&host, path, &failure);
  g_autoptr (Source) still = frames == NULL && failure == NULL ? open_file (&host, path, &failure) : NULL;
  if (still != NULL)
    return fail_on_usage (error, _ ("--shots is for a folder of frames, an animation or a video."));
  if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  if (frames == NULL || !frames_survey (frames, NULL, error))
    return FALSE;
  for (int first = 0; first < film_frame_count (frames->film); first = film_shot_end (frames->film, first))
    g_print ("%d-%d\n", first + 1, film_shot_end (frames->film, first));
  return TRUE;
}

gboolean
command_run (const Arguments *arguments, GError **error)
{
  if (arguments->wants_shots)
    return list_shots (arguments->inputs[0], error);
  g_auto (Request) request = request_new (&host);
  if (!fill_request (&request, arguments, error))
    return FALSE;
  const MotleyParams *params = &request.params;
  g_autoptr (GArray) steps = sweep_parse (arguments->sweep, &request, error);
  if (steps == NULL)
    return FALSE;
  start_vips (params->threads);
  conversion_set_threads (params->threads);

  g_autofree char *pattern = output_pattern (arguments, params);
  BatchPlan plan = { arguments->inputs[0],
                     .pattern = pattern,
                     .resumes = arguments->resumes,
                     .progress = progress_bar_update,
                     .report_failure = report_failure,
                     .paint_together = arguments->wants_sheet ? sheet_paint : NULL,
                     .data = steps,
                     .first_frame = arguments->first_frame,
                     .last_frame = arguments->last_frame,
                     .frame_rate = arguments->frame_rate };
  g_autoptr (Batch) batch = batch_new (&request, &plan, error);
  if (batch == NULL
      || (!(batch_is_film (batch) && clip_format_holds_film (pattern)) && format_of (pattern, error) == NULL)
      || (params->heat_map != NULL && format_of (params->heat_map, error) == NULL)
      || !request_open (&request, error) || !sweep_open (steps, &request, error))
    return FALSE;
  explain_roles (arguments->inputs, pattern);

  g_autoptr (Variation) variation = outside_sweep (&request, &g_array_index (steps, Step, 0), error);
  if (variation == NULL)
    return FALSE;
  BatchCounts counts;
  gboolean has_run = batch_run (batch, variation, &counts, error);
  progress_bar_erase ();
  if (has_run && counts.failed > 0)
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _ ("Pictures that were not painted: %u of %u."),
                 counts.failed, counts.failed + counts.painted + counts.kept);
  return has_run && counts.failed == 0;
}
