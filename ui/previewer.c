#include "previewer.h"

#include "lane.h"

#define PROGRESS_STEPS 1000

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
  gboolean grey;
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
};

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
  g_atomic_int_set (&((Render *) data)->progress, (int) (fraction * PROGRESS_STEPS));
}

static void
paint (gpointer job)
{
  Render *render = job;
  MotleyMonitor monitor = { .progress = note_progress, .data = render, .cancellable = render->cancellable };
  int width, height;
  g_autofree float *pixels =
      motley_pair_preview (render->shared->pair, &render->params, &width, &height, &monitor, &render->error);
  if (pixels != NULL)
    render->preview = motley_pixbuf_from_pixels (pixels, width, height, render->grey);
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
  if (next->preview != NULL && previewer->ahead == NULL)
    {
      MotleyParams params = next->params;
      params.seed = motley_next_seed (params.seed);
      next = previewer->ahead = render_new (previewer, &params);
    }
  if (is_finished (next))
    return;

  previewer->running = next;
  motley_lane_push (previewer->lane, &steps, g_rc_box_acquire (next));
}

static void
on_painted (gpointer job)
{
  Render *render = job;
  MotleyPreviewer *previewer = render->previewer;
  previewer->running = NULL;
  if (render == previewer->wanted)
    previewer->answer (render->preview, render->error, previewer->data);
  start_next (previewer);
}

static gboolean
is_same_picture (const Render *render, const Render *other)
{
  return render != NULL && g_str_equal (render->key, other->key);
}

void
motley_previewer_request (MotleyPreviewer *previewer, const MotleyParams *params)
{
  if (previewer->shared == NULL)
    return;

  Render *request = render_new (previewer, params);
  if (!is_same_picture (previewer->wanted, request))
    {
      abandon (&previewer->wanted);
      previewer->wanted = is_same_picture (previewer->ahead, request) ? g_steal_pointer (&previewer->ahead)
                                                                      : g_rc_box_acquire (request);
      abandon (&previewer->ahead);
    }
  render_unref (request);

  if (is_finished (previewer->wanted))
    previewer->answer (previewer->wanted->preview, previewer->wanted->error, previewer->data);
  start_next (previewer);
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
