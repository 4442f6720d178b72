#include "previews.h"

#include "playback.h"
#include "preview-queue.h"

#define MOST_UNASKED_PIXELS 32e6 /* a larger picture is painted in full only when the user zooms */
/* Also how long work may last before the bar appears, so that quick previews do not make it flicker. */
#define PROGRESS_INTERVAL_MS 150

typedef struct
{
  cairo_surface_t *picture; /* NULL if the render failed */
  Variation *variation;     /* the one that was rendered */
} Thumbnail;

struct _Previews
{
  GObject parent;
  DialogState *state;
  int screen_scale;
  Subject subject; /* that of the queue and the pictures */
  PreviewQueue *queue;
  Playback *playback; /* NULL unless it is a film */
  GArray *requests;
  Shown shown;
  double scale;       /* that of the details in it */
  GArray *thumbnails; /* by the ids of the history's entries */
  Overlay overlay;    /* what shown.overlay is, and of which styles */
  GPtrArray *overlay_styles;
  Variation *seen; /* the one in which the things are looked for, or NULL */
  guint progress_timer, frame_timer;
  gint64 frame_due; /* when the next frame is to show */
};

G_DEFINE_TYPE (Previews, previews, G_TYPE_OBJECT)

static void update (gpointer data);

static RenderRequest
preview_of (Variation *variation)
{
  return (RenderRequest){ .kind = RENDER_PREVIEW, .variation = variation };
}

/* Adds a request after the more urgent ones, and returns its result if there is one already. */
static const RenderResult *
ask_for (const Previews *previews, RenderRequest request)
{
  g_array_append_val (previews->requests, request);
  return preview_queue_find (previews->queue, &request);
}

static cairo_surface_t *
picture_of (const RenderResult *result, guint index)
{
  return result != NULL && result->pictures != NULL ? result->pictures->pdata[index] : NULL;
}

static void
clear_side (Side *side)
{
  set_surface (&side->preview, NULL);
  set_surface (&side->original, NULL);
  set_array (&side->detail, NULL);
  side->is_painted = FALSE;
}

static void
show_preview (Side *side, cairo_surface_t *preview)
{
  if (set_surface (&side->preview, preview))
    set_array (&side->detail, NULL);
}

static void
update_preview (Previews *previews)
{
  Shown *shown = &previews->shown;
  const RenderResult *result = ask_for (previews, preview_of (state_current (previews->state)));
  shown->current.is_painted = picture_of (result, 0) != NULL;
  shown->failure = result != NULL ? result->error : NULL;

  g_autoptr (cairo_surface_t) draft = result == NULL ? preview_queue_take_draft (previews->queue) : NULL;
  if (draft != NULL)
    g_debug ("draft: %d x %d", cairo_image_surface_get_width (draft), cairo_image_surface_get_height (draft));
  if (result != NULL || draft != NULL)
    show_preview (&shown->current, draft != NULL ? draft : picture_of (result, 0));
}

static gboolean
on_frame_due (gpointer data)
{
  Previews *previews = data;
  Playhead playhead = state_playhead (previews->state);
  previews->frame_timer = 0;
  playhead.frame = playhead.frame + 1 < previews->shown.painted_frames ? playhead.frame + 1 : 0;
  state_set_playhead (previews->state, playhead);
  return G_SOURCE_REMOVE;
}

/* Each frame is timed from when the last was due, so that drawing does not slow the film. */
static void
time_next_frame (Previews *previews)
{
  Playhead playhead = state_playhead (previews->state);
  gint64 now = g_get_monotonic_time ();
  if (!playhead.plays)
    {
      g_clear_handle_id (&previews->frame_timer, g_source_remove);
      previews->frame_due = 0;
    }
  else if (previews->frame_timer == 0)
    {
      gint64 duration = (gint64) 1000 * flipbook_duration (state_flipbook (previews->state), playhead.frame);
      previews->frame_due = (previews->frame_due + duration > now ? previews->frame_due : now) + duration;
      previews->frame_timer =
          g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, (guint) ((previews->frame_due - now) / 1000),
                              on_frame_due, previews, NULL);
    }
}

/* The film is begun after the preview of its first frame, which answers a slider at once. */
static void
update_film (Previews *previews)
{
  Shown *shown = &previews->shown;
  Playback *playback = previews->playback;
  playback_set_variation (playback, state_current (previews->state), shown->current.is_painted);
  shown->painted_frames = playback_count_painted (playback);
  shown->failure = shown->failure ?: playback_failure (playback);

  int frame = state_playhead (previews->state).frame;
  g_autoptr (cairo_surface_t) painted = playback_painted (playback, frame),
                              original = playback_original (playback, frame);
  set_surface (&shown->current.original, original);
  gboolean is_like_still = frame == 0 && playback_flipbook (playback)->keys == NULL;
  if (frame < shown->painted_frames || !is_like_still || (!shown->current.is_painted && painted != NULL))
    show_preview (&shown->current, painted ?: original);
}

static void
follow_flipbook (Previews *previews)
{
  Flipbook *flipbook = state_flipbook (previews->state);
  if (previews->playback != NULL && playback_flipbook (previews->playback) != flipbook)
    g_clear_pointer (&previews->playback, playback_free);
  if (previews->playback == NULL && flipbook != NULL)
    previews->playback = playback_new (flipbook, update, previews);
}

/* A detail's place is in the pixels of one size of result. */
static void
follow_scale (Previews *previews)
{
  double scale = state_current (previews->state)->params.scale;
  if (scale == previews->scale)
    return;
  previews->scale = scale;
  set_array (&previews->shown.current.detail, NULL);
  set_array (&previews->shown.pinned.detail, NULL);
}

static void
update_pinned (Previews *previews)
{
  Side *side = &previews->shown.pinned;
  Variation *pinned = state_pinned (previews->state);
  show_preview (side, pinned != NULL ? picture_of (ask_for (previews, preview_of (pinned)), 0) : NULL);
  side->is_painted = side->preview != NULL;
}

static void
update_detail (Previews *previews, Side *side, Variation *variation, gboolean is_zoomed)
{
  Shown *shown = &previews->shown;
  Part part = camera_visible_part (state_camera (previews->state));
  double pixels = (double) part.region.width * part.region.height;
  gboolean is_wanted = is_zoomed ? pixels > 0 : pixels >= PREVIEW_PIXELS && pixels <= MOST_UNASKED_PIXELS;
  if (!is_wanted || !side->is_painted || variation->params.scale != previews->scale
      || state_tools (previews->state).shows_grid
      || (side->detail != NULL && part_covers (&side->detail_part, &part)))
    return;

  const RenderResult *result = ask_for (previews, (RenderRequest){ RENDER_DETAIL, variation, .part = part });
  shown->awaits_detail |= result == NULL && is_zoomed;
  shown->failure = result != NULL && shown->failure == NULL ? result->error : shown->failure;
  if (picture_of (result, 0) != NULL)
    {
      set_array (&side->detail, result->pictures);
      side->detail_part = part;
    }
}

static void
update_details (Previews *previews, gboolean is_zoomed)
{
  if (previews->playback != NULL)
    return;
  update_detail (previews, &previews->shown.current, state_current (previews->state), is_zoomed);
  update_detail (previews, &previews->shown.pinned, state_pinned (previews->state), is_zoomed);
}

static void
forget_things (Previews *previews)
{
  g_clear_pointer (&previews->seen, variation_unref);
  set_array (&previews->shown.things, NULL);
  set_array (&previews->shown.pairing, NULL);
}

/* The things stay the same while the styles do, so that they do not move under the pointer. */
static void
update_things (Previews *previews)
{
  Shown *shown = &previews->shown;
  Variation *current = state_current (previews->state);
  Tools tools = state_tools (previews->state);
  if (previews->seen != NULL && !styles_are_same_pictures (previews->seen->styles, current->styles))
    forget_things (previews);
  if (tools.tool == TOOL_NONE || !tools.shows_pairing)
    set_array (&shown->pairing, NULL);
  if (tools.tool == TOOL_NONE || shown->failure != NULL)
    return;
  if (previews->seen == NULL)
    previews->seen = variation_ref (current);
  const RenderResult *found =
      shown->things == NULL
          ? ask_for (previews, (RenderRequest){ RENDER_THINGS, .variation = previews->seen })
          : NULL;
  if (found != NULL && found->error != NULL && previews->seen != current)
    {
      forget_things (previews);
      update_things (previews);
      return;
    }
  if (found != NULL)
    set_array (&shown->things, found->pictures);
  const RenderResult *paired =
      tools.shows_pairing && shown->things != NULL
          ? ask_for (previews, (RenderRequest){ RENDER_PAIRING, current, .things = shown->things })
          : NULL;
  if (paired != NULL)
    set_array (&shown->pairing, paired->pictures);
}

static void
update_overlay (Previews *previews)
{
  Overlay overlay = state_tools (previews->state).overlay;
  RenderRequest request = { overlay == OVERLAY_USAGE ? RENDER_USAGE : RENDER_HEAT_MAP,
                            .variation = state_current (previews->state) };
  const RenderResult *result = overlay != OVERLAY_NONE ? ask_for (previews, request) : NULL;
  GPtrArray *pictures = result != NULL ? result->pictures : NULL;
  if (pictures != NULL || overlay != previews->overlay || previews->overlay_styles == NULL
      || !styles_equal (previews->overlay_styles, request.variation->styles))
    set_array (&previews->shown.overlay, pictures);
  set_array (&previews->overlay_styles, request.variation->styles);
  previews->overlay = overlay;
}

static void
clear_thumbnail (gpointer data)
{
  Thumbnail *thumbnail = data;
  set_surface (&thumbnail->picture, NULL);
  g_clear_pointer (&thumbnail->variation, variation_unref);
}

static Thumbnail *
thumbnail_of (const Previews *previews, const HistoryEntry *entry)
{
  g_array_set_size (previews->thumbnails, MAX (previews->thumbnails->len, entry->id + 1));
  return &g_array_index (previews->thumbnails, Thumbnail, entry->id);
}

/* Takes in the thumbnails that have arrived, and asks for the nearest that has not. */
static void
update_thumbnails (Previews *previews)
{
  const History *history = state_history (previews->state);
  Variation *nearest = NULL;
  int least_distance = G_MAXINT;
  for (guint place = 0; place < history_length (history); place++)
    {
      const HistoryEntry *entry = history_entry (history, place);
      Thumbnail *thumbnail = thumbnail_of (previews, entry);
      if (thumbnail->variation == entry->variation)
        continue;
      RenderRequest request = preview_of (entry->variation);
      const RenderResult *result = preview_queue_find (previews->queue, &request);
      int distance = ABS ((int) place - (int) history_place (history));
      if (result != NULL)
        {
          clear_thumbnail (thumbnail);
          *thumbnail = (Thumbnail){ cairo_surface_reference (picture_of (result, 1)),
                                    variation_ref (entry->variation) };
        }
      else if (distance < least_distance)
        {
          nearest = entry->variation;
          least_distance = distance;
        }
    }
  if (nearest != NULL)
    ask_for (previews, preview_of (nearest));
}

static gboolean
on_progress_timer (gpointer previews)
{
  DIALOG_PREVIEWS (previews)->shown.shows_progress = TRUE;
  update (previews);
  return G_SOURCE_CONTINUE;
}

static void
update_progress (Previews *previews)
{
  Shown *shown = &previews->shown;
  const Status *status = state_status (previews->state);
  const Flipbook *flipbook = state_flipbook (previews->state);
  double film_share = flipbook != NULL ? (double) shown->painted_frames / flipbook->frames->len : 1;
  gboolean awaits_preview = state_has_style (previews->state)
                            && (!shown->current.is_painted || film_share < 1) && shown->failure == NULL;
  shown->progress = flipbook != NULL ? film_share : preview_queue_progress (previews->queue);
  if (!awaits_preview && !shown->awaits_detail && status->opening == 0 && !status->is_adding)
    {
      g_clear_handle_id (&previews->progress_timer, g_source_remove);
      shown->shows_progress = FALSE;
    }
  else if (previews->progress_timer == 0)
    previews->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, on_progress_timer, previews);
}

static void
forget_content (Previews *previews)
{
  g_clear_pointer (&previews->queue, preview_queue_free);
  g_clear_pointer (&previews->playback, playback_free);
  subject_clear (&previews->subject);
  g_array_set_size (previews->thumbnails, 0);
  clear_side (&previews->shown.current);
  clear_side (&previews->shown.pinned);
  previews->shown.failure = NULL;
  previews->shown.painted_frames = 0;
  forget_things (previews);
}

/* The order here is the order of urgency. */
static void
update (gpointer data)
{
  Previews *previews = data;
  const GPtrArray *upcoming = state_upcoming (previews->state);
  gboolean is_zoomed = state_camera (previews->state).zoom > 0;
  if (!subject_equal (&previews->subject, state_subject (previews->state)))
    {
      forget_content (previews);
      previews->subject = subject_copy (state_subject (previews->state));
      previews->queue = preview_queue_new (&previews->subject, &state_current (previews->state)->params,
                                           previews->screen_scale, update, previews);
    }
  follow_flipbook (previews);
  follow_scale (previews);
  previews->shown.awaits_detail = FALSE;
  g_array_set_size (previews->requests, 0);
  if (state_has_style (previews->state))
    {
      update_preview (previews);
      if (previews->playback != NULL)
        update_film (previews);
      update_things (previews);
      update_overlay (previews);
      update_pinned (previews);
      if (is_zoomed)
        update_details (previews, TRUE);
      if (state_aimed (previews->state) != NULL)
        ask_for (previews, preview_of (state_aimed (previews->state)));
      update_thumbnails (previews);
      for (guint i = 0; previews->shown.failure == NULL && i < upcoming->len; i++)
        ask_for (previews, preview_of (upcoming->pdata[i]));
      if (!is_zoomed)
        update_details (previews, FALSE);
    }
  preview_queue_set_requests (previews->queue, previews->requests);
  update_progress (previews);
  time_next_frame (previews);
  g_signal_emit_by_name (previews, "changed");
}

static void
previews_finalize (GObject *object)
{
  Previews *previews = DIALOG_PREVIEWS (object);
  g_clear_handle_id (&previews->progress_timer, g_source_remove);
  g_clear_handle_id (&previews->frame_timer, g_source_remove);
  forget_content (previews);
  g_array_unref (previews->requests);
  g_array_unref (previews->thumbnails);
  set_array (&previews->shown.overlay, NULL);
  set_array (&previews->overlay_styles, NULL);
  G_OBJECT_CLASS (previews_parent_class)->finalize (object);
}

static void
previews_class_init (PreviewsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = previews_finalize;
  g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
previews_init (Previews *previews)
{
  previews->requests = g_array_new (FALSE, FALSE, sizeof (RenderRequest));
  previews->thumbnails = g_array_new (FALSE, TRUE, sizeof (Thumbnail));
  g_array_set_clear_func (previews->thumbnails, clear_thumbnail);
}

Previews *
previews_new (DialogState *state, int screen_scale)
{
  Previews *previews = g_object_new (previews_get_type (), NULL);
  previews->state = state;
  previews->screen_scale = screen_scale;
  state_watch (state, G_CALLBACK (update), previews);
  return previews;
}

void
previews_watch (Previews *previews, GCallback refresh, gpointer object)
{
  g_signal_connect_object (previews, "changed", refresh, object, G_CONNECT_SWAPPED);
  ((void (*) (gpointer)) refresh) (object);
}

const Shown *
previews_shown (const Previews *previews)
{
  return &previews->shown;
}

cairo_surface_t *
previews_thumbnail (const Previews *previews, guint place)
{
  const History *history = state_history (previews->state);
  if (place < history_length (history))
    return thumbnail_of (previews, history_entry (history, place))->picture;
  RenderRequest request =
      preview_of (state_upcoming (previews->state)->pdata[place - history_length (history)]);
  return picture_of (preview_queue_find (previews->queue, &request), 1);
}
