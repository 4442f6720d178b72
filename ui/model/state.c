#include "differences.h"
#include "mix.h"
#include "settings/params.h"
#include "state-inside.h"

#define PAINTED_AHEAD 4

G_DEFINE_TYPE (DialogState, state, G_TYPE_OBJECT)

static void
state_finalize (GObject *object)
{
  DialogState *state = DIALOG_STATE (object);
  subject_clear (&state->work.subject);
  subject_clear (&state->offer);
  g_clear_pointer (&state->flipbook, flipbook_unref);
  history_free (state->work.history);
  g_clear_pointer (&state->aim, aim_free);
  undo_free (state->undo);
  g_clear_pointer (&state->pinned, variation_unref);
  motley_stencil_unref (state->selection);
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

/* Every change ends here. */
void
state_announce (DialogState *state, const char *cause)
{
  if (cause != NULL)
    {
      state->status.cause = cause;
      state->caused_at = g_get_monotonic_time ();
    }
  const Source *content = state->work.subject.content;
  if (content->width != state->content_width || content->height != state->content_height)
    {
      state->content_width = content->width;
      state->content_height = content->height;
      state->camera = (Camera){ content->width, content->height, state->camera.room_width,
                                state->camera.room_height, .screen_scale = state->camera.screen_scale };
      motley_stencil_unref (state->selection);
      state->selection = motley_stencil_ref (content->selection);
    }
  MotleyRect extent;
  motley_result_extent (content->picture, &state_current (state)->params, &extent, NULL);
  state->camera = camera_resize (state->camera, extent.width, extent.height);
  state->camera.wraps = params_wraps (&state_current (state)->params);
  if (state_current (state)->guides.selection != NULL)
    {
      motley_stencil_unref (state->selection);
      state->selection = motley_stencil_ref (state_current (state)->guides.selection);
    }
  state_follow_flipbook (state);
  /* A slow method would spend minutes on seeds that the user may never look at, and a film needs the time. */
  gboolean is_slow = state->flipbook != NULL || motley_params_is_slow (&state_current (state)->params);
  g_clear_pointer (&state->upcoming, g_ptr_array_unref);
  state->upcoming = history_upcoming (state->work.history, is_slow ? 0 : PAINTED_AHEAD);
  if (!state->is_closed)
    g_signal_emit_by_name (state, "changed");
}

void
state_commit (DialogState *state, const char *cause, gconstpointer gesture)
{
  g_clear_pointer (&state->aim, aim_free);
  undo_record (state->undo, &state->work, gesture);
  state_announce (state, cause);
}

/* These two take the variation. The causes of a slider's moves are one string, and so one gesture. */
static void
append (DialogState *state, Variation *variation, const char *cause)
{
  history_append (state->work.history, variation);
  variation_unref (variation);
  state_commit (state, cause, NULL);
}

static void
revise (DialogState *state, Variation *variation, const char *cause, gboolean slides)
{
  history_revise (state->work.history, variation);
  variation_unref (variation);
  state_commit (state, cause, slides ? cause : NULL);
}

DialogState *
state_new (Source *content, const MotleyParams *params)
{
  DialogState *state = g_object_new (state_get_type (), NULL);
  state->work = (Work){ history_new (params, &(MotleyGuides){ .selection = content->selection }),
                        { .content = source_ref (content) },
                        NO_COLOUR };
  state->undo = undo_new (&state->work);
  state->content_width = content->width;
  state->content_height = content->height;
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
  return state->work.subject.content;
}

const History *
state_history (const DialogState *state)
{
  return state->work.history;
}

Variation *
state_current (const DialogState *state)
{
  return history_current (state->work.history)->variation;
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
  state_announce (state, NULL);
}

void
state_set_tools (DialogState *state, Tools tools)
{
  gboolean opens_grid = tools.shows_grid && !state->tools.shows_grid,
           takes_tool = tools.tool != state->tools.tool && tools.tool != TOOL_NONE;
  if (opens_grid)
    tools.tool = TOOL_NONE;
  else if (takes_tool)
    {
      state->playhead = (Playhead){ 0 };
      tools.shows_grid = tools.erases = FALSE;
      tools.shows_more &= !tool_marks (tools.tool, 0);
      tools.overlay = tool_marks (tools.tool, 0) ? OVERLAY_NONE : tools.overlay;
    }
  g_clear_pointer (&state->aim, aim_free);
  state->tools = tools;
  guint length = history_length (state->work.history);
  if (opens_grid && length < GRID_COUNT)
    {
      history_add_seeds (state->work.history, GRID_COUNT - length);
      undo_record (state->undo, &state->work, NULL);
    }
  state_announce (state, NULL);
}

Variation *
state_pinned (const DialogState *state)
{
  return state->pinned;
}

void
state_pin (DialogState *state, guint place)
{
  Variation *variation = history_entry (state->work.history, place)->variation;
  g_clear_pointer (&state->pinned, variation_unref);
  state->pinned = variation->styles->len > 0 ? variation_ref (variation) : NULL;
  state->tools.shows_grid = FALSE;
  state_announce (state, NULL);
}

void
state_toggle_pin (DialogState *state)
{
  guint place = history_place (state->work.history);
  if (state->pinned == NULL)
    state_pin (state, place > 0 ? place - 1 : MIN (1, history_length (state->work.history) - 1));
  else
    {
      g_clear_pointer (&state->pinned, variation_unref);
      state_announce (state, NULL);
    }
}

gboolean
state_can_undo (const DialogState *state, gboolean redoes)
{
  return undo_can_go (state->undo, redoes);
}

void
state_undo (DialogState *state)
{
  g_clear_pointer (&state->aim, aim_free);
  undo_go (state->undo, &state->work, FALSE);
  state_announce (state, "undo");
}

void
state_redo (DialogState *state)
{
  g_clear_pointer (&state->aim, aim_free);
  undo_go (state->undo, &state->work, TRUE);
  state_announce (state, "redo");
}

/* ---- Variations ---- */

void
state_set_setting (DialogState *state, const MotleyParamInfo *info, double value)
{
  g_autoptr (Variation) basis = history_basis (state->work.history);
  MotleyParams params = params_with_open_defaults (basis->params);
  if (motley_params_set (&params, info, value, NULL))
    revise (state, variation_with_params (basis, &params), info->name, info->kind == MOTLEY_PARAM_REAL);
}

void
state_reset (DialogState *state)
{
  g_autoptr (Variation) basis = history_basis (state->work.history);
  MotleyParams params = reset_settings (basis);
  revise (state, variation_with_params (basis, &params), "reset", FALSE);
}

void
state_add_seeds (DialogState *state)
{
  history_add_seeds (state->work.history, GRID_COUNT);
  state_commit (state, NULL, NULL);
}

void
state_reroll (DialogState *state)
{
  g_autoptr (GPtrArray) next = history_upcoming (state->work.history, 1);
  if (next->len > 0)
    append (state, variation_ref (next->pdata[0]), "reroll");
}

void
state_add_relatives (DialogState *state)
{
  history_add_relatives (state->work.history);
  state_commit (state, "relatives", NULL);
}

void
state_toggle_star (DialogState *state)
{
  history_toggle_star (state->work.history);
  state_commit (state, NULL, NULL);
}

void
state_discard (DialogState *state)
{
  history_remove_current (state->work.history);
  state_commit (state, NULL, NULL);
}

void
state_go_to (DialogState *state, guint place)
{
  guint length = history_length (state->work.history);
  if (place < length)
    history_go_to (state->work.history, place);
  else if (place - length < state->upcoming->len)
    history_append (state->work.history, state->upcoming->pdata[place - length]);
  state_commit (state, "step", NULL);
}

void
state_step_back (DialogState *state)
{
  state_go_to (state, MAX (history_place (state->work.history), 1) - 1);
}

void
state_step_on (DialogState *state)
{
  if (history_place (state->work.history) + 1 < history_length (state->work.history))
    state_go_to (state, history_place (state->work.history) + 1);
  else
    state_reroll (state);
}

/* ---- Styles ---- */

gboolean
state_choose_styles (DialogState *state, const GPtrArray *styles, gboolean mixed, GError **error)
{
  g_autoptr (Variation) basis = history_basis (state->work.history);
  if (!motley_check_style_count ((mixed ? basis->styles->len : 0) + styles->len, error))
    return FALSE;
  g_autoptr (Variation) chosen = (mixed ? mix_add : mix_replace) (basis, styles);
  append (state, mix_take_look (chosen, basis), "style");
  return TRUE;
}

void
state_apply_recipe (DialogState *state, const Variation *opened, const GPtrArray *stand_ins)
{
  g_autoptr (Variation) basis = history_basis (state->work.history);
  g_autoptr (Variation) whole = opened->styles->len > 0
                                    ? variation_ref ((Variation *) opened)
                                    : mix_replace (opened, stand_ins != NULL ? stand_ins : basis->styles);
  MotleyParams params = params_without_subject (whole->params);
  params.threads = basis->params.threads;
  gboolean is_guided = whole->guides.guide != NULL || whole->guides.protect != NULL;
  MotleyGuides guides = is_guided ? whole->guides : basis->guides;
  guides.selection = basis->guides.selection ?: whole->guides.selection;
  g_autoptr (Variation) locked =
      variation_with_styles (whole->lock != NULL ? whole : basis, &params, whole->styles);
  append (state, variation_new (&params, locked->styles, &guides, locked->lock), "style");
}

void
state_remove_ingredient (DialogState *state, guint ingredient)
{
  g_autoptr (Variation) basis = history_basis (state->work.history);
  g_autoptr (Variation) rest = mix_remove (basis, ingredient);
  append (state, mix_take_look (rest, basis), "style");
}

void
state_set_percent (DialogState *state, guint ingredient, double percent)
{
  g_autoptr (Variation) basis = history_basis (state->work.history);
  revise (state, mix_set_percent (basis, ingredient, percent), "style-weights", TRUE);
}

void
state_touch_picture (DialogState *state, guint picture)
{
  state->touched = picture;
  state_announce (state, NULL);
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
  return state_has_style (state) && touched_style (state)->crop.width > 0;
}

void
state_crop (DialogState *state, const MotleyRect *rect)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Variation) basis = history_basis (state->work.history);
  Variation *cropped = mix_crop (basis, state_touched_picture (state), rect, &error);
  if (cropped != NULL)
    revise (state, cropped, "crop", FALSE);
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
  state_crop (state, style->crop.width == 0 ? &middle : NULL);
}

/* ---- Status ---- */

void
state_tell (DialogState *state, const char *notice, gboolean is_error)
{
  g_free (state->status.notice);
  state->status.notice = notice != NULL && notice[0] != '\0' ? g_utf8_make_valid (notice, -1) : NULL;
  state->status.notice_is_error = is_error;
  state_announce (state, NULL);
}

void
state_dismiss (DialogState *state)
{
  if (state_offers_update (state) && !state->status.notice_is_error)
    subject_clear (&state->offer);
  state_tell (state, NULL, FALSE);
}

void
state_count_opening (DialogState *state, int change)
{
  state->status.opening += change;
  state_announce (state, NULL);
}

void
state_begin_adding (DialogState *state)
{
  state->status.is_adding = TRUE;
  state_announce (state, NULL);
}

void
state_end_adding (DialogState *state, const GPtrArray *added)
{
  state->status.is_adding = FALSE;
  if (added != NULL)
    history_mark_added (state->work.history, added);
  g_clear_pointer (&state->aim, aim_free);
  undo_accept (state->undo, &state->work);
  state_announce (state, NULL);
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
