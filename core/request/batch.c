#include "batch.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "contents.h"
#include "film-batch.h"
#include "recipe/recipe.h"
#include "restore.h"
#include "save-queue.h"
#include "update.h"

struct Batch
{
  Request *request;
  BatchPlan plan;
  FilmBatch *film;  /* unless it is NULL, it does all the work */
  GArray *contents; /* of Content */
  gboolean is_folder;
  int files_each; /* results of one content */

  /* The next content, which is decoded while other work goes on. */
  GThread *opener;
  const char *opening;
  GError *opening_error;

  const Variation *variation;
  MotleyPair *pair; /* NULL until there is a content */
  Source *earlier;  /* the result to update, or NULL */
  SaveQueue *queue;
  GByteArray *missing; /* for each content and each of its results: whether it is still to be painted */
  int done, total;     /* of those that are missing */
  double fraction;     /* of the next one */

  const Content *content; /* the one that is being painted ... */
  Source *source;         /* ... and its picture */
  gboolean cannot_save;
};

static const Content *
content_at (const Batch *batch, guint index)
{
  return &g_array_index (batch->contents, Content, index);
}

static char *
output_path (const Batch *batch, const Content *content, int seed)
{
  return content_output_path (content, batch->plan.output_folder, batch->plan.pattern, seed);
}

static gpointer
open_next (gpointer data)
{
  Batch *batch = data;
  const RequestHost *host = batch->request->host;
  Source *source = host->open_content (host, batch->opening, &batch->opening_error);
  if (source != NULL)
    {
      source->origin.path = g_intern_string (batch->opening);
      source->identity = motley_identity_new_for_path (batch->opening);
    }
  return source;
}

static void
start_opening (Batch *batch, guint index)
{
  if (batch->opener != NULL || index >= batch->contents->len)
    return;
  batch->opening = content_at (batch, index)->path;
  if (batch->request->host->is_threadsafe)
    batch->opener = g_thread_new ("open", open_next, batch);
}

static Source *
finish_opening (Batch *batch, GError **error)
{
  Source *source =
      batch->opener != NULL ? g_thread_join (g_steal_pointer (&batch->opener)) : open_next (batch);
  if (source == NULL)
    g_propagate_error (error, g_steal_pointer (&batch->opening_error));
  return source;
}

static const char *
find_fault_for_stills (const Batch *batch)
{
  const BatchPlan *plan = &batch->plan;
  const Request *request = batch->request;
  if (request->params.keys != NULL || plan->first_frame > 0 || plan->frame_rate > 0)
    return _ ("Keys, a range of frames and a frame rate are for a film: an animation, a video, or a folder "
              "with steady set to 1.");
  if (request->params.update != NULL && (batch->is_folder || plan->paint_together != NULL))
    return _ ("update is for one picture, not for a folder or a contact sheet.");
  if (!batch->is_folder || strstr (plan->pattern, "{name}") != NULL)
    return NULL;
  if (request->host->holds_film != NULL && request->host->holds_film (plan->pattern))
    return _ ("To paint a folder as the frames of a film, set steady to 1.");
  return _ ("With a folder of contents, the output must be a folder or hold {name}, as in "
            "painted/ or painted/{name}.jpg.");
}

Batch *
batch_new (Request *request, const BatchPlan *plan, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (Batch) batch = g_new (Batch, 1);
  *batch = (Batch){ request, *plan, film_batch_new (request, plan, &failure),
                    .is_folder = plan->content != NULL && g_file_test (plan->content, G_FILE_TEST_IS_DIR),
                    .files_each = plan->paint_together != NULL ? 1 : request->params.count };
  if (failure == NULL && batch->film == NULL)
    batch->contents = contents_list (request, plan->content, &failure);
  const char *fault = batch->files_each > 1 && strstr (plan->pattern, "{seed}") == NULL
                          ? _ ("With --count, the output's name must hold {seed}, as in out-{seed}.png.")
                      : batch->film == NULL ? find_fault_for_stills (batch)
                                            : NULL;
  if (failure == NULL && fault != NULL)
    fail_on_usage (&failure, fault);
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  if (!plan->resumes && batch->film == NULL)
    start_opening (batch, 0);
  return g_steal_pointer (&batch);
}

void
batch_free (Batch *batch)
{
  G_GNUC_UNUSED g_autoptr (Source) unused = batch->opener != NULL ? finish_opening (batch, NULL) : NULL;
  g_clear_pointer (&batch->pair, motley_pair_free);
  g_clear_pointer (&batch->film, film_batch_free);
  g_clear_pointer (&batch->earlier, source_unref);
  g_clear_pointer (&batch->missing, g_byte_array_unref);
  g_clear_pointer (&batch->contents, g_array_unref);
  g_free (batch);
}

gboolean
batch_is_film (const Batch *batch)
{
  return batch->film != NULL;
}

static gboolean
claim (Batch *batch, const char *given, GError **error)
{
  g_autofree char *path = output_direct_path (given);
  return outputs_claim (&batch->request->outputs, path, strstr (batch->plan.pattern, "{name}") != NULL, error)
         && (!batch->is_folder || output_check_outside (path, batch->plan.content, error));
}

static gboolean
claim_outputs (Batch *batch, GError **error)
{
  const MotleyParams *params = &batch->variation->params;
  for (guint i = 0; i < batch->contents->len; i++)
    outputs_protect (&batch->request->outputs, content_at (batch, i)->path);
  for (guint i = 0; i < batch->contents->len; i++)
    for (int k = 0; k < batch->files_each; k++)
      {
        g_autofree char *path = output_path (batch, content_at (batch, i), params->seed + k);
        if (!batch->missing->data[i * batch->files_each + k])
          outputs_protect (&batch->request->outputs, path);
        else if (!claim (batch, path, error))
          return FALSE;
      }
  return params->heat_map == NULL || claim (batch, params->heat_map, error);
}

/* Only decoding it to the end shows that a result is whole. */
static gboolean
is_done (const Batch *batch, const Content *content, const MotleyRecipe *wanted)
{
  const RequestHost *host = batch->request->host;
  g_autofree char *path = output_path (batch, content, wanted->params.seed);
  g_autoptr (MotleyRecipe) found = output_is_result (path) ? motley_recipe_load (path, NULL) : NULL;
  if (found == NULL || found->content == NULL || !recipe_paints_alike (found, wanted)
      || !identity_is_at (found->content, content->path))
    return FALSE;
  g_autoptr (Source) result = host->open_file (host, path, NULL);
  /* A contact sheet has the same recipe, but not the size that follows from the start of the content's
   * digest. */
  char *rest;
  double width = g_ascii_strtod (found->content->digest, &rest),
         height = *rest == 'x' ? g_ascii_strtod (rest + 1, NULL) : 0;
  return result != NULL && result->width == round (width * wanted->params.scale)
         && result->height == round (height * wanted->params.scale);
}

static gboolean
find_missing (Batch *batch, GError **error)
{
  g_autoptr (MotleyRecipe) wanted =
      batch->plan.resumes ? variation_recipe (batch->request->host, batch->variation, NULL, error) : NULL;
  if (batch->plan.resumes && wanted == NULL)
    return FALSE;
  batch->missing = g_byte_array_new ();
  for (guint i = 0; i < batch->contents->len; i++)
    for (int k = 0; k < batch->files_each; k++)
      {
        if (wanted != NULL)
          wanted->params.seed = batch->variation->params.seed + k;
        guint8 is_missing = wanted == NULL || !is_done (batch, content_at (batch, i), wanted);
        g_byte_array_append (batch->missing, &is_missing, 1);
        batch->total += is_missing;
      }
  return TRUE;
}

/* The first content from this one on that has work left, or the number of contents. */
static guint
next_to_paint (const Batch *batch, guint index)
{
  guint i = index * batch->files_each;
  while (i < batch->missing->len && !batch->missing->data[i])
    i++;
  return i / batch->files_each;
}

/* A recipe is often meant for another content, so only a change to its own is told. */
static void
tell_if_content_changed (const Batch *batch)
{
  const MotleyIdentity *before = batch->request->recipe != NULL ? batch->request->recipe->content : NULL;
  if (before == NULL || before->kind == MOTLEY_IDENTITY_LAYER || batch->is_folder || batch->earlier != NULL
      || identity_is_at (before, batch->content->path))
    return;
  g_autofree char *own = motley_identity_locate (before, NULL);
  g_autoptr (MotleyIdentity) now = motley_is_same_file (batch->content->path, own)
                                       ? source_identify_content (batch->source, 1, NULL)
                                       : NULL;
  g_autofree char *change = identity_change (before, now, TRUE);
  if (change != NULL)
    batch->request->host->tell (batch->request->host, change);
}

static void
show_progress (double fraction, gpointer data)
{
  Batch *batch = data;
  batch->fraction = MAX (batch->fraction, fraction);
  batch->plan.progress (batch->fraction, MIN (batch->done, batch->total - 1), batch->total, batch->plan.data);
}

/* Takes the canvas. */
static gboolean
hand_over (Batch *batch, gpointer canvas, const char *path, int seed, GError **error)
{
  batch->done++;
  batch->fraction = 0;
  batch->cannot_save = !save_queue_add (batch->queue, canvas, path, seed, error);
  return !batch->cannot_save;
}

static gboolean
take_seed (MotleyPair *pair, const MotleyParams *params, gpointer data, GError **error)
{
  Batch *batch = data;
  const RequestHost *host = batch->request->host;
  g_autofree char *path = output_path (batch, batch->content, params->seed);
  MotleyRect extent;
  if (!motley_result_extent (batch->source->picture, params, &extent, error))
    return FALSE;
  gpointer canvas = batch->earlier != NULL
                        ? host->new_update_canvas (batch->source, batch->earlier, path, error)
                        : host->new_canvas (batch->source, path, extent.width, extent.height, error);
  if (canvas != NULL
      && motley_pair_render (pair, params, NULL, host->write, canvas,
                             &(MotleyMonitor){ show_progress, batch, .cancellable = batch->plan.cancellable },
                             error))
    return hand_over (batch, canvas, path, params->seed, error);
  g_clear_pointer (&canvas, host->free_canvas);
  return FALSE;
}

static gboolean
paint_source (Batch *batch, const guint8 *missing, GError **error)
{
  const Variation *variation = batch->variation;
  MotleyMonitor monitor = { show_progress, batch, .cancellable = batch->plan.cancellable };
  if (batch->pair == NULL)
    batch->pair = motley_pair_new (batch->source->picture, NULL, 0);
  motley_pair_set_content (batch->pair, batch->source->picture);
  variation_apply (variation, batch->pair, TRUE);
  if (batch->earlier != NULL
      && !update_apply (batch->pair, batch->request->earlier, batch->earlier->picture, batch->source, error))
    return FALSE;
  if (batch->plan.paint_together != NULL)
    {
      g_autofree char *path = output_path (batch, batch->content, variation->params.seed);
      gpointer canvas =
          batch->plan.paint_together (batch->pair, batch->source, path, &monitor, batch->plan.data, error);
      return canvas != NULL && hand_over (batch, canvas, path, variation->params.seed, error);
    }
  /* Each run of missing seeds is painted in one go. */
  MotleyParams run = variation->params;
  for (int k = 0; k < batch->files_each; k += MAX (run.count, 1))
    {
      run.seed = variation->params.seed + k;
      run.count = (int) strnlen ((const char *) missing + k, batch->files_each - k);
      if (run.count > 0 && !motley_pair_each_seed (batch->pair, &run, take_seed, batch, &monitor, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
paint_content (Batch *batch, guint index, GError **error)
{
  start_opening (batch, index);
  g_autoptr (Source) source = finish_opening (batch, error);
  if (source == NULL)
    return FALSE;
  start_opening (batch, next_to_paint (batch, index + 1));
  batch->content = content_at (batch, index);
  batch->source = source;
  tell_if_content_changed (batch);
  save_queue_set_content (batch->queue, source);
  return paint_source (batch, batch->missing->data + (gsize) index * batch->files_each, error);
}

static gboolean
ends_the_batch (const Batch *batch, const GError *failure)
{
  return !batch->is_folder || batch->cannot_save
         || g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)
         || g_error_matches (failure, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM)
         || g_error_matches (failure, MOTLEY_ERROR, MOTLEY_ERROR_BAD_WEIGHTS);
}

/* If every result was kept, no content has been opened yet, and a pair needs one. */
static gboolean
save_heat_map (Batch *batch, const BatchCounts *counts, GError **error)
{
  const Variation *variation = batch->variation;
  if (variation->params.heat_map == NULL || (batch->pair == NULL && counts->failed > 0))
    return TRUE;
  if (batch->pair == NULL)
    {
      start_opening (batch, 0);
      g_autoptr (Source) source = finish_opening (batch, error);
      if (source == NULL)
        return FALSE;
      batch->pair = motley_pair_new (source->picture, NULL, 0);
      variation_apply (variation, batch->pair, TRUE);
    }
  return outputs_save_heat_map (&batch->request->outputs, batch->request->host, batch->pair,
                                &variation->params, error);
}

static gboolean
open_earlier (Batch *batch, GError **error)
{
  Request *request = batch->request;
  const char *path = request->params.update;
  outputs_protect (&request->outputs, path);
  return path == NULL || (batch->earlier = request->host->open_file (request->host, path, error)) != NULL;
}

gboolean
batch_run (Batch *batch, const Variation *variation, BatchCounts *counts, GError **error)
{
  batch->variation = variation;
  *counts = (BatchCounts){ 0 };
  if (batch->film != NULL)
    return film_batch_run (batch->film, variation, counts, error);
  if (!open_earlier (batch, error) || !find_missing (batch, error) || !claim_outputs (batch, error))
    return FALSE;
  g_autoptr (SaveQueue) queue = batch->queue = save_queue_new (batch->request, variation);
  counts->kept = (int) batch->contents->len;
  for (guint i = next_to_paint (batch, 0); i < batch->contents->len; i = next_to_paint (batch, i + 1))
    counts->kept--;
  for (guint i = next_to_paint (batch, 0); i < batch->contents->len; i = next_to_paint (batch, i + 1))
    {
      g_autoptr (GError) failure = NULL;
      if (paint_content (batch, i, &failure))
        {
          counts->painted++;
          continue;
        }
      if (ends_the_batch (batch, failure))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      batch->plan.report_failure (content_at (batch, i)->path, failure, batch->plan.data);
      counts->failed++;
    }
  return save_queue_finish (queue, error) && save_heat_map (batch, counts, error);
}
