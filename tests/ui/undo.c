/* Undo and Redo, and the ways of looking at variations that they leave alone. */
#include "model/mix.h"
#include "states.h"

static void
test_the_first_style_and_the_view_are_no_steps (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  g_assert_false (state_can_undo (state, FALSE));
  state_undo (state);
  state_reroll (state);
  state_step_back (state);
  state_toggle_pin (state);
  take (state, TOOL_PAIR);
  state_undo (state);
  assert_strip (state, "[1]");
  g_assert_false (state_can_undo (state, FALSE));
  g_assert_cmpint (state_tools (state).tool, ==, TOOL_PAIR);
  g_assert_cmpint (state_pinned (state)->params.seed, ==, 2);
}

static void
test_a_slider_is_one_step (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  double initial = get (state, "detail");
  set (state, "detail", 0.1);
  set (state, "detail", 0.2);
  set (state, "keep-colors", 0.3);
  set (state, "detail", 0.4);
  state_undo (state);
  state_undo (state);
  g_assert_cmpfloat (get (state, "detail"), ==, 0.2);
  state_undo (state);
  g_assert_cmpfloat (get (state, "detail"), ==, initial);
}

static void
test_what_is_in_the_image_stays_added (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  state_toggle_star (state);
  state_reroll (state);
  g_autoptr (GPtrArray) chosen = history_chosen (state_history (state));
  state_begin_adding (state);
  state_end_adding (state, chosen);
  state_undo (state);
  assert_strip (state, "[1+]");
  state_redo (state);
  assert_strip (state, "1+ [2]");

  /* With another content it is another picture. */
  g_autoptr (Source) other = new_source ("other", WIDTH, HEIGHT, 1);
  state_set_content (state, other);
  assert_strip (state, "1 [2]");
}

static void
test_the_grid_fills_in_one_step_and_closes_for_a_tool (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  state_set_tools (state, (Tools){ TOOL_LOCK, .shows_grid = TRUE });
  assert_strip (state, "[1] 2 3 4 5 6 7 8 9 10 11 12");
  g_assert_cmpint (state_tools (state).tool, ==, TOOL_NONE);
  state_set_tools (state, (Tools){ TOOL_PAIR, .shows_grid = TRUE, .shows_more = TRUE });
  g_assert_false (state_tools (state).shows_grid || state_tools (state).shows_more);
  state_undo (state);
  assert_strip (state, "[1]");
}

/* ---- Any order of actions ---- */

typedef struct
{
  char *work;       /* all that a step consists of */
  char *whole;      /* and what a step puts back besides */
  History *history; /* keeps the addresses in the texts from being used again */
} Snapshot;

static Snapshot *
snapshot_new (const DialogState *state)
{
  const History *history = state_history (state);
  GString *work = g_string_new (state_content (state)->name);
  for (guint place = 0; place < history_length (history); place++)
    {
      const HistoryEntry *entry = history_entry (history, place);
      const Variation *variation = entry->variation;
      g_string_append_printf (work, "\n%u %s star %d locks %p %p guides %p %p %p styles", entry->id,
                              variation->options, entry->starred, variation->lock, entry->next_lock,
                              variation->guides.guide, variation->guides.protect,
                              variation->guides.selection);
      for (guint i = 0; i < variation->styles->len; i++)
        g_string_append_printf (work, " %p", variation->styles->pdata[i]);
    }
  char *whole = g_strdup_printf (
      "%s\nplace %u, next seed %d, waiting %x, loses %d %d", work->str, history_place (history),
      ((Variation *) state_upcoming (state)->pdata[0])->params.seed, state_waiting_colour (state),
      history_loses_brushwork (history, FALSE), history_loses_brushwork (history, TRUE));
  return g_memdup2 (&(Snapshot){ g_string_free (work, FALSE), whole, history_copy (history) },
                    sizeof (Snapshot));
}

static void
snapshot_free (Snapshot *snapshot)
{
  g_free (snapshot->work);
  g_free (snapshot->whole);
  history_free (snapshot->history);
  g_free (snapshot);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Snapshot, snapshot_free)

static void
mark_anything (DialogState *state)
{
  g_autoptr (MotleyStencil) selection = new_selection (ANY (BANDS));
  take (state, ANY (2) ? TOOL_PAIR : TOOL_PAIR + ANY (TOOL_EXCLUDE));
  int action = ANY (10), picture = ANY (2) ? ON_CONTENT : ANY (state_current (state)->styles->len);
  if (action < 2)
    (action == 0 ? state_clear_marks : state_invert_marks) (state);
  else if (action == 2)
    state_mark_selection (state, selection);
  else
    mark_band (state, ANY (BANDS),
               (Mark){ picture, NULL, ANY (5) == 0, ANY (2), ANY (4) == 0, { ANY (2) ? -1 : 0.1, 0.5 } });
}

static void
do_anything (DialogState *state, Source *const contents[2])
{
  static void (*const actions[]) (DialogState *) = {
    state_reroll,        state_toggle_star, state_discard, state_step_back,       state_step_on,
    state_add_relatives, state_toggle_crop, state_reset,   state_toggle_selection
  };
  static const char *const settings[] = { "seed", "seamless", "detail" };
  guint count = mix_count (state_current (state)->styles);
  int action = ANY (16);
  if (action < 5)
    actions[ANY (G_N_ELEMENTS (actions))](state);
  else if (action == 5)
    set (state, settings[ANY (G_N_ELEMENTS (settings))], ANY (2));
  else if (action == 6)
    choose (state, ANY (2) ? "a" : "b", count < 3 && ANY (2));
  else if (action == 7 && count > 1)
    state_remove_ingredient (state, ANY (count));
  else if (action == 8 && count > 1)
    state_set_percent (state, ANY (count), 1 + ANY (99));
  else if (action == 9)
    state_set_content (state, contents[ANY (2)]);
  else
    mark_anything (state);
  /* This ends a slider's gesture. */
  state_go_to (state, history_place (state_history (state)));
}

/* The snapshots are those that Undo, and those that Redo, should come to. */
static void
assert_goes (DialogState *state, GQueue snapshots[2], gboolean redoes)
{
  g_assert_cmpint (state_can_undo (state, redoes), ==, snapshots[redoes].length > 0);
  if (snapshots[redoes].length == 0)
    return;
  g_queue_push_head (&snapshots[!redoes], snapshot_new (state));
  (redoes ? state_redo : state_undo) (state);
  g_autoptr (Snapshot) expected = g_queue_pop_head (&snapshots[redoes]), found = snapshot_new (state);
  g_assert_cmpstr (found->whole, ==, expected->whole);
}

static void
test_undo_and_redo_pass_through_the_same_states (void)
{
  g_autoptr (Source) layer = new_source ("layer", WIDTH, HEIGHT, 1);
  g_autoptr (Source) visible = new_source ("visible", WIDTH, HEIGHT / 2, 1);
  layer->selection = new_selection (0);
  MotleyParams params = motley_params_default ();
  for (int sequence = 0; sequence < 8; sequence++)
    {
      g_autoptr (DialogState) state = state_new (layer, &params);
      choose (state, "ab", FALSE);
      GQueue snapshots[2] = { G_QUEUE_INIT, G_QUEUE_INIT };
      for (int step = 0; step < 150; step++)
        if (ANY (6) == 0)
          assert_goes (state, snapshots, ANY (3) == 0);
        else
          {
            g_autoptr (Snapshot) before = snapshot_new (state);
            do_anything (state, (Source *[]){ layer, visible });
            g_autoptr (Snapshot) after = snapshot_new (state);
            if (g_str_equal (before->work, after->work))
              continue;
            g_queue_push_head (&snapshots[FALSE], g_steal_pointer (&before));
            g_queue_clear_full (&snapshots[TRUE], (GDestroyNotify) snapshot_free);
          }
      g_assert_cmpuint (snapshots[FALSE].length, >, 15);
      for (int redoes = FALSE; redoes <= TRUE; redoes++)
        {
          while (snapshots[redoes].length > 0)
            assert_goes (state, snapshots, redoes);
          g_assert_false (state_can_undo (state, redoes));
        }
      g_queue_clear_full (&snapshots[FALSE], (GDestroyNotify) snapshot_free);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/undo/no-steps", test_the_first_style_and_the_view_are_no_steps);
  g_test_add_func ("/undo/slider", test_a_slider_is_one_step);
  g_test_add_func ("/undo/added", test_what_is_in_the_image_stays_added);
  g_test_add_func ("/undo/grid", test_the_grid_fills_in_one_step_and_closes_for_a_tool);
  g_test_add_func ("/undo/random-actions", test_undo_and_redo_pass_through_the_same_states);
  return g_test_run ();
}
