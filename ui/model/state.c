#include "state.h"

#include "mix.h"

#define PAINTED_AHEAD 4

struct _DialogState
{
  GObject parent;
  Source *content;
  History *history;
  GPtrArray *upcoming;
  guint touched;
  Camera camera;
  Tools tools;
  Status status;
  gint64 caused_at;
  gboolean is_closed;
};

G_DEFINE_TYPE (DialogState, state, G_TYPE_OBJECT)

static void
state_finalize (GObject *object)
{
  DialogState *state = DIALOG_STATE (object);
  source_unref (state->content);
  history_free (state->history);
  g_ptr_array_unref (state->upcoming);
  g_free (state->status.notice);
  G_OBJECT_CLASS (state_parent_class)->finalize (object);
}

static void
state_class_init (DialogStateClass *class)
{
  G_OBJECT_CLASS (class)->finalize = state_finalize;
  g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
state_init (DialogState *state)
{
  state->touched = G_MAXUINT;
  state->tools.brush_width = 70;
}

/* Every change ends here. The cause is NULL for one that asks for no new picture. */
static void
announce (DialogState *state, const char *cause)
{
  if (cause != NULL)
    {
      state->status.cause = cause;
      state->caused_at = g_get_monotonic_time ();
    }
  /* A slow method would spend minutes on seeds that the user may never look at. */
  gboolean is_slow = motley_params_is_slow (&state_current (state)->params);
  g_clear_pointer (&state->upcoming, g_ptr_array_unref);
  state->upcoming = history_upcoming (state->history, is_slow ? 0 : PAINTED_AHEAD);
  if (!state->is_closed)
    g_signal_emit_by_name (state, "changed");
}

/* Takes the variation, and puts it in the history with history_append() or history_revise(). */
static void
take (DialogState *state, void (*put) (History *, Variation *), Variation *variation, const char *cause)
{
  put (state->history, variation);
  variation_unref (variation);
  announce (state, cause);
}

DialogState *
state_new (Source *content, const MotleyParams *params)
{
  DialogState *state = g_object_new (state_get_type (), NULL);
  state->content = source_ref (content);
  state->history = history_new (params);
  state_set_camera (state, (Camera){ content->width, content->height, 1, 1, .screen_scale = 1 });
  return state;
}

void
state_watch (DialogState *state, GCallback refresh, gpointer object)
{
  g_signal_connect_object (state, "changed", refresh, object, G_CONNECT_SWAPPED);
  ((void (*) (gpointer)) refresh) (object);
}

void
state_close (DialogState *state)
{
  state->is_closed = TRUE;
}

Source *
state_content (const DialogState *state)
{
  return state->content;
}

const History *
state_history (const DialogState *state)
{
  return state->history;
}

Variation *
state_current (const DialogState *state)
{
  return history_current (state->history)->variation;
}

gboolean
state_has_style (const DialogState *state)
{
  return state_current (state)->styles->len > 0;
}

const GPtrArray *
state_upcoming (const DialogState *state)
{
  return state->upcoming;
}

const Status *
state_status (const DialogState *state)
{
  return &state->status;
}

Camera
state_camera (const DialogState *state)
{
  return state->camera;
}

Tools
state_tools (const DialogState *state)
{
  return state->tools;
}

void
state_set_camera (DialogState *state, Camera camera)
{
  state->camera = camera;
  announce (state, NULL);
}

void
state_set_tools (DialogState *state, Tools tools)
{
  state->tools = tools;
  announce (state, NULL);
}

/* ---- Variations ---- */

void
state_set_setting (DialogState *state, const MotleyParamInfo *info, double value)
{
  g_autoptr (Variation) basis = history_basis (state->history);
  MotleyParams params = params_with_open_defaults (basis->params);
  if (motley_params_set (&params, info, value, NULL))
    take (state, history_revise, variation_new (&params, basis->styles, basis->lock), info->name);
}

void
state_reroll (DialogState *state)
{
  g_autoptr (GPtrArray) next = history_upcoming (state->history, 1);
  if (next->len > 0)
    take (state, history_append, variation_ref (next->pdata[0]), "reroll");
}

void
state_add_relatives (DialogState *state)
{
  history_add_relatives (state->history);
  announce (state, "relatives");
}

void
state_toggle_star (DialogState *state)
{
  history_toggle_star (state->history);
  announce (state, NULL);
}

void
state_discard (DialogState *state)
{
  history_remove_current (state->history);
  announce (state, NULL);
}

void
state_go_to (DialogState *state, guint place)
{
  guint length = history_length (state->history);
  if (place < length)
    history_go_to (state->history, place);
  else if (place - length < state->upcoming->len)
    history_append (state->history, state->upcoming->pdata[place - length]);
  announce (state, "step");
}

void
state_step_back (DialogState *state)
{
  state_go_to (state, MAX (history_place (state->history), 1) - 1);
}

void
state_step_on (DialogState *state)
{
  if (history_place (state->history) + 1 < history_length (state->history))
    state_go_to (state, history_place (state->history) + 1);
  else
    state_reroll (state);
}

void
state_lock (DialogState *state, const Mask *mask)
{
  g_autoptr (GError) error = NULL;
  if (history_lock (state->history, mask, &error))
    announce (state, NULL);
  else
    state_tell (state, error->message, TRUE);
}

void
state_invert_lock (DialogState *state)
{
  g_autofree Mask *mask = mask_new (state->content, history_current (state->history)->next_lock);
  mask_invert (mask);
  state_lock (state, mask);
}

void
state_unlock (DialogState *state)
{
  g_autofree Mask *empty = mask_new (state->content, NULL);
  state_lock (state, empty);
}

/* ---- Styles ---- */

gboolean
state_choose_styles (DialogState *state, const GPtrArray *styles, gboolean mixed, GError **error)
{
  g_autoptr (Variation) basis = history_basis (state->history);
  if (!motley_check_style_count ((mixed ? basis->styles->len : 0) + styles->len, error))
    return FALSE;
  take (state, history_append, (mixed ? mix_add : mix_replace) (basis, styles), "style");
  return TRUE;
}

void
state_apply_recipe (DialogState *state, const Variation *opened, const GPtrArray *stand_ins)
{
  g_autoptr (Variation) basis = history_basis (state->history);
  g_autoptr (Variation) whole = opened->styles->len > 0
                                    ? variation_ref ((Variation *) opened)
                                    : mix_replace (opened, stand_ins != NULL ? stand_ins : basis->styles);
  MotleyParams params = whole->params;
  params.threads = basis->params.threads;
  take (state, history_append,
        variation_with_styles (whole->lock != NULL ? whole : basis, &params, whole->styles), "style");
}

void
state_remove_ingredient (DialogState *state, guint ingredient)
{
  g_autoptr (Variation) basis = history_basis (state->history);
  take (state, history_append, mix_remove (basis, ingredient), "style");
}

void
state_set_percent (DialogState *state, guint ingredient, double percent)
{
  g_autoptr (Variation) basis = history_basis (state->history);
  take (state, history_revise, mix_set_percent (basis, ingredient, percent), "style-weights");
}

void
state_touch_picture (DialogState *state, guint picture)
{
  state->touched = picture;
  announce (state, NULL);
}

guint
state_touched_picture (const DialogState *state)
{
  return MIN (state->touched, state_current (state)->styles->len - 1);
}

static const Source *
touched_style (const DialogState *state)
{
  return state_current (state)->styles->pdata[state_touched_picture (state)];
}

gboolean
state_can_crop (const DialogState *state)
{
  return state_has_style (state) && touched_style (state)->folder == NULL
         && state->tools.overlay != OVERLAY_HEAT_MAP;
}

gboolean
state_is_cropped (const DialogState *state)
{
  return state_has_style (state) && touched_style (state)->whole != NULL;
}

void
state_crop (DialogState *state, const MotleyRect *rect)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Variation) basis = history_basis (state->history);
  Variation *cropped = mix_crop (basis, state_touched_picture (state), rect, &error);
  if (cropped != NULL)
    take (state, history_revise, cropped, "crop");
  else
    state_tell (state, error->message, TRUE);
}

void
state_toggle_crop (DialogState *state)
{
  const Source *style = touched_style (state);
  MotleyRect middle = mix_fit_crop (
      (MotleyRect){ style->width / 5, style->height / 5, style->width * 3 / 5, style->height * 3 / 5 },
      style);
  state_crop (state, style->whole == NULL ? &middle : NULL);
}

/* ---- Status ---- */

void
state_tell (DialogState *state, const char *notice, gboolean is_error)
{
  g_free (state->status.notice);
  state->status.notice = notice != NULL && notice[0] != '\0' ? g_utf8_make_valid (notice, -1) : NULL;
  state->status.notice_is_error = is_error;
  announce (state, NULL);
}

void
state_count_opening (DialogState *state, int change)
{
  state->status.opening += change;
  announce (state, NULL);
}

void
state_begin_adding (DialogState *state)
{
  state->status.is_adding = TRUE;
  announce (state, NULL);
}

void
state_end_adding (DialogState *state, const GPtrArray *added)
{
  state->status.is_adding = FALSE;
  if (added != NULL)
    history_mark_added (state->history, added);
  announce (state, NULL);
}

void
state_note_drawn (DialogState *state)
{
  char milliseconds[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd (milliseconds, sizeof milliseconds, "%.1f",
                   (double) (g_get_monotonic_time () - state->caused_at) / 1000);
  if (state->status.cause != NULL)
    g_debug ("latency: %s %s ms", state->status.cause, milliseconds);
  state->status.cause = NULL;
}
