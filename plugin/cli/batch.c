#include "batch.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "clerk.h"
#include "sheet.h"

/* A content that is being decoded while other work goes on. */
typedef struct
{
  GThread *thread;
  const char *path;
  GError *error;
} Opening;

typedef struct
{
  const Plan *plan;
  Opening next;
  Painter painter;
  Clerk *clerk;
  GArray *missing; /* for each content, and each of its outputs: whether it is still to be made */
  ProgressBar bar;
} Batch;

static gpointer
open_content (gpointer data)
{
  Opening *opening = data;
  return input_open (opening->path, &opening->error);
}

static void
start_opening (Batch *batch, guint index)
{
  if (batch->next.thread != NULL || index >= batch->plan->contents->len)
    return;
  batch->next.path = g_array_index (batch->plan->contents, Content, index).path;
  batch->next.thread = g_thread_new ("open", open_content, &batch->next);
}

static Input *
finish_opening (Batch *batch, GError **error)
{
  Input *input = g_thread_join (g_steal_pointer (&batch->next.thread));
  if (input == NULL)
    g_propagate_error (error, g_steal_pointer (&batch->next.error));
  return input;
}

static void
batch_clear (Batch *batch)
{
  G_GNUC_UNUSED g_autoptr (Input) unused = batch->next.thread != NULL ? finish_opening (batch, NULL) : NULL;
  g_clear_pointer (&batch->clerk, clerk_free);
  g_clear_pointer (&batch->missing, g_array_unref);
  painter_clear (&batch->painter);
  progress_bar_erase (&batch->bar);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Batch, batch_clear)

static void
find_missing (Batch *batch)
{
  const Plan *plan = batch->plan;
  batch->missing = g_array_new (FALSE, FALSE, sizeof (guint8));
  for (guint i = 0; i < plan->contents->len; i++)
    for (int k = 0; k < plan_count_outputs (plan); k++)
      {
        const Content *content = &g_array_index (plan->contents, Content, i);
        g_autofree char *path = plan_output_path (plan, content, k);
        guint8 is_missing = !plan->arguments->resumes
                            || !clerk_finds_done (batch->clerk, path, content->path, plan->params.seed + k);
        g_array_append_val (batch->missing, is_missing);
        batch->bar.count +=
            is_missing * (plan->arguments->wants_sheet ? (int) plan->steps->len * plan->params.count : 1);
      }
}

/* The first content from this one on that has work left, or the number of contents. */
static guint
next_to_paint (const Batch *batch, guint index)
{
  guint each = plan_count_outputs (batch->plan), i = index * each;
  while (i < batch->missing->len && !batch->missing->data[i])
    i++;
  return i / each;
}

static Output *
paint_seed (Batch *batch, const Input *content, const char *path, int index, const char *missing,
            GError **error)
{
  MotleyMonitor monitor = { .progress = progress_bar_update, .data = &batch->bar };
  MotleyParams params = painter_turn_to (&batch->painter, 0, index);
  params.count = (int) strnlen (missing + index, params.count); /* up to the next that is there */
  g_autoptr (Output) output = output_new (path, content->image->Xsize, content->image->Ysize, content, error);
  if (output == NULL
      || !motley_pair_render (batch->painter.pair, &params, NULL, output_write, output, &monitor, error))
    return NULL;
  batch->bar.done++;
  return g_steal_pointer (&output);
}

/* A fault is this content's alone. An error ends the run. */
static gboolean
paint_content (Batch *batch, guint index, GError **fault, GError **error)
{
  const Plan *plan = batch->plan;
  const Content *content = &g_array_index (plan->contents, Content, index);
  start_opening (batch, index);
  g_autoptr (Input) input = finish_opening (batch, fault);
  if (input == NULL)
    return TRUE;
  painter_set_content (&batch->painter, input->picture);
  clerk_set_content (batch->clerk, content->path, input->picture);
  start_opening (batch, next_to_paint (batch, index + 1));
  const char *missing = batch->missing->data + (gsize) index * plan_count_outputs (plan);
  for (int k = 0; k < plan_count_outputs (plan); k++)
    {
      if (!missing[k])
        continue;
      g_autofree char *path = plan_output_path (plan, content, k);
      Output *output = plan->arguments->wants_sheet
                           ? sheet_paint (&batch->painter, input, path, &batch->bar, fault)
                           : paint_seed (batch, input, path, k, missing, fault);
      if (output == NULL)
        return TRUE;
      if (!clerk_save (batch->clerk, output, plan->params.seed + k, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_heat_map (MotleyPair *pair, const MotleyParams *params, GError **error)
{
  MotleyRect whole = { 0 };
  g_autofree float *pixels = motley_pair_heat_map (pair, params, &whole.width, &whole.height, NULL, error);
  g_autoptr (Output) output =
      pixels != NULL ? output_new (params->heat_map, whole.width, whole.height, NULL, error) : NULL;
  return output != NULL && output_write (&whole, pixels, output, error) && save_whole (output, NULL, error);
}

static gboolean
would_recur (const GError *fault)
{
  return g_error_matches (fault, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM)
         || g_error_matches (fault, MOTLEY_ERROR, MOTLEY_ERROR_BAD_WEIGHTS);
}

gboolean
batch_run (const Plan *plan, GError **error)
{
  g_auto (Batch) batch = { .plan = plan };
  if (!plan->arguments->resumes)
    start_opening (&batch, 0);
  if (!painter_open (&batch.painter, plan, error))
    return FALSE;
  batch.clerk = clerk_new (&batch.painter);
  find_missing (&batch);

  guint failures = 0;
  for (guint i = next_to_paint (&batch, 0); i < plan->contents->len; i = next_to_paint (&batch, i + 1))
    {
      g_autoptr (GError) fault = NULL;
      if (!paint_content (&batch, i, &fault, error))
        return FALSE;
      if (fault == NULL)
        continue;
      if (plan->folder == NULL || would_recur (fault))
        {
          g_propagate_error (error, g_steal_pointer (&fault));
          return FALSE;
        }
      g_autofree char *name = g_filename_display_name (g_array_index (plan->contents, Content, i).path),
                      *report = g_strdup_printf (_ ("Skipped “%s”. %s"), name, fault->message);
      say (report);
      failures++;
    }
  if (!clerk_finish (batch.clerk, error)
      || (plan->params.heat_map != NULL && batch.painter.pair != NULL
          && !write_heat_map (batch.painter.pair, &plan->params, error)))
    return FALSE;
  if (failures > 0)
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _ ("Pictures that were not painted: %u of %u."),
                 failures, plan->contents->len);
  return failures == 0;
}
