/* A click is tried on a copy of the work while the pointer rests on a thing, so that its picture can be
 * painted ahead. */
#include <string.h>

#include "state-inside.h"

struct Aim
{
  Mark mark; /* it owns the area */
  DialogState *outcome;
};

static gsize
size_of_mask (const Mask *mask)
{
  return sizeof (Mask) + (gsize) mask->width * mask->height;
}

void
aim_free (Aim *aim)
{
  g_free ((Mask *) aim->mark.area);
  g_object_unref (aim->outcome);
  g_free (aim);
}

void
state_aim (DialogState *state, const Mark *click)
{

  g_clear_pointer (&state->aim, aim_free);
  if (!motley_params_is_slow (&state_current (state)->params))
    {
      DialogState *outcome = state_new (state->work.subject.content, &state_current (state)->params);
      history_take_over (outcome->work.history, state->work.history);
      outcome->work.pair_colour = state->work.pair_colour;
      outcome->tools = state->tools;
      state_mark (outcome, click);
      state->aim = g_memdup2 (&(Aim){ *click, outcome }, sizeof (Aim));
      state->aim->mark.area = g_memdup2 (click->area, size_of_mask (click->area));
    }
  state_announce (state, NULL);
}

Variation *
state_aimed (const DialogState *state)
{
  return state->aim != NULL ? state_current (state->aim->outcome) : NULL;
}

gboolean
state_take_aimed (DialogState *state, const Mark *mark)
{
  const Aim *aim = state->aim;
  if (aim == NULL || aim->outcome->status.notice != NULL || !mark->is_click
      || mark->picture != aim->mark.picture || mark->erases != aim->mark.erases
      || mark->adds != aim->mark.adds || size_of_mask (mark->area) != size_of_mask (aim->mark.area)
      || memcmp (mark->area, aim->mark.area, size_of_mask (mark->area)) != 0)
    return FALSE;
  history_take_over (state->work.history, aim->outcome->work.history);
  state->work.pair_colour = aim->outcome->work.pair_colour;
  state_commit (state, aim->outcome->status.cause, NULL);
  return TRUE;
}
