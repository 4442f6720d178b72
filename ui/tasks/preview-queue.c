#include "preview-queue.h"

#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "worker.h"

/* The limits on previews that are kept although they are no longer requested. */
#define MOST_KEPT_BYTES (40 << 20)
#define MOST_KEPT 100
/* While a slider is dragged, each move would cancel the last one's render and nothing would show. So once
 * the first request has gone unmet for a while, a quick render may finish, as a draft. In microseconds. */
#define LONGEST_SILENCE 100000
#define LONGEST_STALE_RENDER 400000

typedef struct
{
  PreviewQueue *queue;
  RenderRequest request; /* owns the variation and the things */
  RenderResult result;
  GCancellable *cancellable;
  gint64 started;
  gboolean is_urgent;     /* it has been the first request */
  int is_stale;           /* it is no longer requested, but may finish as a draft; atomic */
  int permille;           /* atomic */
  cairo_surface_t *draft; /* under draft_lock */
} Render;

struct PreviewQueue
{
  Renderer *renderer; /* only the worker uses it */
  void (*finished) (gpointer data);
  gpointer data;
  Worker *worker;
  Render *running;    /* only one is ever with the worker, so a burst of requests leaves no backlog */
  GQueue kept;        /* finished Renders, the most recently requested first */
  gint64 unmet_since; /* 0 while the first request is met */
  cairo_surface_t *stale_preview;
  MotleyParams expected; /* the settings for which the content is read ahead ... */
  GCancellable *reading; /* ... and the way to stop that */
};

static GMutex draft_lock;

static void
clear_render (gpointer data)
{
  Render *render = data;
  variation_unref (render->request.variation);
  set_array (&render->request.things, NULL);
  g_clear_pointer (&render->result.pictures, g_ptr_array_unref);
  g_clear_error (&render->result.error);
  g_object_unref (render->cancellable);
  cairo_surface_destroy (render->draft);
}

static void
render_unref (gpointer render)
{
  g_rc_box_release_full (render, clear_render);
}

static void
note_progress (double fraction, gpointer data)
{
  Render *render = data;
  g_atomic_int_set (&render->permille, (int) (fraction * 1000));
  if (g_atomic_int_get (&render->is_stale)
      && g_get_monotonic_time () - render->started > LONGEST_STALE_RENDER)
    g_cancellable_cancel (render->cancellable);
}

static void
note_draft (const float *pixels, int width, int height, gpointer data)
{
  Render *render = data;
  g_autoptr (cairo_surface_t) draft =
      renderer_draft (render->queue->renderer, render->request.variation, pixels, width, height);
  g_mutex_lock (&draft_lock);
  set_surface (&render->draft, draft);
  g_mutex_unlock (&draft_lock);
}

static void
work (gpointer task)
{
  Render *render = task;
  MotleyMonitor monitor = { note_progress, render, render->cancellable, note_draft };
  render->result.pictures =
      renderer_render (render->queue->renderer, &render->request, &monitor, &render->result.error);
}

static void
on_rendered (gpointer task)
{
  Render *render = task;
  PreviewQueue *queue = render->queue;
  queue->running = NULL;
  set_surface (&render->draft, NULL);
  if (!g_error_matches (render->result.error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_queue_push_head (&queue->kept, g_rc_box_acquire (render));
  if (render->is_stale && render->result.pictures != NULL && queue->unmet_since != 0)
    set_surface (&queue->stale_preview, render->result.pictures->pdata[0]);
  queue->finished (queue->data);
}

static void
start (PreviewQueue *queue, const RenderRequest *request, gboolean is_urgent)
{
  if (request->variation->params.stroke_size != queue->expected.stroke_size)
    g_cancellable_cancel (queue->reading);
  queue->running = g_rc_box_new (Render);
  *queue->running = (Render){ queue, *request, .cancellable = g_cancellable_new (),
                              .started = g_get_monotonic_time (), .is_urgent = is_urgent };
  variation_ref (request->variation);
  if (request->things != NULL)
    g_ptr_array_ref (request->things);
  worker_push (queue->worker, (TaskSteps){ work, on_rendered, render_unref }, queue->running);
}

static gboolean
is_for (const Render *render, const RenderRequest *request)
{
  return render->request.kind == request->kind && render->request.things == request->things
         && memcmp (&render->request.part, &request->part, sizeof request->part) == 0
         && variation_equal (render->request.variation, request->variation);
}

static GList *
find_kept (const PreviewQueue *queue, const RenderRequest *request)
{
  GList *link = queue->kept.head;
  while (link != NULL && !is_for (link->data, request))
    link = link->next;
  return link;
}

const RenderResult *
preview_queue_find (const PreviewQueue *queue, const RenderRequest *request)
{
  GList *link = find_kept (queue, request);
  return link != NULL ? &((Render *) link->data)->result : NULL;
}

/* Keeps what is requested, and as many other previews as fit. */
static void
tidy (PreviewQueue *queue, const GArray *requests)
{
  GQueue kept = G_QUEUE_INIT;
  for (guint i = 0; i < requests->len; i++)
    {
      GList *link = find_kept (queue, &g_array_index (requests, RenderRequest, i));
      if (link != NULL)
        {
          g_queue_unlink (&queue->kept, link);
          g_queue_push_tail_link (&kept, link);
        }
    }

  gsize bytes = 0;
  for (Render *render; (render = g_queue_pop_head (&queue->kept)) != NULL;)
    {
      gboolean is_preview = render->request.kind == RENDER_PREVIEW && render->result.pictures != NULL;
      for (guint i = 0; is_preview && i < render->result.pictures->len; i++)
        bytes += (gsize) cairo_image_surface_get_stride (render->result.pictures->pdata[i])
                 * cairo_image_surface_get_height (render->result.pictures->pdata[i]);
      if (is_preview && bytes <= MOST_KEPT_BYTES && kept.length < MOST_KEPT)
        g_queue_push_tail (&kept, render);
      else
        render_unref (render);
    }
  queue->kept = kept;
}

void
preview_queue_set_requests (PreviewQueue *queue, const GArray *requests)
{
  tidy (queue, requests);
  guint met = 0;
  while (met < requests->len && find_kept (queue, &g_array_index (requests, RenderRequest, met)) != NULL)
    met++;
  const RenderRequest *next = met < requests->len ? &g_array_index (requests, RenderRequest, met) : NULL;
  gboolean is_urgent = next != NULL && met == 0;

  gint64 now = g_get_monotonic_time ();
  if (!is_urgent)
    {
      queue->unmet_since = 0;
      set_surface (&queue->stale_preview, NULL);
    }
  else if (queue->unmet_since == 0)
    queue->unmet_since = now;

  Render *running = queue->running;
  if (running == NULL)
    {
      if (next != NULL)
        start (queue, next, is_urgent);
    }
  else if (next != NULL && is_for (running, next))
    {
      running->is_urgent = is_urgent;
      g_atomic_int_set (&running->is_stale, FALSE);
    }
  else if (is_urgent && running->is_urgent && now - queue->unmet_since > LONGEST_SILENCE)
    g_atomic_int_set (&running->is_stale, TRUE);
  else
    g_cancellable_cancel (running->cancellable);
}

cairo_surface_t *
preview_queue_take_draft (PreviewQueue *queue)
{
  Render *running = queue->running;
  if (queue->stale_preview != NULL || running == NULL || !running->is_urgent
      || g_cancellable_is_cancelled (running->cancellable))
    return g_steal_pointer (&queue->stale_preview);

  g_mutex_lock (&draft_lock);
  cairo_surface_t *draft = g_steal_pointer (&running->draft);
  g_mutex_unlock (&draft_lock);
  return draft;
}

double
preview_queue_progress (const PreviewQueue *queue)
{
  return queue->running != NULL ? g_atomic_int_get (&queue->running->permille) / 1000.0 : 0;
}

static void
read_ahead (gpointer data)
{
  const PreviewQueue *queue = data;
  renderer_read_content (queue->renderer, &queue->expected, queue->reading);
}

static void
do_nothing (G_GNUC_UNUSED gpointer data)
{
}

PreviewQueue *
preview_queue_new (const Subject *subject, const MotleyParams *expected, int screen_scale,
                   void (*finished) (gpointer data), gpointer data)
{
#ifdef __GLIBC__
  /* This keeps the engine's large blocks out of the heap. Thumbnails that came to lie between them would keep
   * the heap from shrinking, so it would grow with every stroke size. */
  mallopt (M_MMAP_THRESHOLD, 512 << 10);
#endif
  PreviewQueue *queue = g_new (PreviewQueue, 1);
  *queue = (PreviewQueue){
    renderer_new (subject, screen_scale), finished, data, .worker = worker_new (), .expected = *expected,
    .reading = g_cancellable_new ()
  };
  worker_push (queue->worker, (TaskSteps){ read_ahead, do_nothing, do_nothing }, queue);
  return queue;
}

void
preview_queue_free (PreviewQueue *queue)
{
  if (queue->running != NULL)
    g_cancellable_cancel (queue->running->cancellable);
  g_cancellable_cancel (queue->reading);
  worker_free (queue->worker);
  g_object_unref (queue->reading);
  renderer_free (queue->renderer);
  g_queue_clear_full (&queue->kept, render_unref);
  cairo_surface_destroy (queue->stale_preview);
  g_free (queue);
}
