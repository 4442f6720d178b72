#include "states.h"

#include "image/lock.h"

void
choose (DialogState *state, const char *letters, gboolean mixed)
{
  g_autoptr (GPtrArray) styles = new_styles (letters);
  g_assert_true (state_choose_styles (state, styles, mixed, NULL));
}

DialogState *
new_state (const char *letters)
{
  g_autoptr (Source) content = new_source ("content", WIDTH, HEIGHT, 1);
  MotleyParams params = motley_params_default ();
  DialogState *state = state_new (content, &params);
  take (state, TOOL_LOCK);
  if (letters != NULL)
    choose (state, letters, FALSE);
  return state;
}

void
set (DialogState *state, const char *name, double value)
{
  state_set_setting (state, motley_param_find (name), value);
}

double
get (const DialogState *state, const char *name)
{
  return motley_params_get (&state_current (state)->params, motley_param_find (name));
}

MotleyLock *
next_lock (const DialogState *state)
{
  return history_current (state_history (state))->next_lock;
}

void
assert_strip (const DialogState *state, const char *expected)
{
  const History *history = state_history (state);
  g_autoptr (GString) strip = g_string_new (NULL);
  for (guint place = 0; place < history_length (history); place++)
    {
      const HistoryEntry *entry = history_entry (history, place);
      g_string_append_printf (strip, place == history_place (history) ? " [%d%s%s]" : " %d%s%s",
                              entry->variation->params.seed, entry->starred ? "*" : "",
                              entry->added ? "+" : "");
    }
  g_assert_cmpstr (strip->str + 1, ==, expected);
}

Link
link_at (const Variation *variation, int x, int y)
{
  Link link = { &variation->params, variation->styles, &variation->guides };
  for (const MotleyLock *lock = variation->lock;
       lock != NULL && lock->mask[y * lock->height / HEIGHT * lock->width + x * lock->width / WIDTH] != 0;
       lock = lock->held_lock)
    link = (Link){ &lock->held_params,
                   lock->held_styles.sources != NULL ? lock->held_styles.sources : link.styles,
                   &lock->held_guides };
  return link;
}

void
take (DialogState *state, Tool tool)
{
  state_set_tools (state, (Tools){ .tool = tool });
}

void
mark_band (DialogState *state, int band, Mark mark)
{
  Source *source =
      mark.picture == ON_CONTENT ? state_content (state) : state_current (state)->styles->pdata[mark.picture];
  g_autofree Mask *area = mask_new (source_whole (source), NULL);
  for (int i = 0; i < area->width * area->height; i++)
    area->cells[i] = i % area->width * BANDS / area->width == band ? 255 : 0;
  mark.area = area;
  state_mark (state, &mark);
}

void
click (DialogState *state, int picture, int band)
{
  mark_band (state, band, (Mark){ picture, .is_click = TRUE, .start = { -1, -1 } });
}

void
erase (DialogState *state, int picture, int band)
{
  mark_band (state, band, (Mark){ picture, .erases = TRUE, .start = { -1, -1 } });
}

MotleyStencil *
new_selection (int band)
{
  guint8 cells[BANDS] = { 0 };
  cells[band] = 255;
  return motley_stencil_new (cells, BANDS, 1, NULL, 0, NULL);
}
