/* What the dialog paints, and which frame of a film it shows. */
#include "state-inside.h"

const Subject *
state_subject (const DialogState *state)
{
  return &state->work.subject;
}

void
state_set_subject (DialogState *state, const Subject *subject)
{
  g_autoptr (Source) before = source_ref (state_content (state));
  const Source *content = subject->content;
  subject_set (&state->work.subject, subject);
  history_forget_added (state->work.history);
  g_autoptr (Variation) basis = history_basis (state->work.history);
  /* The selection was read over the other content's rectangle. */
  if (basis->guides.selection != NULL
      && (content->width != before->width || content->height != before->height))
    {
      g_autoptr (Variation) selected = marks_select (basis, content->selection);
      history_revise (state->work.history, selected);
    }
  state_commit (state, "content", NULL);
}

void
state_set_content (DialogState *state, Source *content)
{
  state_set_subject (state, &(Subject){ .content = content });
}

void
state_offer_update (DialogState *state, const Subject *update)
{
  subject_set (&state->offer, update);
  state_announce (state, NULL);
}

gboolean
state_offers_update (const DialogState *state)
{
  return state->offer.earlier != NULL && state->work.subject.earlier == NULL
         && state->work.subject.flipbook == NULL;
}

void
state_update (DialogState *state)
{
  if (!state_offers_update (state))
    return;
  state_set_subject (state, &state->offer);
  state_tell (state, NULL, FALSE);
}

Flipbook *
state_flipbook (const DialogState *state)
{
  return state->flipbook;
}

void
state_follow_flipbook (DialogState *state)
{
  const Flipbook *whole = state->work.subject.flipbook;
  g_autoptr (Flipbook) before = state->flipbook;
  g_autoptr (Flipbook) now =
      whole != NULL ? flipbook_without_styles (whole, state_current (state)->styles) : NULL;
  state->flipbook = flipbook_equal (before, now) ? g_steal_pointer (&before) : g_steal_pointer (&now);
  if (state->flipbook == NULL)
    state->playhead = (Playhead){ 0 };
  else
    state->playhead.frame = CLAMP (state->playhead.frame, 0, (int) state->flipbook->frames->len - 1);
}

Playhead
state_playhead (const DialogState *state)
{
  return state->playhead;
}

void
state_set_playhead (DialogState *state, Playhead playhead)
{
  state->playhead = playhead;
  state_announce (state, NULL);
}

void
state_toggle_playing (DialogState *state)
{
  state_set_playhead (state, (Playhead){ state->playhead.frame, !state->playhead.plays });
}
