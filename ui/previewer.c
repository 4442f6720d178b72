#include "previewer.h"

#include "lane.h"

#define PROGRESS_STEPS 1000
/* While a slider is dragged, each move would cancel the last one's render and nothing would show. So once
 * requests have gone unanswered for a while, a quick render may finish, as a draft. In microseconds. */
#define LONGEST_SILENCE 150000
#define LONGEST_STALE_RENDER 400000

/* Reference counted, since a cancelled render may still be using a pair that has been replaced. */
typedef struct
{
  MotleyPair *pair;
} SharedPair;

/* One preview: wanted, under way or finished. Reference counted. */
typedef struct
{
  MotleyPreviewer *previewer;
  SharedPair *shared;
  MotleyParams params;
  char *key; /* equal for settings that give the same picture */
  gboolean grey, is_heat_map;
  gint64 started;
  int is_stale;     /* atomic */
  GdkPixbuf *draft; /* under draft_lock */
  GCancellable *cancellable;
  int progress; /* atomic */
  GdkPixbuf *preview;
  GError *error;
} Render;

struct MotleyPreviewer
{
  MotleySource *content;
  MotleyPreviewFunc answer;
  gpointer data;
  MotleyLane *lane;
  SharedPair *shared;
  Render *wanted; /* the newest request */
  Render *ahead;  /* its next seed, once it is answered */
  Render *running;
  gboolean wants_heat_map;
  gint64 unanswered_since; /* 0 while the newest request has its answer */
  GdkPixbuf *stale_preview;
};

static GMutex draft_lock;

int
motley_next_seed (int seed)
{
  return seed < G_MAXINT32 ? seed + 1 : 1;
}

static void
clear_shared_pair (gpointer data)
{
  motley_pair_free (((SharedPair *) data)->pair);
}

static void
shared_pair_unref (SharedPair *shared)
{
  g_rc_box_release_full (shared, clear_shared_pair);
}

static Render *
render_new (MotleyPreviewer *previewer, const MotleyParams *params)
{
  Render *render = g_rc_box_new0 (Render);
  render->previewer = previewer;
  render->shared = g_rc_box_acquire (previewer->shared);
  render->params = *params;
  render->params.count = 1;
  render->key = motley_params_to_options (&render->params);
  render->grey = previewer->content->grey;
  render->is_heat_map = previewer->wants_heat_map;
  render->cancellable = g_cancellable_new ();
  return render;
}

static void
clear_render (gpointer data)
{
  Render *render = data;
  shared_pair_unref (render->shared);
  g_free (render->key);
  g_object_unref (render->cancellable);
  g_clear_object (&render->preview);
  g_clear_object (&render->draft);
  g_clear_error (&render->error);
}

static void
render_unref (gpointer render)
{
  g_rc_box_release_full (render, clear_render);
}

static void
abandon (Render **render)
{
  if (*render != NULL)
    g_cancellable_cancel ((*render)->cancellable);
  g_clear_pointer (render, render_unref);
}

static gboolean
is_finished (const Render *render)
{
  return render != render->previewer->running && (render->preview != NULL || render->error != NULL);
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
  g_autoptr (GdkPixbuf) draft = motley_pixbuf_from_pixels (pixels, width, height, render->grey);
  g_mutex_lock (&draft_lock);
  g_set_object (&render->draft, draft);
  g_mutex_unlock (&draft_lock);
}

static void
paint (gpointer job)
{
  Render *render = job;
  MotleyMonitor monitor = { note_progress, render, render->cancellable, note_draft };
  int width, height;
  g_autofree float *pixels = (render->is_heat_map ? motley_pair_heat_map : motley_pair_preview) (
      render->shared->pair, &render->params, &width, &height, &monitor, &render->error);
  if (pixels != NULL)
    render->preview = motley_pixbuf_from_pixels (pixels, width, height, render->grey && !render->is_heat_map);
}

static void
answer (MotleyPreviewer *previewer)
{
  previewer->unanswered_since = 0;
  g_clear_object (&previewer->stale_preview);
  previewer->answer (previewer->wanted->preview, previewer->wanted->error, previewer->data);
}

static void on_painted (gpointer job);

/* Only one render is ever with the lane, so a burst of requests leaves no queue behind. */
static void
start_next (MotleyPreviewer *previewer)
{
  static const MotleyJobSteps steps = { paint, on_painted, render_unref };

  if (previewer->running != NULL || previewer->wanted == NULL)
    return;

  Render *next = previewer->wanted;
  if (next->preview != NULL && previewer->ahead == NULL && !next->is_heat_map)
    {
      MotleyParams params = next->params;
      params.seed = motley_next_seed (params.seed);
      next = previewer->ahead = render_new (previewer, &params);
    }
  if (is_finished (next))
    return;

  previewer->running = next;
  next->started = g_get_monotonic_time ();
  motley_lane_push (previewer->lane, &steps, g_rc_box_acquire (next));
}

static void
on_painted (gpointer job)
{
  Render *render = job;
  MotleyPreviewer *previewer = render->previewer;
  previewer->running = NULL;
  if (render == previewer->wanted)
    answer (previewer);
  else if (render->is_stale && render->shared == previewer->shared && previewer->unanswered_since != 0)
    g_set_object (&previewer->stale_preview, render->preview);
  start_next (previewer);
}

static gboolean
is_same_picture (const Render *render, const Render *other)
{
  return render != NULL && render->is_heat_map == other->is_heat_map && g_str_equal (render->key, other->key);
}

void
motley_previewer_request (MotleyPreviewer *previewer, const MotleyParams *params)
{
  if (previewer->shared == NULL)
    return;

  Render *request = render_new (previewer, params);
  gint64 now = g_get_monotonic_time ();
  if (previewer->unanswered_since == 0)
    previewer->unanswered_since = now;
  if (!is_same_picture (previewer->wanted, request))
    {
      Render *last = previewer->wanted;
      if (last != NULL && last == previewer->running && !last->is_heat_map
          && now - previewer->unanswered_since > LONGEST_SILENCE)
        {
          g_atomic_int_set (&last->is_stale, TRUE);
          g_clear_pointer (&previewer->wanted, render_unref);
        }
      abandon (&previewer->wanted);
      previewer->wanted = is_same_picture (previewer->ahead, request) ? g_steal_pointer (&previewer->ahead)
                                                                      : g_rc_box_acquire (request);
      abandon (&previewer->ahead);
    }
  render_unref (request);

  if (is_finished (previewer->wanted))
    answer (previewer);
  start_next (previewer);
}

void
motley_previewer_want_heat_map (MotleyPreviewer *previewer, gboolean wanted)
{
  previewer->wants_heat_map = wanted;
}

GdkPixbuf *
motley_previewer_take_draft (MotleyPreviewer *previewer)
{
  g_autoptr (GdkPixbuf) stale = g_steal_pointer (&previewer->stale_preview);
  if (previewer->wanted == NULL || previewer->wanted->is_heat_map)
    return NULL;
  g_mutex_lock (&draft_lock);
  GdkPixbuf *draft = g_steal_pointer (&previewer->wanted->draft);
  g_mutex_unlock (&draft_lock);
  return draft != NULL ? draft : g_steal_pointer (&stale);
}

double
motley_previewer_progress (const MotleyPreviewer *previewer)
{
  if (previewer->wanted == NULL)
    return 0;
  return g_atomic_int_get (&previewer->wanted->progress) / (double) PROGRESS_STEPS;
}

void
motley_previewer_set_style (MotleyPreviewer *previewer, MotleySource *style)
{
  abandon (&previewer->wanted);
  abandon (&previewer->ahead);
  if (previewer->running != NULL)
    g_cancellable_cancel (previewer->running->cancellable);
  previewer->unanswered_since = 0;
  g_clear_object (&previewer->stale_preview);
  g_clear_pointer (&previewer->shared, shared_pair_unref);
  if (style == NULL)
    return;

  previewer->shared = g_rc_box_new (SharedPair);
  previewer->shared->pair = motley_pair_new (previewer->content->picture, &style->picture, 1);
}

MotleyPreviewer *
motley_previewer_new (MotleySource *content, MotleyPreviewFunc answer, gpointer data)
{
  MotleyPreviewer *previewer = g_new0 (MotleyPreviewer, 1);
  previewer->content = motley_source_ref (content);
  previewer->answer = answer;
  previewer->data = data;
  previewer->lane = motley_lane_new ();
  return previewer;
}

void
motley_previewer_free (MotleyPreviewer *previewer)
{
  motley_previewer_set_style (previewer, NULL);
  motley_lane_free (previewer->lane);
  motley_source_unref (previewer->content);
  g_free (previewer);
}
