#include "film-batch.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "frame-files.h"
#include "recipe/folders.h"
#include "recipe/recipe.h"
#include "restore.h"

struct FilmBatch
{
  Request *request;
  BatchPlan plan;
  Frames *frames;
  gboolean is_steady;
  gboolean joins; /* the frames become one file */

  KeyFolder *keys;      /* may be NULL */
  MotleyRecipe *recipe; /* of the whole range */
};

/* A recipe from a still picture says nothing of how an animation is painted. */
static gboolean
is_steady (const Request *request, gboolean is_folder)
{
  if (request_gives (request, NULL, "steady"))
    return request->params.steady;
  return request->params.steady || request_has_keys (request)
         || (!is_folder && (request->recipe == NULL || request->recipe->first_frame == 0));
}

static const char *
find_usage_fault (const FilmBatch *batch)
{
  const BatchPlan *plan = &batch->plan;
  const MotleyParams *params = &batch->request->params;
  if (plan->paint_together != NULL || params->heat_map != NULL || params->update != NULL)
    return _ ("Contact sheets, heat-map and update are for still pictures, not for films.");
  if (!batch->is_steady && request_has_keys (batch->request))
    return _ ("keys needs steady to be 1.");
  if (plan->frame_rate > 0 && (batch->frames->clip != NULL || !batch->joins))
    return _ ("A frame rate is for a folder of frames that become one file.");
  if (!batch->joins && strstr (plan->pattern, "{name}") == NULL
      && (plan->first_frame == 0 || plan->first_frame != plan->last_frame))
    return _ ("With a film, the output must be a folder, hold {name}, or be a GIF, WebP or video file.");
  return NULL;
}

FilmBatch *
film_batch_new (Request *request, const BatchPlan *plan, GError **error)
{
  const MotleyRecipe *recipe = request->recipe;
  if (plan->content == NULL && (recipe == NULL || recipe->content == NULL || recipe->first_frame == 0))
    return NULL;
  g_autofree char *path =
      plan->content != NULL ? g_strdup (plan->content) : content_locate (recipe->content, error);
  gboolean is_folder = path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR);
  if (path == NULL || (is_folder && !is_steady (request, TRUE)))
    return NULL;

  /* With {name}, a GIF or WebP file is one frame. */
  const RequestHost *host = request->host;
  g_autofree char *name = g_path_get_basename (plan->pattern);
  g_autoptr (FilmBatch) batch = g_new (FilmBatch, 1);
  *batch = (FilmBatch){ request, *plan, frames_new (host, path, error), is_steady (request, is_folder),
                        .joins = host->holds_film != NULL && host->holds_film (name)
                                 && (strstr (plan->pattern, "{name}") == NULL || !is_picture_name (name)) };
  if (plan->content == NULL && plan->first_frame == 0)
    {
      batch->plan.first_frame = recipe->first_frame;
      batch->plan.last_frame = recipe->last_frame;
    }
  const char *fault = batch->frames != NULL ? find_usage_fault (batch) : NULL;
  if (fault != NULL)
    fail_on_usage (error, fault);
  return batch->frames != NULL && fault == NULL && film_check_params (&request->params, error)
             ? g_steal_pointer (&batch)
             : NULL;
}

void
film_batch_free (FilmBatch *batch)
{
  g_clear_pointer (&batch->recipe, motley_recipe_free);
  g_clear_pointer (&batch->keys, key_folder_free);
  g_clear_pointer (&batch->frames, frames_free);
  g_free (batch);
}

static gboolean
make_recipe (FilmBatch *batch, const Variation *variation, GError **error)
{
  const Request *request = batch->request;
  const BatchPlan *plan = &batch->plan;
  int count = film_frame_count (batch->frames->film);
  if (plan->last_frame > count)
    {
      g_set_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("There is no frame %d. The film's last is %d."), plan->last_frame, count);
      return FALSE;
    }
  MotleyRecipe *recipe = batch->recipe = variation_recipe (request->host, variation, NULL, error);
  if (recipe == NULL)
    return FALSE;
  recipe->params.steady = batch->is_steady;
  recipe->params.count = 1;
  recipe->content = frames_identify (batch->frames);
  recipe->keys = batch->keys != NULL ? motley_identity_copy (batch->keys->identity) : NULL;
  recipe->first_frame = plan->first_frame ?: 1;
  recipe->last_frame = plan->last_frame ?: count;
  if (batch->frames->clip == NULL)
    recipe->frame_rate =
        plan->frame_rate > 0 || request->recipe == NULL ? plan->frame_rate : request->recipe->frame_rate;
  g_autofree char *change = plan->content == NULL && request->recipe != NULL
                                ? identity_change (request->recipe->content, recipe->content, TRUE)
                                : NULL;
  if (change != NULL)
    request->host->tell (request->host, change);
  return TRUE;
}

/* Whether the file is a whole result of this very film and recipe. */
static gboolean
is_done (const RequestHost *host, const char *path, const MotleyRecipe *wanted)
{
  g_autoptr (MotleyRecipe) found = output_is_result (path) ? motley_recipe_load (path, NULL) : NULL;
  if (found == NULL || found->content == NULL
      || g_strcmp0 (found->content->digest, wanted->content->digest) != 0
      || !recipe_paints_alike (found, wanted))
    return FALSE;
  g_autoptr (GError) damage = NULL;
  Clip *clip = host->open_clip != NULL ? host->open_clip (path, &damage) : NULL;
  if (clip != NULL)
    clip->free (clip);
  G_GNUC_UNUSED g_autoptr (Source) still =
      clip == NULL && damage == NULL ? host->open_file (host, path, &damage) : NULL;
  return damage == NULL;
}

static gboolean
claim (FilmBatch *batch, const char *path, gboolean makes_folders, GError **error)
{
  return outputs_claim (&batch->request->outputs, path, makes_folders, error)
         && output_check_outside (path, batch->frames->path, error)
         && (batch->keys == NULL || output_check_outside (path, batch->keys->path, error));
}

/* The files of one seed. */
typedef struct
{
  char *joined, *folder; /* the one file, and where its frames wait; both NULL if they are not joined */
  GPtrArray *paths;      /* of each frame in the range; empty if the joined file is kept */
  GPtrArray *missing;    /* the same, with NULL for those that are kept */
} Results;

static void
clear_results (gpointer data)
{
  Results *results = data;
  g_free (results->joined);
  g_free (results->folder);
  g_ptr_array_unref (results->missing);
  g_ptr_array_unref (results->paths);
}

static char *
joined_path (const FilmBatch *batch, int seed)
{
  g_autofree char *absolute = file_absolute_path (batch->frames->path, NULL), *name = content_stem (absolute);
  return content_output_path (&(Content){ .name = name }, batch->plan.output_folder, batch->plan.pattern,
                              seed);
}

static gboolean
claim_results (FilmBatch *batch, Results *results, int seed, GError **error)
{
  const BatchPlan *plan = &batch->plan;
  const RequestHost *host = batch->request->host;
  MotleyRecipe wanted = *batch->recipe;
  wanted.params.seed = seed;
  gboolean makes_folders = strstr (plan->pattern, "{name}") != NULL;
  if (batch->joins)
    {
      results->joined = joined_path (batch, seed);
      if (plan->resumes && is_done (host, results->joined, &wanted))
        return TRUE;
      results->folder = g_strconcat (results->joined, ".frames", NULL);
      const Source *first = batch->frames->first;
      if (!claim (batch, results->joined, makes_folders, error)
          || !host->can_join (results->joined, first->width, first->height,
                              wanted.last_frame - wanted.first_frame + 1, error))
        return FALSE;
    }
  wanted.frame_rate = 0;
  for (int number = batch->recipe->first_frame; number <= batch->recipe->last_frame; number++)
    {
      const Content *frame = &g_array_index (batch->frames->contents, Content, number - 1);
      char *path = batch->joins ? content_output_path (frame, results->folder, "{name}.png", seed)
                                : content_output_path (frame, plan->output_folder, plan->pattern, seed);
      wanted.first_frame = wanted.last_frame = number;
      gboolean is_kept = plan->resumes && is_done (host, path, &wanted);
      g_ptr_array_add (results->paths, path);
      g_ptr_array_add (results->missing, is_kept ? NULL : path);
      if (!is_kept && !claim (batch, path, makes_folders || batch->joins, error))
        return FALSE;
    }
  return TRUE;
}

/* The frames stay if it fails, so that they need not be painted again. */
static gboolean
join (const FilmBatch *batch, const Results *results, GError **error)
{
  const Request *request = batch->request;
  g_autofree char *scratch = g_build_filename (results->folder, ".joined", NULL);
  Reel reel = { results->paths, batch->frames->clip, batch->recipe, scratch };
  gboolean is_joined = outputs_join (&request->outputs, request->host, &reel, results->joined, error);
  g_unlink (scratch);
  if (!is_joined)
    {
      g_autofree char *name = g_filename_display_name (results->folder),
                      *notice =
                          g_strdup_printf (_ ("The painted frames are kept in “%s”, to resume from."), name);
      request->host->tell (request->host, notice);
      return FALSE;
    }
  for (guint i = 0; i < results->paths->len; i++)
    g_unlink (results->paths->pdata[i]);
  g_rmdir (results->folder);
  return TRUE;
}

static gboolean
open_inputs (FilmBatch *batch, GError **error)
{
  Request *request = batch->request;
  Frames *frames = batch->frames;
  outputs_protect (&request->outputs, frames->path);
  for (guint i = 0; i < frames->contents->len; i++)
    outputs_protect (&request->outputs, g_array_index (frames->contents, Content, i).path);
  return frames_open_first (frames, error) && frames_survey (frames, batch->plan.cancellable, error)
         && (!request_has_keys (request) || (batch->keys = key_folder_open (request, frames, error)) != NULL);
}

gboolean
film_batch_run (FilmBatch *batch, const Variation *variation, BatchCounts *counts, GError **error)
{
  if (!open_inputs (batch, error) || !make_recipe (batch, variation, error))
    return FALSE;
  const MotleyParams *params = &variation->params;
  g_autoptr (GArray) seeds = g_array_new (FALSE, FALSE, sizeof (Results));
  g_array_set_clear_func (seeds, clear_results);
  for (int k = 0; k < params->count; k++)
    {
      Results empty = { .paths = g_ptr_array_new_with_free_func (g_free), .missing = g_ptr_array_new () };
      g_array_append_val (seeds, empty);
      if (!claim_results (batch, &g_array_index (seeds, Results, k), params->seed + k, error))
        return FALSE;
    }
  MotleyRecipe *recipe = batch->recipe;
  for (int k = 0; k < params->count; k++)
    {
      const Results *results = &g_array_index (seeds, Results, k);
      recipe->params.seed = params->seed + k;
      FrameFiles files = { batch->request, &batch->plan, batch->frames,           batch->keys,
                           variation,      recipe,       recipe->first_frame - 1, results->missing };
      if (!frame_files_paint (&files, &counts->painted, error)
          || (results->folder != NULL && !join (batch, results, error)))
        return FALSE;
    }
  counts->kept = params->count * (recipe->last_frame - recipe->first_frame + 1) - counts->painted;
  return TRUE;
}
