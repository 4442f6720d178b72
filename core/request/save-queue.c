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

typedef struct
{
  SaveFunc run;
  gpointer data;
  GDestroyNotify free_data;
} Task;

static void
run_task (gpointer data, gpointer owner)
{
  g_autofree Task *task = data;
  SaveQueue *queue = owner;
  if (queue->error == NULL)
    task->run (task->data, &queue->error);
  task->free_data (task->data);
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

gboolean
save_queue_add_work (SaveQueue *queue, SaveFunc run, gpointer data, GDestroyNotify free_data, double pixels,
                     GError **error)
{
  if (queue->waiting_pixels + pixels > MOST_UNSAVED_PIXELS)
    save_queue_finish (queue, NULL);
  queue->waiting_pixels += pixels;
  give (queue, (Task){ run, data, free_data });
  return !g_atomic_int_get (&queue->has_failed) || save_queue_finish (queue, error);
}

/* Either a new content, or a canvas to save. */
typedef struct
{
  SaveQueue *queue;
  Source *content;
  gpointer canvas;
  char *path;
  int seed;
} Still;

static void
free_still (gpointer data)
{
  g_autofree Still *still = data;
  g_clear_pointer (&still->content, source_unref);
  g_clear_pointer (&still->canvas, still->queue->request->host->free_canvas);
  g_free (still->path);
}

static gboolean
make_recipe (gpointer data, GError **error)
{
  const Still *still = data;
  SaveQueue *queue = still->queue;
  g_clear_pointer (&queue->recipe, motley_recipe_free);
  queue->recipe = variation_recipe (queue->request->host, queue->variation, still->content, error);
  return queue->recipe != NULL;
}

static gboolean
save_canvas (gpointer data, GError **error)
{
  const Still *still = data;
  const Request *request = still->queue->request;
  still->queue->recipe->params.seed = still->seed;
  return outputs_save (&request->outputs, request->host, still->canvas, still->path, still->queue->recipe,
                       error);
}

void
save_queue_set_content (SaveQueue *queue, Source *content)
{
  Still still = { queue, .content = source_ref (content) };
  queue->content_pixels = (double) content->width * content->height;
  give (queue, (Task){ make_recipe, g_memdup2 (&still, sizeof still), free_still });
}

gboolean
save_queue_add (SaveQueue *queue, gpointer canvas, const char *path, int seed, GError **error)
{
  Still still = { queue, .canvas = canvas, .path = g_strdup (path), .seed = seed };
  return save_queue_add_work (queue, save_canvas, g_memdup2 (&still, sizeof still), free_still,
                              queue->content_pixels, error);
}
