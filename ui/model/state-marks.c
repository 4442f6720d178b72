/* The tools that direct: what a click or a stroke does to the work. */
#include <glib/gi18n-lib.h>

#include "image/stencil.h"
#include "state-inside.h"

static Mask *
locked_area (const DialogState *state)
{
  return mask_new (state->work.subject.content, history_current (state->work.history)->next_lock);
}

/* Tells of a failure. */
static gboolean
lock (DialogState *state, const Mask *mask)
{
  g_autoptr (GError) error = NULL;
  gboolean is_locked = history_lock (state->work.history, mask, &error);
  if (!is_locked)
    state_tell (state, error->message, TRUE);
  return is_locked;
}

/* Takes the variation. A mark that changes nothing is neither a step nor work to be kept. */
static void
take_marked (DialogState *state, Variation *marked)
{
  gboolean has_changed = !marks_equal (marked, state_current (state));
  if (has_changed)
    {
      history_revise (state->work.history, marked);
      history_note_brushwork (state->work.history);
    }
  variation_unref (marked);
  state_commit (state, has_changed ? "mark" : NULL, NULL);
}

static void
change_lock (DialogState *state, const Mask *mask)
{
  g_autofree Mask *before = locked_area (state);
  if (mask_equal (mask, before) || lock (state, mask))
    state_commit (state, NULL, NULL);
}

static void
mark_lock (DialogState *state, const Mark *mark)
{
  g_autofree Mask *mask = locked_area (state);
  mask_combine (mask, mark->area, mark->erases || (mark->is_click && mask_covers_most (mask, mark->area)));
  change_lock (state, mask);
}

static void
reroll_alone (DialogState *state, const Mark *mark)
{
  g_autofree Mask *rest = mask_new (state->work.subject.content, NULL);
  mask_combine (rest, mark->area, FALSE);
  mask_invert (rest);
  if (lock (state, rest))
    state_reroll (state);
}

/* Whoever marks a place that is mostly locked wants it to change. */
static gboolean
unlock_for (DialogState *state, const Mark *mark)
{
  g_autofree Mask *mask = locked_area (state);
  if (mark->picture != ON_CONTENT || !mask_covers_most (mask, mark->area))
    return TRUE;
  mask_combine (mask, mark->area, TRUE);
  return lock (state, mask);
}

gboolean
tool_marks (Tool tool, int picture)
{
  return tool == TOOL_PAIR || (tool != TOOL_NONE && (tool == TOOL_EXCLUDE) == (picture != ON_CONTENT));
}

void
state_mark (DialogState *state, const Mark *mark)
{
  Tool tool = state->tools.tool;
  if (!state_has_style (state) || !tool_marks (tool, mark->picture) || mask_is_empty (mark->area)
      || state_take_aimed (state, mark))
    return;
  if (tool == TOOL_LOCK || tool == TOOL_REROLL)
    {
      (tool == TOOL_LOCK ? mark_lock : reroll_alone) (state, mark);
      return;
    }
  if (!unlock_for (state, mark))
    return;
  g_autoptr (Variation) basis = history_basis (state->work.history);
  Variation *marked = tool == TOOL_PAIR      ? marks_pair (basis, mark, &state->work.pair_colour)
                      : tool == TOOL_PROTECT ? marks_protect (basis, state->work.subject.content, mark)
                                             : marks_exclude (basis, mark);
  if (marked != NULL)
    take_marked (state, marked);
  else
    {
      state_commit (state, NULL, NULL);
      state_tell (state,
                  _ ("There are no more colours for pairs. Erase one, or lock what is done and clear them."),
                  TRUE);
    }
}

void
state_mark_selection (DialogState *state, const MotleyStencil *selection)
{
  /* The tool may have been put away while the host was reading the selection. */
  if (!state_has_style (state) || !tool_marks (state->tools.tool, ON_CONTENT))
    return;
  g_autofree Mask *area = mask_new_from_stencil (state->work.subject.content, selection, 128, 255);
  if (mask_is_empty (area))
    {
      state_tell (state, _ ("Nothing of this picture is selected. Select a part of it in GIMP first."),
                  FALSE);
      return;
    }
  /* A selection that was made to mark a place is not also the edge of the painting. */
  if (stencil_equal (selection, state_current (state)->guides.selection))
    {
      g_autoptr (Variation) basis = history_basis (state->work.history), whole = marks_select (basis, NULL);
      history_revise (state->work.history, whole);
    }
  state_mark (state, &(Mark){ ON_CONTENT, area, state->tools.erases, .start = { -1, -1 } });
  state_commit (state, NULL, NULL);
}

void
state_invert_marks (DialogState *state)
{
  g_autoptr (Variation) basis = history_basis (state->work.history);
  g_autofree Mask *mask = locked_area (state);
  mask_invert (mask);
  if (state->tools.tool == TOOL_PROTECT)
    take_marked (state, marks_invert_protection (basis, state->work.subject.content));
  else
    change_lock (state, mask);
}

void
state_clear_marks (DialogState *state)
{
  Tool tool = state->tools.tool;
  g_autoptr (Variation) basis = history_basis (state->work.history);
  g_autofree Mask *empty = mask_new (state->work.subject.content, NULL);
  if (tool == TOOL_PAIR || tool == TOOL_PROTECT || tool == TOOL_EXCLUDE)
    take_marked (state, (tool == TOOL_PAIR      ? marks_unpair
                         : tool == TOOL_PROTECT ? marks_unprotect
                                                : marks_include_all) (basis));
  else
    change_lock (state, empty);
}

gboolean
state_has_marks (const DialogState *state)
{
  Tool tool = state->tools.tool;
  const Variation *variation = state_current (state);
  if (tool != TOOL_PAIR && tool != TOOL_EXCLUDE)
    return tool == TOOL_PROTECT ? variation->guides.protect != NULL
                                : history_current (state->work.history)->next_lock != NULL;
  return tool == TOOL_PAIR ? marks_has_pairs (variation) : marks_has_exclusions (variation);
}

guint32
state_waiting_colour (const DialogState *state)
{
  return marks_waiting_colour (state_current (state), state->work.pair_colour);
}

gboolean
state_knows_selection (const DialogState *state)
{
  return state->selection != NULL && state->work.subject.earlier == NULL;
}

void
state_toggle_selection (DialogState *state)
{
  g_autoptr (Variation) basis = history_basis (state->work.history);
  g_autoptr (Variation) toggled =
      marks_select (basis, basis->guides.selection == NULL ? state->selection : NULL);
  history_revise (state->work.history, toggled);
  state_commit (state, "selection", NULL);
}
