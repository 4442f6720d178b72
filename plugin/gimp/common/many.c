#include "many.h"

#include <glib/gi18n-lib.h>

#include "files.h"
#include "paint.h"
#include "request-host.h"
#include "sources.h"
#include "stack.h"
#include "visible.h"

/* One picture of an open image. */
typedef struct
{
  Target target;
  char *name;      /* for the report */
  HostItem result; /* HOST_NONE until it is painted */
} Picture;

typedef struct
{
  const MotleyMonitor *monitor;
  ManyReport *report;
  int done, total;
} Run;

void
many_note_failure (GString *notices, const char *name, const GError *cause)
{
  g_autofree char *line = g_strconcat (name, ": ", cause->message, NULL);
  add_notice (notices, line);
}

static void
show_progress (double fraction, gpointer data)
{
  const Run *run = data;
  if (run->monitor->progress != NULL)
    run->monitor->progress ((run->done + fraction) / run->total, run->monitor->data);
}

/* ---- Layers and images ---- */

static gboolean
is_style (HostItem layer, const Variation *look)
{
  for (guint i = 0; i < look->styles->len; i++)
    {
      int id = ((Source *) look->styles->pdata[i])->origin.layer;
      if (id != 0 && stack_is_within (layer, host_item_by_id (id)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_style_file (HostImage image, const Variation *look)
{
  g_autofree char *path = host_image_path (image);
  for (guint i = 0; path != NULL && i < look->styles->len; i++)
    if (motley_is_same_file (path, ((Source *) look->styles->pdata[i])->origin.path))
      return TRUE;
  return FALSE;
}

static void
clear_picture (gpointer picture)
{
  g_free (((Picture *) picture)->name);
}

/* Takes the name, which is NULL for what was closed a moment ago. */
static void
add_picture (GArray *pictures, HostImage image, HostItem layer, gboolean is_visible, char *name)
{
  Picture picture = { { image, layer, is_visible, .by_hand = TRUE }, name, HOST_NONE };
  if (name != NULL)
    g_array_append_val (pictures, picture);
}

/* The content is painted even if it is its own style. */
static void
list_own_layers (GArray *pictures, const Target *target, const Variation *look)
{
  g_autoptr (GArray) layers = picture_layers (target->image);
  for (guint i = 0; i < layers->len; i++)
    {
      HostItem layer = g_array_index (layers, HostItem, i);
      if (layer == target->content || !is_style (layer, look))
        add_picture (pictures, target->image, layer, FALSE, gimp_item_get_name (layer));
    }
}

/* The lowest layer that is no style, after which a recipe names what is visible. HOST_NONE if there is none.
 */
static HostItem
find_base_layer (HostImage image, const Variation *look)
{
  g_autoptr (GArray) layers = picture_layers (image);
  for (guint i = is_style_file (image, look) ? 0 : layers->len; i-- > 0;)
    if (!is_style (g_array_index (layers, HostItem, i), look))
      return g_array_index (layers, HostItem, i);
  return HOST_NONE;
}

static void
list_images (GArray *pictures, const Target *target, const Variation *look)
{
  g_autoptr (GArray) images = host_images ();
  for (guint i = images->len; i-- > 0;)
    {
      HostImage image = g_array_index (images, HostImage, i);
      HostItem layer = image == target->image && gimp_item_is_valid (target->content)
                           ? target->content
                           : find_base_layer (image, look);
      if (layer != HOST_NONE)
        add_picture (pictures, image, layer, TRUE, name_of_image (image));
    }
}

static void
count_failure (ManyReport *report, const Picture *picture, const GError *cause)
{
  many_note_failure (report->notices, picture->name, cause);
  report->counts.failed++;
}

/* Fails when it is cancelled, or for a cause that would fail every picture. */
static gboolean
paint_pictures (GArray *pictures, Variation *look, Run *run, GError **error)
{
  MotleyMonitor monitor = { show_progress, run, .cancellable = run->monitor->cancellable };
  g_autoptr (MotleyPair) pair = NULL;
  for (run->total = (int) pictures->len; run->done < run->total; run->done++)
    {
      Picture *picture = &g_array_index (pictures, Picture, run->done);
      g_autoptr (GError) failure = NULL;
      if (g_cancellable_set_error_if_cancelled (monitor.cancellable, error))
        return FALSE;
      g_autoptr (Source) content = target_open_content (&picture->target, 0, &failure);
      if (content != NULL && pair == NULL)
        pair = motley_pair_new (content->picture, NULL, 0);
      if (content != NULL)
        picture->result = paint_loose (&picture->target, content, look, pair, &monitor, &failure);

      if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)
          || g_error_matches (failure, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM)
          || g_error_matches (failure, MOTLEY_ERROR, MOTLEY_ERROR_BAD_WEIGHTS))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      if (failure != NULL)
        count_failure (run->report, picture, failure);
    }
  return TRUE;
}

static void
insert_result (const Picture *picture, HostItem own_layer, ManyReport *report)
{
  const Target *target = &picture->target;
  g_autoptr (GError) failure = NULL;
  if (!target_check (target, &failure))
    {
      count_failure (report, picture, failure);
      if (gimp_image_is_valid (target->image))
        gimp_item_delete (picture->result);
      return;
    }
  gimp_item_set_visible (picture->result, target->is_visible || gimp_item_get_visible (target->content));
  stack_insert_above (target->image, picture->result, target->is_visible ? HOST_NONE : target->content);
  report->counts.painted++;
  if (target->content != own_layer)
    return;
  report->has_visible = target->is_visible;
  report->has_layer = !target->is_visible || !visible_has_other_layers (own_layer);
}

/* The results go in together at the end, so that the undo step takes in nothing that the user did meanwhile.
 */
static gboolean
apply_to_pictures (const Target *target, Variation *look, ManyKind kind, Run *run, GError **error)
{
  g_autoptr (GArray) pictures = g_array_new (FALSE, FALSE, sizeof (Picture));
  g_array_set_clear_func (pictures, clear_picture);
  if (kind == MANY_IMAGES)
    list_images (pictures, target, look);
  else if (target_check (&(Target){ target->image, HOST_NONE, .is_visible = TRUE }, error))
    list_own_layers (pictures, target, look);
  else
    return FALSE;
  gboolean finished = paint_pictures (pictures, look, run, error);

  /* Larger results are in images of their own already. */
  gboolean is_larger = look->params.scale > 1,
           is_grouped = !is_larger && kind == MANY_LAYERS && gimp_image_is_valid (target->image);
  if (is_grouped)
    gimp_image_undo_group_start (target->image);
  for (guint i = pictures->len; i-- > 0;)
    {
      const Picture *picture = &g_array_index (pictures, Picture, i);
      if (picture->result != HOST_NONE && is_larger)
        run->report->counts.painted++;
      else if (picture->result != HOST_NONE)
        insert_result (picture, target->content, run->report);
    }
  if (is_grouped)
    gimp_image_undo_group_end (target->image);
  gimp_displays_flush ();
  return finished;
}

/* ---- Files ---- */

gboolean
many_check_folders (const char *folder, const char *output_folder, const char *extension, GError **error)
{
  if (extension == NULL || !g_strv_contains (many_extensions, extension))
    return fail_on_usage (error, _ ("The extension must be png, jpg, tif or xcf."));
  if (folder == NULL || output_folder == NULL || folder[0] == '\0' || output_folder[0] == '\0'
      || motley_is_same_file (folder, output_folder))
    return fail_on_usage (error, _ ("Give one folder of pictures, and another for the results."));
  if (g_file_test (folder, G_FILE_TEST_IS_REGULAR))
    return fail_on_usage (error,
                          _ ("Give a folder of pictures, not a file. To paint an animation, open it in GIMP. "
                             "To paint a video, use the motley command."));
  g_autoptr (GDir) opened = g_dir_open (folder, 0, error);
  return opened != NULL;
}

static void
show_file_progress (double fraction, int done, int total, gpointer data)
{
  Run *run = data;
  if (done != run->done || total != run->total) /* a file has just been loaded */
    end_file_progress ();
  run->done = done;
  run->total = total;
  show_progress (fraction, run);
}

static void
note_file_failure (const char *path, const GError *cause, gpointer run)
{
  g_autofree char *name = g_filename_display_basename (path);
  many_note_failure (((Run *) run)->report->notices, name, cause);
}

static gboolean
apply_to_files (const Variation *look, const Many *many, Run *run, GError **error)
{
  if (!many_check_folders (many->folder, many->output_folder, many->extension, error))
    return FALSE;
  GimpHost host = request_host_new (HOST_NONE, HOST_NONE);
  host.notices = run->report->notices;
  g_auto (Request) request = request_new (&host.base);
  request.params = look->params;
  request_adopt (&request, look);

  g_autofree char *pattern = g_strconcat ("{name}.", many->extension, NULL);
  BatchPlan plan = { many->folder,
                     many->output_folder,
                     pattern,
                     .resumes = TRUE,
                     .progress = show_file_progress,
                     .report_failure = note_file_failure,
                     .data = run,
                     .cancellable = run->monitor->cancellable };
  g_autoptr (Batch) batch = batch_new (&request, &plan, error);
  return batch != NULL && batch_run (batch, look, &run->report->counts, error);
}

gboolean
many_apply (const Target *target, const Variation *look, const Many *many, const MotleyMonitor *monitor,
            ManyReport *report, GError **error)
{
  MotleyParams params = look->params;
  params.count = 1;
  params.heat_map = NULL;
  params.steady = many->kind == MANY_FILES && many->is_film;
  g_autoptr (Variation) single = variation_with_params (look, &params);
  Run run = { .monitor = monitor, .report = report };
  gboolean finished = many->kind == MANY_FILES ? apply_to_files (single, many, &run, error)
                                               : apply_to_pictures (target, single, many->kind, &run, error);
  end_file_progress ();
  return finished;
}
