#include "renderer.h"

#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "drawing.h"
#include "lane.h"

/* Of previews that are no longer wished for. */
#define MOST_KEPT_BYTES (40 << 20)
#define MOST_KEPT 100
#define PROGRESS_STEPS 1000
/* While a slider is dragged, each move would cancel the last one's render and nothing would show. So once
 * the first wish has gone unmet for a while, a quick render may finish, as a draft. In microseconds. */
#define LONGEST_SILENCE 100000
#define LONGEST_STALE_RENDER 400000

typedef struct
{
  MotleyRenderer *renderer;
  MotleyWish wish; /* owns the variation */
  MotleyOutcome outcome;
  GCancellable *cancellable;
  gint64 started;
  gboolean is_urgent;     /* it has been the first wish */
  int is_stale;           /* atomic */
  int progress;           /* atomic */
  cairo_surface_t *draft; /* under draft_lock */
} Render;

struct MotleyRenderer
{
  Source *content;
  int screen_scale;
  void (*finished) (gpointer data);
  gpointer data;
  MotleyLane *lane;
  Render *running;    /* only one is ever with the lane, so a burst of wishes leaves no queue behind */
  GQueue kept;        /* finished Renders, the most recently wished for first */
  gint64 unmet_since; /* 0 while the first wish is met */
  cairo_surface_t *stale_preview;

  /* The lane's own. */
  MotleyPair *pair;
  GPtrArray *pair_styles;
};

static GMutex draft_lock;

static void
clear_render (gpointer data)
{
  Render *render = data;
  variation_unref (render->wish.variation);
  g_clear_pointer (&render->outcome.pictures, g_ptr_array_unref);
  g_clear_error (&render->outcome.error);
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
  g_atomic_int_set (&render->progress, (int) (fraction * PROGRESS_STEPS));
  if (g_atomic_int_get (&render->is_stale)
      && g_get_monotonic_time () - render->started > LONGEST_STALE_RENDER)
    g_cancellable_cancel (render->cancellable);
}

static void
note_draft (const float *pixels, int width, int height, gpointer data)
{
  Render *render = data;
  g_autoptr (cairo_surface_t) draft = motley_render_draft (pixels, width, height, render->renderer->content);
  g_mutex_lock (&draft_lock);
  motley_set_surface (&render->draft, draft);
  g_mutex_unlock (&draft_lock);
}

static void
forget_pair (MotleyRenderer *renderer)
{
  g_clear_pointer (&renderer->pair, motley_pair_free);
  g_clear_pointer (&renderer->pair_styles, g_ptr_array_unref);
}

static void
work (gpointer job)
{
  Render *render = job;
  MotleyRenderer *renderer = render->renderer;
  GPtrArray *styles = render->wish.variation->styles;
  if (renderer->pair == NULL || !styles_equal (styles, renderer->pair_styles))
    {
      forget_pair (renderer);
      renderer->pair = source_new_pair (renderer->content, styles);
      renderer->pair_styles = g_ptr_array_ref (styles);
    }
  MotleyMonitor monitor = { note_progress, render, render->cancellable, note_draft };
  render->outcome.pictures = motley_render_wish (&render->wish, renderer->pair, renderer->content,
                                                 renderer->screen_scale, &monitor, &render->outcome.error);
}

static void
on_rendered (gpointer job)
{
  Render *render = job;
  MotleyRenderer *renderer = render->renderer;
  renderer->running = NULL;
  motley_set_surface (&render->draft, NULL);
  if (!g_error_matches (render->outcome.error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_queue_push_head (&renderer->kept, g_rc_box_acquire (render));
  if (render->is_stale && render->outcome.pictures != NULL && renderer->unmet_since != 0)
    motley_set_surface (&renderer->stale_preview, render->outcome.pictures->pdata[0]);
  renderer->finished (renderer->data);
}

static void
start (MotleyRenderer *renderer, const MotleyWish *wish, gboolean is_urgent)
{
  static const MotleyJobSteps steps = { work, on_rendered, render_unref };

  renderer->running = g_rc_box_new (Render);
  *renderer->running = (Render){ renderer, *wish, .cancellable = g_cancellable_new (),
                                 .started = g_get_monotonic_time (), .is_urgent = is_urgent };
  variation_ref (wish->variation);
  motley_lane_push (renderer->lane, &steps, renderer->running);
}

static gboolean
is_for (const Render *render, const MotleyWish *wish)
{
  return render->wish.kind == wish->kind && memcmp (&render->wish.part, &wish->part, sizeof wish->part) == 0
         && variation_equal (render->wish.variation, wish->variation);
}

static GList *
find_kept (const MotleyRenderer *renderer, const MotleyWish *wish)
{
  GList *link = renderer->kept.head;
  while (link != NULL && !is_for (link->data, wish))
    link = link->next;
  return link;
}

const MotleyOutcome *
motley_renderer_find (const MotleyRenderer *renderer, const MotleyWish *wish)
{
  GList *link = find_kept (renderer, wish);
  return link != NULL ? &((Render *) link->data)->outcome : NULL;
}

/* Keeps what is wished for, and as many other previews as fit. */
static void
tidy (MotleyRenderer *renderer, const GArray *wishes)
{
  GQueue kept = G_QUEUE_INIT;
  for (guint i = 0; i < wishes->len; i++)
    {
      GList *link = find_kept (renderer, &g_array_index (wishes, MotleyWish, i));
      if (link != NULL)
        {
          g_queue_unlink (&renderer->kept, link);
          g_queue_push_tail_link (&kept, link);
        }
    }

  gsize bytes = 0;
  for (Render *render; (render = g_queue_pop_head (&renderer->kept)) != NULL;)
    {
      gboolean is_preview = render->wish.kind == MOTLEY_WISH_PREVIEW && render->outcome.pictures != NULL;
      cairo_surface_t *picture = is_preview ? render->outcome.pictures->pdata[0] : NULL;
      if (is_preview)
        bytes += (gsize) cairo_image_surface_get_stride (picture) * cairo_image_surface_get_height (picture);
      if (is_preview && bytes <= MOST_KEPT_BYTES && kept.length < MOST_KEPT)
        g_queue_push_tail (&kept, render);
      else
        render_unref (render);
    }
  renderer->kept = kept;
}

void
motley_renderer_set_wishes (MotleyRenderer *renderer, const GArray *wishes)
{
  tidy (renderer, wishes);
  guint met = 0;
  while (met < wishes->len && find_kept (renderer, &g_array_index (wishes, MotleyWish, met)) != NULL)
    met++;
  const MotleyWish *next = met < wishes->len ? &g_array_index (wishes, MotleyWish, met) : NULL;
  gboolean is_urgent = next != NULL && met == 0;

  gint64 now = g_get_monotonic_time ();
  if (!is_urgent)
    {
      renderer->unmet_since = 0;
      motley_set_surface (&renderer->stale_preview, NULL);
    }
  else if (renderer->unmet_since == 0)
    renderer->unmet_since = now;

  Render *running = renderer->running;
  if (running == NULL)
    {
      if (next != NULL)
        start (renderer, next, is_urgent);
    }
  else if (next != NULL && is_for (running, next))
    {
      running->is_urgent = is_urgent;
      g_atomic_int_set (&running->is_stale, FALSE);
    }
  else if (is_urgent && running->is_urgent && now - renderer->unmet_since > LONGEST_SILENCE)
    g_atomic_int_set (&running->is_stale, TRUE);
  else
    g_cancellable_cancel (running->cancellable);
}

cairo_surface_t *
motley_renderer_take_draft (MotleyRenderer *renderer)
{
  Render *running = renderer->running;
  if (renderer->stale_preview != NULL || running == NULL || !running->is_urgent
      || g_cancellable_is_cancelled (running->cancellable))
    return g_steal_pointer (&renderer->stale_preview);

  g_mutex_lock (&draft_lock);
  cairo_surface_t *draft = g_steal_pointer (&running->draft);
  g_mutex_unlock (&draft_lock);
  return draft;
}

double
motley_renderer_progress (const MotleyRenderer *renderer)
{
  return renderer->running != NULL ? g_atomic_int_get (&renderer->running->progress) / (double) PROGRESS_STEPS
                                   : 0;
}

MotleyRenderer *
motley_renderer_new (Source *content, int screen_scale, void (*finished) (gpointer data), gpointer data)
{
#ifdef __GLIBC__
  /* Otherwise the thumbnails pin the heap between the engine's large blocks, and it grows with every stroke
   * size. */
  mallopt (M_MMAP_THRESHOLD, 512 << 10);
#endif
  MotleyRenderer *renderer = g_new (MotleyRenderer, 1);
  *renderer =
      (MotleyRenderer){ source_ref (content), screen_scale, finished, data, .lane = motley_lane_new () };
  return renderer;
}

void
motley_renderer_free (MotleyRenderer *renderer)
{
  if (renderer->running != NULL)
    g_cancellable_cancel (renderer->running->cancellable);
  motley_lane_free (renderer->lane);
  forget_pair (renderer);
  g_queue_clear_full (&renderer->kept, render_unref);
  cairo_surface_destroy (renderer->stale_preview);
  source_unref (renderer->content);
  g_free (renderer);
}
