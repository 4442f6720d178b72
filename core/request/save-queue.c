#include "save-queue.h"

#include "restore.h"

#define MOST_UNSAVED_PIXELS 8e6

struct SaveQueue
{
  const Request *request;
  const Variation *variation;
  GThreadPool *thread; /* NULL if the host allows none */
  GAsyncQueue *done;
  int waiting;                           /* tasks that were given, and not yet taken from `done` */
  double content_pixels, waiting_pixels; /* of one canvas, and at most of those tasks */
  int has_failed;                        /* atomic */

  /* These belong to the thread while any task is waiting. */
  MotleyRecipe *recipe;
  GError *error;
};

/* Either a new content, or a canvas to save. */
typedef struct
{
  Source *content;
  gpointer canvas;
  char *path;
  int seed;
} Task;

static void
run_task (gpointer data, gpointer owner)
{
  g_autofree Task *task = data;
  SaveQueue *queue = owner;
  const RequestHost *host = queue->request->host;
  if (queue->error == NULL && task->content != NULL)
    {
      g_clear_pointer (&queue->recipe, motley_recipe_free);
      queue->recipe = variation_recipe (host, queue->variation, task->content, &queue->error);
    }
  else if (queue->error == NULL)
    {
      queue->recipe->params.seed = task->seed;
      outputs_save (&queue->request->outputs, host, task->canvas, task->path, queue->recipe, &queue->error);
    }
  g_clear_pointer (&task->content, source_unref);
  g_clear_pointer (&task->canvas, host->free_canvas);
  g_free (task->path);
  g_atomic_int_set (&queue->has_failed, queue->error != NULL);
  g_async_queue_push (queue->done, queue);
}

static void
give (SaveQueue *queue, Task task)
{
  queue->waiting++;
  if (queue->thread != NULL)
    g_thread_pool_push (queue->thread, g_memdup2 (&task, sizeof task), NULL);
  else
    run_task (g_memdup2 (&task, sizeof task), queue);
}

SaveQueue *
save_queue_new (const Request *request, const Variation *variation)
{
  SaveQueue *queue = g_new (SaveQueue, 1);
  *queue = (SaveQueue){ request, variation, .done = g_async_queue_new () };
  if (request->host->is_threadsafe)
    queue->thread = g_thread_pool_new (run_task, queue, 1, TRUE, NULL);
  return queue;
}

gboolean
save_queue_finish (SaveQueue *queue, GError **error)
{
  for (; queue->waiting > 0; queue->waiting--)
    g_async_queue_pop (queue->done);
  queue->waiting_pixels = 0;
  if (queue->error != NULL)
    g_propagate_error (error, g_error_copy (queue->error));
  return queue->error == NULL;
}

void
save_queue_free (SaveQueue *queue)
{
  if (queue->thread != NULL)
    g_thread_pool_free (queue->thread, FALSE, TRUE);
  g_async_queue_unref (queue->done);
  g_clear_pointer (&queue->recipe, motley_recipe_free);
  g_clear_error (&queue->error);
  g_free (queue);
}

void
save_queue_set_content (SaveQueue *queue, Source *content)
{
  queue->content_pixels = (double) content->width * content->height;
  give (queue, (Task){ .content = source_ref (content) });
}

gboolean
save_queue_add (SaveQueue *queue, gpointer canvas, const char *path, int seed, GError **error)
{
  if (queue->waiting_pixels + queue->content_pixels > MOST_UNSAVED_PIXELS)
    save_queue_finish (queue, NULL);
  queue->waiting_pixels += queue->content_pixels;
  give (queue, (Task){ .canvas = canvas, .path = g_strdup (path), .seed = seed });
  return !g_atomic_int_get (&queue->has_failed) || save_queue_finish (queue, error);
}
