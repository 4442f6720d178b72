/* What the tools do to the work: pairs, exclusions, protection and locks. */
#include <string.h>

#include "image/guide.h"
#include "image/stencil.h"
#include "model/differences.h"
#include "model/mix.h"
#include "request/bundled.h"
#include "states.h"

static char
letter_at (const MotleyStencil *guide, double across)
{
  int label = guide != NULL ? stencil_at (guide, across, 0.5) : 0;
  for (int i = 0; label > 0 && i < PAIR_COLOURS; i++)
    if (guide->colours[label - 1] == pair_colours[i])
      return (char) ('A' + i);
  return label == 0 ? '.' : guide->colours[label - 1] == GUIDE_BLACK ? '#' : '?';
}

/* A word for the content, and one for each whole style. A band has its pair's letter, or # if it is excluded.
 */
static void
assert_guides (const DialogState *state, const char *expected)
{
  const Variation *variation = state_current (state);
  g_autoptr (GString) text = g_string_new (NULL);
  for (int picture = ON_CONTENT; picture < (int) variation->styles->len; picture++)
    {
      g_string_append_c (text, ' ');
      for (int band = 0; band < BANDS; band++)
        g_string_append_c (text, letter_at (marks_guide (variation, picture), (band + 0.5) / BANDS));
    }
  g_assert_cmpstr (text->str + 1, ==, expected);
}

static void
assert_protected (const DialogState *state, const char *expected)
{
  const MotleyStencil *protect = state_current (state)->guides.protect;
  char text[BANDS + 1] = "";
  for (int band = 0; band < BANDS; band++)
    text[band] = protect != NULL && stencil_at (protect, (band + 0.5) / BANDS, 0.5) == 255 ? 'P' : '.';
  g_assert_cmpstr (text, ==, expected);
}

static Link
link_of_band (const DialogState *state, int band)
{
  return link_at (state_current (state), (2 * band + 1) * WIDTH / (2 * BANDS), HEIGHT / 2);
}

/* The seed that each band is painted with. */
static void
assert_seeds (const DialogState *state, const char *expected)
{
  char text[BANDS + 1] = "";
  for (int band = 0; band < BANDS; band++)
    text[band] = (char) ('0' + link_of_band (state, band).params->seed);
  g_assert_cmpstr (text, ==, expected);
}

static void
pair (DialogState *state, int band, int style, int band_in_style)
{
  take (state, TOOL_PAIR);
  click (state, ON_CONTENT, band);
  click (state, style, band_in_style);
}

/* ---- Pairs ---- */

static void
test_a_pair_is_made_in_either_order (void)
{
  for (int first = ON_CONTENT; first <= 0; first++)
    {
      g_autoptr (DialogState) state = new_state ("a");
      take (state, TOOL_PAIR);
      g_assert_false (state_has_marks (state));
      click (state, first, 1);
      assert_guides (state, first == ON_CONTENT ? ".A.. ...." : ".... .A..");
      g_assert_true (state_has_marks (state));
      g_assert_cmphex (state_waiting_colour (state), ==, first == ON_CONTENT ? pair_colours[0] : NO_COLOUR);
      click (state, first == ON_CONTENT ? 0 : ON_CONTENT, 3);
      assert_guides (state, first == ON_CONTENT ? ".A.. ...A" : "...A .A..");
      g_assert_cmphex (state_waiting_colour (state), ==, NO_COLOUR);
      assert_strip (state, "[1]");
    }
}

static void
test_a_second_pair_takes_a_new_colour (void)
{
  g_autoptr (DialogState) state = new_state ("ab");
  pair (state, 0, 0, 1);
  click (state, ON_CONTENT, 2);
  click (state, ON_CONTENT, 3);
  click (state, 1, 0);
  assert_guides (state, "A.BB .A.. B...");

  /* A thing that has a partner already is given a new one. */
  pair (state, 0, 1, 3);
  assert_guides (state, "C.BB .... B..C");
}

static void
test_a_click_in_a_style_replaces_the_partner (void)
{
  g_autoptr (DialogState) state = new_state ("ab");
  pair (state, 0, 0, 0);
  pair (state, 1, 0, 1);
  click (state, 1, 2);
  assert_guides (state, "AB.. A... ..B.");
  mark_band (state, 3, (Mark){ 0, .is_click = TRUE, .adds = TRUE, .start = { -1, -1 } });
  mark_band (state, 3, (Mark){ ON_CONTENT, .is_click = TRUE, .adds = TRUE, .start = { -1, -1 } });
  assert_guides (state, "AB.B A..B ..B.");

  /* The partner of another pair makes the two one. */
  click (state, 0, 0);
  assert_guides (state, "AA.A A... ....");
}

static void
test_a_stroke_extends_the_pair_that_it_starts_in (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  pair (state, 0, 0, 0);
  pair (state, 3, 0, 3);
  mark_band (state, 1, (Mark){ ON_CONTENT, .start = { 0.2, 0.5 } });
  mark_band (state, 1, (Mark){ 0, .start = { 0.3, 0.5 } });
  assert_guides (state, "AA.B AA.B");
  mark_band (state, 2, (Mark){ ON_CONTENT, .start = { 0.6, 0.5 } });
  assert_guides (state, "AACB AA.B");
}

static void
test_erasing_takes_the_partner_only_with_the_last_of_the_content (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  pair (state, 0, 0, 0);
  click (state, ON_CONTENT, 1);
  pair (state, 2, 0, 2);
  erase (state, ON_CONTENT, 1);
  assert_guides (state, "A.B. A.B.");
  erase (state, ON_CONTENT, 2);
  assert_guides (state, "A... A...");
  erase (state, 0, 0);
  assert_guides (state, "A... ....");
  g_assert_cmphex (state_waiting_colour (state), ==, pair_colours[0]);

  /* A thing that waits for a partner comes off with a click. */
  click (state, ON_CONTENT, 0);
  g_assert_null (state_current (state)->guides.guide);
  g_assert_null (marks_guide (state_current (state), 0));
}

static void
test_a_pair_begun_in_the_style_can_be_trimmed (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  take (state, TOOL_PAIR);
  for (int band = 0; band < 2; band++)
    mark_band (state, band, (Mark){ 0, .start = { 0.1, 0.5 } });
  erase (state, 0, 1);
  click (state, ON_CONTENT, 3);
  assert_guides (state, "...A A...");
}

static void
test_there_are_as_many_pairs_as_colours (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  take (state, TOOL_PAIR);
  for (int i = 0; i <= PAIR_COLOURS; i++)
    for (int picture = ON_CONTENT; picture <= 0 && state_status (state)->notice == NULL; picture++)
      {
        g_autofree Mask *area = mask_new (state_content (state), NULL);
        double x = i + 0.5;
        mask_stroke (area, (Bounds){ 0, 0, PAIR_COLOURS + 1, 1 }, (Point){ x, 0 }, (Point){ x, 1 }, 0.8);
        state_mark (state, &(Mark){ picture, area, .is_click = TRUE, .start = { -1, -1 } });
        g_assert_cmpint (state_status (state)->notice_is_error, ==, i == PAIR_COLOURS);
      }
  g_assert_cmphex (variation_paired_labels (state_current (state)), ==, ((1u << PAIR_COLOURS) - 1) << 1);
}

static void
test_pairs_stay_in_place_under_a_crop (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  pair (state, 0, 0, 0);
  pair (state, 1, 0, 3);
  state_crop (state, &(MotleyRect){ 50, 0, 50, 80 });
  assert_guides (state, "AB.. A..B");
  g_assert_cmphex (state_waiting_colour (state), ==, pair_colours[0]);
  state_crop (state, NULL);
  assert_guides (state, "AB.. A..B");
  g_assert_cmphex (state_waiting_colour (state), ==, NO_COLOUR);
}

static void
test_a_mark_on_a_cropped_style_lies_over_the_whole (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  state_crop (state, &(MotleyRect){ 50, 20, 50, 40 });
  take (state, TOOL_EXCLUDE);
  click (state, 0, 3);
  pair (state, 0, 0, 2);
  g_assert_cmphex (state_waiting_colour (state), ==, NO_COLOUR);
  g_assert_true (state_is_cropped (state));
  state_crop (state, NULL);
  assert_guides (state, "A... ..A#");
}

static void
test_the_content_waits_for_partners_when_a_style_goes (void)
{
  g_autoptr (DialogState) state = new_state ("ab");
  pair (state, 0, 0, 0);
  pair (state, 1, 1, 1);
  state_remove_ingredient (state, 0);
  assert_guides (state, "AB.. .B..");
  click (state, 0, 2);
  assert_guides (state, "AB.. .BA.");

  choose (state, "c", FALSE);
  assert_guides (state, "AB.. ....");
  click (state, 0, 3);
  click (state, 0, 0);
  assert_guides (state, "AB.. B..A");
  state_go_to (state, 0);
  assert_guides (state, "AB.. A... .B..");
}

/* ---- Exclusion and protection ---- */

static void
test_exclusions_and_pairs_are_cleared_apart (void)
{
  g_autoptr (DialogState) state = new_state ("ab");
  pair (state, 0, 0, 0);
  take (state, TOOL_EXCLUDE);
  g_assert_false (state_has_marks (state));
  click (state, ON_CONTENT, 1);
  for (int band = 1; band < BANDS; band++)
    click (state, 0, band);
  click (state, 1, 0);
  assert_guides (state, "A... A### #...");
  click (state, 0, 1);
  erase (state, 0, 2);
  erase (state, 0, 0);
  assert_guides (state, "A... A..# #...");

  state_clear_marks (state);
  assert_guides (state, "A... A... ....");
  state_undo (state);
  take (state, TOOL_PAIR);
  state_clear_marks (state);
  assert_guides (state, ".... ...# #...");
}

static void
test_the_newer_of_a_pair_and_an_exclusion_wins (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  pair (state, 0, 0, 0);
  take (state, TOOL_EXCLUDE);
  click (state, 0, 0);
  click (state, 0, 1);
  assert_guides (state, "A... ##..");
  take (state, TOOL_PAIR);
  click (state, 0, 1);
  assert_guides (state, "A... #A..");
}

static void
test_protection_is_toggled_erased_and_inverted (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  take (state, TOOL_PROTECT);
  click (state, 0, 0);
  g_assert_false (state_has_marks (state));
  click (state, ON_CONTENT, 0);
  mark_band (state, 0, (Mark){ ON_CONTENT, .start = { 0.1, 0.5 } });
  assert_protected (state, "P...");
  state_invert_marks (state);
  assert_protected (state, ".PPP");
  click (state, ON_CONTENT, 1);
  erase (state, ON_CONTENT, 2);
  state_reroll (state);
  choose (state, "b", FALSE);
  assert_protected (state, "...P");
  g_assert_null (next_lock (state));
  click (state, ON_CONTENT, 3);
  g_assert_false (state_has_marks (state));
  state_invert_marks (state);
  assert_protected (state, "PPPP");
  state_clear_marks (state);
  g_assert_null (state_current (state)->guides.protect);
}

/* ---- Locks ---- */

static void
test_a_click_locks_and_another_unlocks (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  click (state, ON_CONTENT, 0);
  click (state, ON_CONTENT, 2);
  state_reroll (state);
  assert_seeds (state, "1212");
  click (state, ON_CONTENT, 0);
  assert_seeds (state, "1212");
  state_reroll (state);
  assert_seeds (state, "3313");
  click (state, ON_CONTENT, 2);
  g_assert_false (state_has_marks (state));
  state_reroll (state);
  assert_seeds (state, "4444");
}

static void
test_rerolling_one_thing_keeps_all_the_rest (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  take (state, TOOL_REROLL);
  click (state, ON_CONTENT, 1);
  assert_seeds (state, "1211");
  click (state, ON_CONTENT, 1);
  assert_seeds (state, "1311");
  g_assert_null (motley_lock_get_held_lock (state_current (state)->lock));
  click (state, ON_CONTENT, 3);
  assert_seeds (state, "1314");
  click (state, ON_CONTENT, 1);
  assert_seeds (state, "1514");
  state_undo (state);
  assert_strip (state, "1 2 3 [4]");
}

static void
test_a_lock_survives_a_pair_a_crop_and_a_style (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  pair (state, 0, 0, 0);
  g_autoptr (Variation) held = variation_ref (state_current (state));
  take (state, TOOL_LOCK);
  click (state, ON_CONTENT, 0);
  for (int change = 0; change < 5; change++)
    {
      take (state, change == 1 ? TOOL_PROTECT : TOOL_EXCLUDE);
      if (change == 0)
        pair (state, 2, 0, 0);
      else if (change <= 2)
        click (state, change == 1 ? ON_CONTENT : 0, 3);
      else if (change == 3)
        state_toggle_crop (state);
      else
        choose (state, "b", FALSE);
      Link locked = link_of_band (state, 0), rest = link_of_band (state, 2);
      g_assert_true (styles_equal (locked.styles, held->styles)
                     && guides_equal (locked.guides, &held->guides));
      g_assert_false (guides_equal (rest.guides, &held->guides));
    }
}

static void
test_a_mark_on_a_locked_thing_unlocks_it (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  state_invert_marks (state);
  state_reroll (state);
  assert_seeds (state, "1111");
  pair (state, 1, 0, 0);
  assert_seeds (state, "1211");
}

/* ---- Selections ---- */

static DialogState *
new_selected_state (MotleyStencil *selection)
{
  g_autoptr (Source) content = new_source ("content", WIDTH, HEIGHT, 1);
  content->selection = motley_stencil_ref (selection);
  MotleyParams params = motley_params_default ();
  DialogState *state = state_new (content, &params);
  choose (state, "a", FALSE);
  return state;
}

static void
test_each_tool_marks_a_selection (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  g_autoptr (MotleyStencil) first = new_selection (0), second = new_selection (1);
  state_mark_selection (state, NULL);
  g_assert_nonnull (state_status (state)->notice);
  g_assert_false (state_can_undo (state, FALSE));

  state_mark_selection (state, first);
  state_reroll (state);
  assert_seeds (state, "1222");
  take (state, TOOL_REROLL);
  state_mark_selection (state, second);
  assert_seeds (state, "1322");
  take (state, TOOL_PAIR);
  state_mark_selection (state, second);
  assert_guides (state, ".A.. ....");
  take (state, TOOL_PROTECT);
  state_mark_selection (state, first);
  state_mark_selection (state, second);
  state_set_tools (state, (Tools){ TOOL_PROTECT, .erases = TRUE });
  state_mark_selection (state, first);
  assert_protected (state, ".P..");
}

static void
test_a_selection_that_marks_is_not_the_edge_of_the_painting (void)
{
  g_autoptr (MotleyStencil) selection = new_selection (2), read_again = new_selection (2);
  g_autoptr (DialogState) state = new_selected_state (selection);
  state_mark_selection (state, read_again); /* with no tool */
  g_assert_true (state_current (state)->guides.selection == selection);

  take (state, TOOL_PROTECT);
  state_mark_selection (state, read_again);
  assert_protected (state, "..P.");
  g_assert_null (state_current (state)->guides.selection);
  state_toggle_selection (state);
  g_assert_true (state_current (state)->guides.selection == selection);
  state_undo (state);
  state_undo (state);
  assert_protected (state, "....");
  g_assert_true (state_current (state)->guides.selection == selection);
}

static void
test_a_content_of_another_size_brings_its_own_selection (void)
{
  for (int is_off = FALSE; is_off <= TRUE; is_off++)
    {
      g_autoptr (MotleyStencil) selection = new_selection (2);
      g_autoptr (DialogState) state = new_selected_state (selection);
      g_autoptr (Source) wider = new_source ("visible", 2 * WIDTH, HEIGHT, 1);
      wider->selection = new_selection (1);
      if (is_off)
        state_toggle_selection (state);
      state_set_content (state, wider);
      if (is_off)
        state_toggle_selection (state);
      g_assert_true (state_current (state)->guides.selection == wider->selection);
    }
}

/* ---- Differences ---- */

static Differences
bit (const char *name)
{
  return setting_bit (motley_param_find (name));
}

static void
test_reset_keeps_the_seed_the_styles_and_the_marks (void)
{
  g_autoptr (DialogState) state = new_state ("ab");
  pair (state, 0, 1, 1);
  state_set_percent (state, 0, 30);
  set (state, "seed", 7);
  g_assert_cmphex (changed_settings (state_current (state)), ==, 0);
  g_autoptr (Variation) before = variation_ref (state_current (state));

  /* The defaults that come with a method are not changes. */
  set (state, "method", MOTLEY_METHOD_WCT);
  g_assert_cmphex (changed_settings (state_current (state)), ==, bit ("method"));
  set (state, "seamless", 1);
  set (state, "strength", 0.11);
  g_assert_cmphex (changed_settings (state_current (state)), ==,
                   bit ("method") | bit ("seamless") | bit ("strength"));
  state_reset (state);
  g_assert_true (variation_equal (state_current (state), before));
}

static void
choose_bundled (DialogState *state, BundledKind kind, guint index)
{
  g_autoptr (GPtrArray) paths = bundled_list (kind), styles = sources_new ();
  Source *style = new_source ("bundled", 40, 30, 2);
  style->origin.path = g_intern_string (paths->pdata[index]);
  g_ptr_array_add (styles, style);
  g_assert_true (state_choose_styles (state, styles, FALSE, NULL));
}

static void
test_a_look_comes_and_goes_with_its_style (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  set (state, "keep-tones", 0.3);
  choose_bundled (state, BUNDLED_MEDIA, 3);
  g_assert_cmpfloat (get (state, "method"), ==, MOTLEY_METHOD_MEDIUM);
  g_assert_cmpfloat (get (state, "bare-paper"), >, 0);
  g_assert_cmphex (changed_settings (state_current (state)), ==, bit ("keep-tones"));

  set (state, "stroke-size", 2);
  choose (state, "b", FALSE);
  g_assert_cmpfloat (get (state, "method"), ==, MOTLEY_METHOD_BRUSH);
  g_assert_cmphex (changed_settings (state_current (state)), ==, bit ("keep-tones") | bit ("stroke-size"));

  choose_bundled (state, BUNDLED_MEDIA, 0);
  state_reset (state);
  g_assert_cmpfloat (get (state, "method"), ==, MOTLEY_METHOD_MEDIUM);
  g_assert_cmphex (changed_settings (state_current (state)), ==, 0);
}

static void
test_a_small_scan_is_told_of_only_for_a_print (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  const Source print = { .width = 6000, .height = 4000 }, screen = { .width = 1200, .height = 900 };
  g_assert_true (mix_is_too_small (state_current (state), &print));
  g_assert_false (mix_is_too_small (state_current (state), &screen));
  choose_bundled (state, BUNDLED_MEDIA, 0);
  g_assert_false (mix_is_too_small (state_current (state), &print));
}

static void
assert_newest_differs (DialogState *state, Differences expected)
{
  const History *history = state_history (state);
  const Variation *before = history_entry (history, history_length (history) - 2)->variation;
  g_assert_cmphex (differences_between (state_current (state), before), ==, expected);
  g_assert_cmphex (differences_between (before, state_current (state)), ==, expected);
  state_reroll (state);
}

static void
test_differences_are_all_but_the_seed (void)
{
  g_autoptr (DialogState) state = new_state ("ab");
  state_reroll (state);
  assert_newest_differs (state, 0);
  set (state, "detail", 1);
  assert_newest_differs (state, bit ("detail"));
  state_set_percent (state, 0, 30);
  assert_newest_differs (state, bit ("style-weights"));
  state_toggle_crop (state);
  assert_newest_differs (state, DIFFERS_IN_CROPS);
  take (state, TOOL_EXCLUDE);
  click (state, 0, 0);
  assert_newest_differs (state, DIFFERS_IN_MARKS);
  g_assert_cmphex (differences_within (state_history (state)), ==,
                   bit ("detail") | bit ("style-weights") | DIFFERS_IN_CROPS | DIFFERS_IN_MARKS);
  choose (state, "c", FALSE);
  assert_newest_differs (state, DIFFERS_IN_STYLES);
}

/* ---- Work that would be lost ---- */

static void
assert_loses (const DialogState *state, gboolean by_cancel, gboolean by_ok)
{
  g_assert_cmpint (history_loses_brushwork (state_history (state), FALSE), ==, by_cancel);
  g_assert_cmpint (history_loses_brushwork (state_history (state), TRUE), ==, by_ok);
}

static void
add_chosen (DialogState *state)
{
  g_autoptr (GPtrArray) chosen = history_chosen (state_history (state));
  state_begin_adding (state);
  state_end_adding (state, chosen);
}

static void
test_cancel_loses_a_lock_until_it_is_added (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  state_reroll (state);
  assert_loses (state, FALSE, FALSE);
  click (state, ON_CONTENT, 0);
  assert_loses (state, TRUE, FALSE);
  state_reroll (state);
  state_reroll (state);
  assert_loses (state, TRUE, FALSE);
  state_go_to (state, 1); /* where the lock was brushed */
  assert_loses (state, TRUE, TRUE);
  state_go_to (state, 2);
  add_chosen (state);
  assert_loses (state, FALSE, FALSE);
  click (state, ON_CONTENT, 1);
  assert_loses (state, TRUE, FALSE);
  state_undo (state);
  assert_loses (state, FALSE, FALSE);
}

static void
test_ok_loses_work_that_is_newer_than_the_stars (void)
{
  for (int is_paired = FALSE; is_paired <= TRUE; is_paired++)
    {
      g_autoptr (DialogState) state = new_state ("a");
      for (int star = 0; star < 2; star++)
        {
          state_toggle_star (state);
          state_reroll (state);
        }
      assert_loses (state, FALSE, FALSE);
      if (is_paired)
        pair (state, 0, 0, 0);
      else
        click (state, ON_CONTENT, 0);
      assert_loses (state, TRUE, TRUE);
      state_reroll (state);
      set (state, "detail", 1);
      assert_strip (state, "1* 2* 3 [4]");
      assert_loses (state, TRUE, TRUE);
      state_toggle_star (state);
      assert_loses (state, TRUE, FALSE);
    }
}

static void
test_a_mark_that_changes_nothing_is_not_work (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  pair (state, 0, 0, 0);
  take (state, TOOL_LOCK);
  click (state, ON_CONTENT, 3);
  state_reroll (state);
  add_chosen (state);
  for (Tool tool = TOOL_PAIR; tool <= TOOL_EXCLUDE; tool++)
    {
      take (state, tool == TOOL_REROLL ? TOOL_NONE : tool);
      erase (state, ON_CONTENT, 1);
      erase (state, 0, 1);
    }
  take (state, TOOL_PAIR);
  click (state, 0, 0);
  assert_strip (state, "1 [2+]");
  assert_loses (state, FALSE, FALSE);
  state_undo (state);
  assert_strip (state, "[1]");
}

static void
test_an_aimed_click_gives_the_very_variation_that_was_foreseen (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  g_autofree Mask *area = mask_new (state_content (state), NULL);
  memset (area->cells, 255, (gsize) area->width * area->height / 2);
  Mark mark = { ON_CONTENT, area, .is_click = TRUE, .start = { -1, -1 } };
  state_reroll (state);
  state_discard (state);
  take (state, TOOL_REROLL);
  state_aim (state, &mark);
  assert_strip (state, "[1]");
  g_autoptr (Variation) aimed = variation_ref (state_aimed (state));
  state_mark (state, &mark);
  g_assert_true (state_current (state) == aimed);
  assert_strip (state, "1 [3]");
  state_undo (state);
  assert_strip (state, "[1]");

  /* Neither another click nor a later change takes it. */
  state_aim (state, &mark);
  click (state, ON_CONTENT, 0);
  assert_seeds (state, "3111");
  state_aim (state, &mark);
  set (state, "strength", 0.3);
  g_assert_null (state_aimed (state));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pair/either-order", test_a_pair_is_made_in_either_order);
  g_test_add_func ("/pair/second", test_a_second_pair_takes_a_new_colour);
  g_test_add_func ("/pair/new-partner", test_a_click_in_a_style_replaces_the_partner);
  g_test_add_func ("/pair/stroke", test_a_stroke_extends_the_pair_that_it_starts_in);
  g_test_add_func ("/pair/erase", test_erasing_takes_the_partner_only_with_the_last_of_the_content);
  g_test_add_func ("/pair/trim", test_a_pair_begun_in_the_style_can_be_trimmed);
  g_test_add_func ("/pair/limit", test_there_are_as_many_pairs_as_colours);
  g_test_add_func ("/pair/under-a-crop", test_pairs_stay_in_place_under_a_crop);
  g_test_add_func ("/pair/on-a-crop", test_a_mark_on_a_cropped_style_lies_over_the_whole);
  g_test_add_func ("/pair/a-style-goes", test_the_content_waits_for_partners_when_a_style_goes);
  g_test_add_func ("/exclude/apart-from-pairs", test_exclusions_and_pairs_are_cleared_apart);
  g_test_add_func ("/exclude/the-newer-wins", test_the_newer_of_a_pair_and_an_exclusion_wins);
  g_test_add_func ("/protect/toggle-erase-invert", test_protection_is_toggled_erased_and_inverted);
  g_test_add_func ("/lock/click", test_a_click_locks_and_another_unlocks);
  g_test_add_func ("/lock/reroll-one", test_rerolling_one_thing_keeps_all_the_rest);
  g_test_add_func ("/aim/foreseen", test_an_aimed_click_gives_the_very_variation_that_was_foreseen);
  g_test_add_func ("/lock/survives", test_a_lock_survives_a_pair_a_crop_and_a_style);
  g_test_add_func ("/lock/gives-way", test_a_mark_on_a_locked_thing_unlocks_it);
  g_test_add_func ("/selection/each-tool", test_each_tool_marks_a_selection);
  g_test_add_func ("/selection/not-the-edge", test_a_selection_that_marks_is_not_the_edge_of_the_painting);
  g_test_add_func ("/selection/other-content", test_a_content_of_another_size_brings_its_own_selection);
  g_test_add_func ("/differences/reset", test_reset_keeps_the_seed_the_styles_and_the_marks);
  g_test_add_func ("/differences/all-but-the-seed", test_differences_are_all_but_the_seed);
  g_test_add_func ("/loss/cancel", test_cancel_loses_a_lock_until_it_is_added);
  g_test_add_func ("/loss/ok", test_ok_loses_work_that_is_newer_than_the_stars);
  g_test_add_func ("/loss/no-change", test_a_mark_that_changes_nothing_is_not_work);
  g_test_add_func ("/a_look_comes_and_goes_with_its_style", test_a_look_comes_and_goes_with_its_style);
  g_test_add_func ("/a_small_scan_is_told_of_only_for_a_print",
                   test_a_small_scan_is_told_of_only_for_a_print);
  return g_test_run ();
}
