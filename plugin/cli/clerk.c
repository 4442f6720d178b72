#include "clerk.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "progress.h"

#define MOST_UNSAVED_BYTES (64 << 20)

struct Clerk
{
  const Painter *painter;
  gboolean needs_digests;
  GThreadPool *thread; /* runs tasks in order */
  GAsyncQueue *done;
  int waiting;         /* tasks given, and not yet taken from done */
  gsize waiting_bytes; /* of their outputs, at most */
  int has_failed;      /* atomic */

  /* These belong to the thread while any task is waiting. */
  MotleyRecipe *recipe;
  gboolean has_compared;
  GError *error;
};

typedef struct
{
  MotleyIdentity *identity; /* with content: a new content */
  MotleyPicture *content;
  Output *output; /* with seed: a file to save. With neither, the styles are to be identified */
  int seed;
} Task;

static void
identify_styles (Clerk *clerk)
{
  for (guint i = 0; i < clerk->recipe->styles->len && clerk->error == NULL; i++)
    {
      const GPtrArray *pictures = clerk->painter->styles->pdata[i];
      motley_identity_take_digest (clerk->recipe->styles->pdata[i], (MotleyPicture **) pictures->pdata,
                                   pictures->len, NULL, &clerk->error);
    }
  clerk->recipe->model_hash =
      motley_model_hash (&clerk->recipe->params, NULL); /* the engine says what is wrong */
}

/* A recipe is often meant for another content, so only a change to its own is told. */
static void
tell_changes (const MotleyRecipe *earlier, const MotleyRecipe *recipe)
{
  MotleyRecipe now = *recipe;
  if (earlier->content != NULL && g_strcmp0 (earlier->content->name, now.content->name) != 0)
    now.content = NULL;
  g_autofree char *changes = motley_recipe_changes (earlier, &now);
  g_auto (GStrv) lines = g_strsplit (changes != NULL ? changes : "", "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    say (*line);
}

static void
identify_content (Clerk *clerk, Task *task)
{
  g_clear_pointer (&clerk->recipe->content, motley_identity_free);
  clerk->recipe->content = task->identity;
  if (clerk->needs_digests && clerk->error == NULL)
    motley_identity_take_digest (task->identity, &task->content, 1, NULL, &clerk->error);
  motley_picture_unref (task->content);
  if (clerk->painter->plan->earlier != NULL && !clerk->has_compared)
    tell_changes (clerk->painter->plan->earlier, clerk->recipe);
  clerk->has_compared = TRUE;
}

static void
run_task (gpointer data, gpointer owner)
{
  g_autofree Task *task = data;
  Clerk *clerk = owner;
  if (task->output != NULL)
    {
      clerk->recipe->params.seed = task->seed;
      if (clerk->error == NULL)
        save_whole (task->output, clerk->recipe, &clerk->error);
      output_free (task->output);
    }
  else if (task->content != NULL)
    identify_content (clerk, task);
  else if (clerk->needs_digests)
    identify_styles (clerk);
  g_atomic_int_set (&clerk->has_failed, clerk->error != NULL);
  g_async_queue_push (clerk->done, clerk);
}

static void
give (Clerk *clerk, Task task)
{
  clerk->waiting++;
  g_thread_pool_push (clerk->thread, g_memdup2 (&task, sizeof task), NULL);
}

static void
await_tasks (Clerk *clerk)
{
  for (; clerk->waiting > 0; clerk->waiting--)
    g_async_queue_pop (clerk->done);
  clerk->waiting_bytes = 0;
}

static gboolean
holds_recipe (const char *path)
{
  return (format_of (path, NULL)->traits & HOLDS_RECIPE) != 0;
}

Clerk *
clerk_new (const Painter *painter)
{
  const Plan *plan = painter->plan;
  Clerk *clerk = g_new0 (Clerk, 1);
  *clerk = (Clerk){
    .painter = painter,
    .needs_digests = plan->earlier != NULL || holds_recipe (plan->output),
    .thread = g_thread_pool_new (run_task, clerk, 1, TRUE, NULL),
    .done = g_async_queue_new (),
    .recipe = motley_recipe_new (&plan->params, painter->locks->pdata[0]),
  };
  for (guint i = 0; i < plan->styles->len; i++)
    g_ptr_array_add (clerk->recipe->styles, motley_identity_copy (plan->styles->pdata[i]));
  give (clerk, (Task){ 0 });
  return clerk;
}

gboolean
clerk_finish (Clerk *clerk, GError **error)
{
  await_tasks (clerk);
  if (clerk->error != NULL)
    g_propagate_error (error, g_error_copy (clerk->error));
  return clerk->error == NULL;
}

void
clerk_free (Clerk *clerk)
{
  g_thread_pool_free (clerk->thread, FALSE, TRUE);
  g_async_queue_unref (clerk->done);
  motley_recipe_free (clerk->recipe);
  g_clear_error (&clerk->error);
  g_free (clerk);
}

void
clerk_set_content (Clerk *clerk, const char *path, MotleyPicture *content)
{
  give (clerk,
        (Task){ .identity = motley_identity_new_for_path (path), .content = motley_picture_ref (content) });
}

gboolean
clerk_save (Clerk *clerk, Output *output, int seed, GError **error)
{
  gboolean waits = clerk->waiting_bytes + output_size (output) > MOST_UNSAVED_BYTES
                   || g_atomic_int_get (&clerk->has_failed);
  gboolean is_well = !waits || clerk_finish (clerk, error);
  clerk->waiting_bytes += output_size (output);
  give (clerk, (Task){ .output = output, .seed = seed });
  return is_well;
}

/* Without its content, whose digest would cost a decoding. */
static char *
json_of (MotleyRecipe recipe)
{
  recipe.content = NULL;
  return motley_recipe_to_json (&recipe);
}

gboolean
clerk_finds_done (Clerk *clerk, const char *path, const char *content_path, int seed)
{
  GStatBuf result, content;
  if (g_stat (path, &result) != 0 || g_stat (content_path, &content) != 0
      || result.st_mtime < content.st_mtime)
    return FALSE;
  if (!holds_recipe (path))
    return TRUE;
  await_tasks (clerk);
  clerk->recipe->params.seed = seed;
  g_autoptr (MotleyRecipe) found = motley_recipe_load (path, NULL);
  g_autofree char *wanted = json_of (*clerk->recipe), *there = found != NULL ? json_of (*found) : NULL;
  return g_strcmp0 (wanted, there) == 0;
}

gboolean
save_whole (const Output *output, const MotleyRecipe *recipe, GError **error)
{
  g_auto (NewFile) file = { 0 };
  if (!new_file_open (&file, output_path (output)))
    return fail_to_write (error, file.path, g_strerror (errno));
  return output_save (output, &file, recipe, error)
         && (new_file_finish (&file) || fail_to_write (error, file.path, g_strerror (errno)));
}
