#include "studio.h"

#include "drawing.h"

#define PAINTED_AHEAD 4
/* Also how long work may last before the bar appears, so that quick previews do not make it flicker. */
#define PROGRESS_INTERVAL_MS 150

G_DEFINE_TYPE (MotleyStudio, motley_studio, G_TYPE_OBJECT)

static guint changed_signal;

static void
motley_studio_class_init (MotleyStudioClass *class)
{
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
motley_studio_init (G_GNUC_UNUSED MotleyStudio *studio)
{
}

static void
on_rendered (gpointer studio)
{
  motley_studio_update (studio, NULL);
}

MotleyStudio *
motley_studio_new (const MotleyServices *services, Source *content, int screen_scale)
{
  MotleyParams params = motley_params_default ();
  params.threads = services->threads;

  MotleyStudio *studio = g_object_new (MOTLEY_TYPE_STUDIO, NULL);
  studio->services = services;
  studio->content = content;
  studio->screen_scale = screen_scale;
  studio->history = motley_history_new (&params);
  studio->upcoming = motley_history_upcoming (studio->history, 0);
  studio->renderer = motley_renderer_new (content, screen_scale, on_rendered, studio);
  studio->errands = motley_lane_new ();
  return studio;
}

void
motley_studio_close (MotleyStudio *studio)
{
  g_cancellable_cancel (studio->adding);
  g_atomic_int_inc (&studio->choices);
  g_clear_handle_id (&studio->progress_timer, g_source_remove);
  motley_renderer_free (studio->renderer);
  motley_lane_free (studio->errands);
  g_clear_object (&studio->adding);
  motley_history_free (studio->history);
  g_ptr_array_unref (studio->upcoming);
  cairo_surface_destroy (studio->preview);
  g_clear_pointer (&studio->detail, g_ptr_array_unref);
  g_clear_pointer (&studio->overlay_pictures, g_ptr_array_unref);
  g_clear_pointer (&studio->overlay_styles, g_ptr_array_unref);
  g_free (studio->notice);
  g_object_unref (studio);
}

void
motley_studio_watch (MotleyStudio *studio, GCallback refresh, gpointer widget)
{
  g_signal_connect_object (studio, "changed", refresh, widget, G_CONNECT_SWAPPED);
  ((void (*) (gpointer)) refresh) (widget);
}

Variation *
motley_studio_current (const MotleyStudio *studio)
{
  return motley_history_current (studio->history)->variation;
}

gboolean
motley_studio_has_style (const MotleyStudio *studio)
{
  return motley_studio_current (studio)->styles->len > 0;
}

/* Adds a wish, and returns its pictures if it is met already. */
static GPtrArray *
wish_for (const MotleyStudio *studio, GArray *wishes, MotleyWish wish)
{
  if (wishes != NULL)
    g_array_append_val (wishes, wish);
  const MotleyOutcome *outcome = motley_renderer_find (studio->renderer, &wish);
  return outcome != NULL ? outcome->pictures : NULL;
}

static MotleyWish
preview_of (Variation *variation)
{
  return (MotleyWish){ .kind = MOTLEY_WISH_PREVIEW, .variation = variation };
}

cairo_surface_t *
motley_studio_thumbnail (const MotleyStudio *studio, Variation *variation)
{
  GPtrArray *pictures = wish_for (studio, NULL, preview_of (variation));
  return pictures != NULL ? pictures->pdata[1] : NULL;
}

static void
update_preview (MotleyStudio *studio, GArray *wishes)
{
  MotleyWish wish = preview_of (motley_studio_current (studio));
  GPtrArray *pictures = wish_for (studio, wishes, wish);
  const MotleyOutcome *outcome = motley_renderer_find (studio->renderer, &wish);
  studio->is_painted = pictures != NULL;
  studio->failure = outcome != NULL ? outcome->error : NULL;

  g_autoptr (cairo_surface_t) draft = outcome == NULL ? motley_renderer_take_draft (studio->renderer) : NULL;
  if (draft != NULL)
    g_debug ("draft: %d x %d", cairo_image_surface_get_width (draft), cairo_image_surface_get_height (draft));
  if ((outcome != NULL || draft != NULL)
      && motley_set_surface (&studio->preview, pictures != NULL ? pictures->pdata[0] : draft))
    motley_set_array (&studio->detail, NULL);
}

static void
update_detail (MotleyStudio *studio, GArray *wishes)
{
  if (!studio->is_painted || studio->wanted_part.shrink == 0
      || (studio->detail != NULL && motley_part_covers (&studio->detail_part, &studio->wanted_part)))
    return;

  MotleyWish wish = { MOTLEY_WISH_DETAIL, motley_studio_current (studio), studio->wanted_part };
  GPtrArray *pictures = wish_for (studio, wishes, wish);
  const MotleyOutcome *outcome = motley_renderer_find (studio->renderer, &wish);
  studio->awaits_detail = outcome == NULL && studio->is_zoomed;
  studio->failure = outcome != NULL ? outcome->error : NULL;
  if (pictures != NULL)
    {
      motley_set_array (&studio->detail, pictures);
      studio->detail_part = wish.part;
    }
}

static void
update_overlay (MotleyStudio *studio, GArray *wishes)
{
  MotleyWish wish = { .kind =
                          studio->overlay == MOTLEY_OVERLAY_USAGE ? MOTLEY_WISH_USAGE : MOTLEY_WISH_HEAT_MAP,
                      .variation = motley_studio_current (studio) };
  GPtrArray *pictures = studio->overlay != MOTLEY_OVERLAY_NONE ? wish_for (studio, wishes, wish) : NULL;
  if (pictures != NULL || studio->overlay_styles == NULL
      || !styles_equal (studio->overlay_styles, wish.variation->styles))
    {
      motley_set_array (&studio->overlay_pictures, pictures);
      motley_set_array (&studio->overlay_styles, wish.variation->styles);
    }
}

/* Takes in the thumbnails that have arrived, and wishes for the nearest that has not. */
static void
update_thumbnails (MotleyStudio *studio, GArray *wishes)
{
  const MotleyHistory *history = studio->history;
  MotleyEntry *nearest = NULL;
  int least_distance = G_MAXINT;
  for (guint i = 0; i < history->entries->len; i++)
    {
      MotleyEntry *entry = history->entries->pdata[i];
      MotleyWish wish = preview_of (entry->variation);
      if (!entry->is_painted && motley_renderer_find (studio->renderer, &wish) != NULL)
        {
          motley_set_surface (&entry->thumbnail, motley_studio_thumbnail (studio, entry->variation));
          entry->is_painted = TRUE;
        }
      int distance = ABS ((int) i - (int) history->current);
      if (!entry->is_painted && distance < least_distance)
        {
          nearest = entry;
          least_distance = distance;
        }
    }
  if (nearest != NULL)
    wish_for (studio, wishes, preview_of (nearest->variation));
}

static gboolean
on_progress_timer (gpointer data)
{
  MotleyStudio *studio = data;
  studio->shows_progress = TRUE;
  motley_studio_update (studio, NULL);
  return G_SOURCE_CONTINUE;
}

static void
update_progress (MotleyStudio *studio)
{
  gboolean awaits_preview =
      motley_studio_has_style (studio) && !studio->is_painted && studio->failure == NULL;
  if (!awaits_preview && !studio->awaits_detail && studio->opening == 0 && studio->adding == NULL)
    {
      g_clear_handle_id (&studio->progress_timer, g_source_remove);
      studio->shows_progress = FALSE;
    }
  else if (studio->progress_timer == 0)
    studio->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, on_progress_timer, studio);
}

double
motley_studio_progress (const MotleyStudio *studio)
{
  if (studio->adding != NULL)
    return g_atomic_int_get (&studio->added_permille) / 1000.0;
  return studio->opening > 0 ? -1 : motley_renderer_progress (studio->renderer);
}

void
motley_studio_update (MotleyStudio *studio, const char *cause)
{
  if (studio->is_closing)
    return;
  if (cause != NULL)
    {
      studio->cause = cause;
      studio->asked_at = g_get_monotonic_time ();
    }

  /* Minutes of work on seeds that nobody has asked for would only heat the room. */
  gboolean is_slow = motley_studio_current (studio)->params.method == MOTLEY_METHOD_CNNMRF;
  g_ptr_array_unref (studio->upcoming);
  studio->upcoming = motley_history_upcoming (studio->history, is_slow ? 0 : PAINTED_AHEAD);
  studio->awaits_detail = FALSE;

  g_autoptr (GArray) wishes = g_array_new (FALSE, FALSE, sizeof (MotleyWish));
  if (motley_studio_has_style (studio))
    {
      update_preview (studio, wishes);
      update_overlay (studio, wishes);
      if (studio->is_zoomed)
        update_detail (studio, wishes);
      update_thumbnails (studio, wishes);
      for (guint i = 0; studio->failure == NULL && i < studio->upcoming->len; i++)
        wish_for (studio, wishes, preview_of (studio->upcoming->pdata[i]));
      if (!studio->is_zoomed)
        update_detail (studio, wishes);
    }
  motley_renderer_set_wishes (studio->renderer, wishes);
  update_progress (studio);
  g_signal_emit (studio, changed_signal, 0);
}

void
motley_studio_note_drawn (MotleyStudio *studio)
{
  if (!studio->is_painted || studio->cause == NULL)
    return;

  char milliseconds[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd (milliseconds, sizeof milliseconds, "%.1f",
                   (double) (g_get_monotonic_time () - studio->asked_at) / 1000);
  g_debug ("latency: %s %s ms", studio->cause, milliseconds);
  studio->cause = NULL;
}

void
motley_studio_tell (MotleyStudio *studio, const char *notice, gboolean is_error)
{
  g_free (studio->notice);
  studio->notice = notice != NULL && notice[0] != '\0' ? g_utf8_make_valid (notice, -1) : NULL;
  studio->notice_is_error = is_error;
  motley_studio_update (studio, NULL);
}

void
motley_studio_revise (MotleyStudio *studio, Variation *variation, const char *cause)
{
  motley_history_revise (studio->history, variation);
  variation_unref (variation);
  motley_studio_update (studio, cause);
}

void
motley_studio_reroll (MotleyStudio *studio)
{
  g_autoptr (GPtrArray) next = motley_history_upcoming (studio->history, 1);
  if (next->len > 0)
    motley_history_append (studio->history, next->pdata[0]);
  motley_studio_update (studio, "reroll");
}

void
motley_studio_add_relatives (MotleyStudio *studio)
{
  motley_history_add_relatives (studio->history);
  motley_studio_update (studio, "relatives");
}

void
motley_studio_toggle_star (MotleyStudio *studio)
{
  MotleyEntry *entry = motley_history_current (studio->history);
  entry->starred = !entry->starred && motley_studio_has_style (studio);
  motley_studio_update (studio, NULL);
}

void
motley_studio_go_to (MotleyStudio *studio, guint place)
{
  guint count = studio->history->entries->len;
  if (place < count)
    studio->history->current = place;
  else if (place - count < studio->upcoming->len)
    motley_history_append (studio->history, studio->upcoming->pdata[place - count]);
  motley_studio_update (studio, "step");
}

void
motley_studio_step_back (MotleyStudio *studio)
{
  motley_studio_go_to (studio, MAX (studio->history->current, 1) - 1);
}

void
motley_studio_step_on (MotleyStudio *studio)
{
  if (studio->history->current + 1 < studio->history->entries->len)
    motley_studio_go_to (studio, studio->history->current + 1);
  else
    motley_studio_reroll (studio);
}

void
motley_studio_set_overlay (MotleyStudio *studio, MotleyOverlay overlay)
{
  studio->overlay = overlay;
  motley_set_array (&studio->overlay_pictures, NULL);
  motley_studio_update (studio, NULL);
}
