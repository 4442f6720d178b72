/* The dialog's state and what it is made of, with no window and no painting. */
#include <math.h>

#include "image/lock.h"
#include "model/mix.h"
#include "states.h"

#define WHOLE ((Bounds){ 0, 0, WIDTH, HEIGHT })

/* Adds an upright stroke to the lock, or takes one away. */
static void
brush (DialogState *state, double x, gboolean erases)
{
  g_autofree Mask *stroke = mask_new (state_content (state), NULL);
  mask_stroke (stroke, WHOLE, (Point){ x, 0 }, (Point){ x, HEIGHT }, 40);
  state_mark (state, &(Mark){ ON_CONTENT, stroke, erases, .start = { x / WIDTH, 0 } });
}

static void
assert_mix (const DialogState *state, const char *titles, const char *weights)
{
  g_autofree char *shown = mix_titles (state_current (state));
  g_assert_cmpstr (shown, ==, titles);
  g_assert_cmpstr (state_current (state)->params.style_weights, ==, weights);
}

static void
assert_shows (const DialogState *state, int x, int seed, const char *first_style)
{
  Link link = link_at (state_current (state), x, HEIGHT / 2);
  g_assert_cmpint (link.params->seed, ==, seed);
  g_assert_cmpstr (((Source *) link.styles->pdata[0])->name, ==, first_style);
}

/* ---- History ---- */

static void
test_nothing_is_made_without_a_style (void)
{
  g_autoptr (DialogState) state = new_state (NULL);
  state_reroll (state);
  state_add_relatives (state);
  state_toggle_star (state);
  state_invert_marks (state);
  set (state, "seed", 7);
  g_assert_null (next_lock (state));
  g_assert_cmpuint (state_upcoming (state)->len, ==, 0);
  choose (state, "a", FALSE);
  assert_strip (state, "[7]");
}

static void
test_reroll_gives_only_unseen_seeds (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  state_reroll (state);
  state_discard (state);
  state_go_to (state, 2); /* the second that is up next */
  assert_strip (state, "1 [4]");
  state_step_back (state);
  state_reroll (state);
  state_step_on (state);
  assert_strip (state, "1 4 3 [5]");

  set (state, "seed", G_MAXINT32);
  choose (state, "b", FALSE);
  state_reroll (state);
  assert_strip (state, "1 4 3 2147483647 2147483647 [1]");
}

static void
test_a_setting_replaces_only_what_is_not_kept (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  guint id = history_current (state_history (state))->id;
  set (state, "seed", 2);
  set (state, "strength", 5); /* out of range */
  assert_strip (state, "[2]");
  g_assert_cmpuint (history_current (state_history (state))->id, ==, id);

  state_toggle_star (state);
  set (state, "seed", 3);
  assert_strip (state, "2* [3]");
  g_autoptr (GPtrArray) chosen = history_chosen (state_history (state));
  state_begin_adding (state);
  state_end_adding (state, NULL);
  assert_strip (state, "2* [3]");
  state_begin_adding (state);
  state_end_adding (state, chosen);
  state_step_back (state);
  set (state, "seed", 4);
  brush (state, 100, FALSE);
  set (state, "seed", 5);
  assert_strip (state, "2+ 3 4 [5]");
}

static void
test_relatives_are_new_and_near (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  state_add_relatives (state);
  assert_strip (state, "1 [1] 1 1");
  g_assert_cmpfloat (get (state, "vary"), ==, 0.45);
  state_add_relatives (state);
  g_assert_cmpfloat (get (state, "vary"), ==, 0.53);
  g_assert_cmpfloat (get (state, "vary-seed"), ==, 2);
  state_reroll (state);
  g_assert_cmpfloat (get (state, "vary"), ==, 0);
}

/* ---- Settings and styles ---- */

static void
test_defaults_follow_the_method_and_choices_stay (void)
{
  MotleyParams wct = motley_params_default ();
  wct.method = MOTLEY_METHOD_WCT;
  g_autoptr (DialogState) state = new_state ("a");
  double first = get (state, "diversity"),
         expected = motley_params_get (&wct, motley_param_find ("diversity"));
  g_assert_cmpfloat (first, !=, expected);
  set (state, "diversity", first); /* as a recipe has it */
  set (state, "strength", 0.11);
  set (state, "method", MOTLEY_METHOD_WCT);
  g_assert_cmpfloat (get (state, "diversity"), ==, expected);
  g_assert_cmpfloat (get (state, "strength"), ==, 0.11);

  g_assert_cmpuint (state_upcoming (state)->len, >, 0);
  set (state, "method", MOTLEY_METHOD_CNNMRF);
  g_assert_cmpuint (state_upcoming (state)->len, ==, 0);
}

static void
test_a_mix_keeps_its_proportions (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  choose (state, "bCD", TRUE);
  assert_mix (state, "a + folder", "50,50");
  g_assert_false (state_can_crop (state));
  state_set_percent (state, 0, 75);
  choose (state, "e", TRUE);
  assert_mix (state, "a + folder + e", "50,17,33");
  state_remove_ingredient (state, 1);
  g_assert_cmpuint (state_current (state)->styles->len, ==, 2);
  g_assert_cmpfloat_with_epsilon (mix_percent (state_current (state), 0), 60, 0.5);
  state_remove_ingredient (state, 0);
  assert_mix (state, "e", NULL);

  g_autofree char *many = g_strnfill (MOTLEY_MOST_STYLES, 'x');
  g_autoptr (GPtrArray) styles = new_styles (many);
  g_autoptr (GError) error = NULL;
  g_assert_false (state_choose_styles (state, styles, TRUE, &error));
  g_assert_nonnull (error);
  assert_mix (state, "e", NULL);
}

static void
test_a_crop_is_of_the_touched_picture (void)
{
  g_autoptr (DialogState) state = new_state ("ab");
  state_set_percent (state, 0, 30);
  state_touch_picture (state, 0);
  state_toggle_crop (state);
  Source *part = state_current (state)->styles->pdata[0];
  g_assert_cmpmem (&part->crop, sizeof part->crop, (&(MotleyRect){ 20, 16, 60, 48 }), sizeof part->crop);
  MotleyRect fitted = mix_fit_crop ((MotleyRect){ 90, -5, 30, 500 }, part->whole);
  g_assert_cmpmem (&fitted, sizeof fitted, (&(MotleyRect){ 70, 0, 30, 80 }), sizeof fitted);
  assert_mix (state, "a + b", "30,70");

  state_crop (state, &(MotleyRect){ 90, 0, 30, 10 });
  g_assert_true (state_status (state)->notice_is_error);
  g_assert_true (state_current (state)->styles->pdata[0] == part);
  state_toggle_crop (state);
  g_assert_false (state_is_cropped (state));
}

static void
test_an_old_recipe_weighs_the_search_once_its_mix_changes (void)
{
  g_autoptr (GPtrArray) styles = new_styles ("ab");
  MotleyParams params = motley_params_default ();
  params.weigh_search = 0;
  params.match_subjects = 0;
  g_autoptr (Variation) old = variation_new (&params, styles, NULL, NULL);
  for (int change = 0; change < 4; change++)
    {
      g_autoptr (DialogState) state = new_state (NULL);
      state_apply_recipe (state, old, NULL);
      state_reroll (state);
      set (state, "strength", 0.3);
      g_assert_cmpfloat (get (state, "weigh-search"), ==, 0);
      if (change == 0)
        state_set_percent (state, 0, 10);
      else if (change == 1)
        state_toggle_crop (state);
      else
        choose (state, "c", change == 2);
      g_assert_cmpfloat (get (state, "weigh-search"), ==, 1);
      g_assert_cmpfloat (get (state, "match-subjects"), ==, 0);
    }
}

/* ---- Locks ---- */

static void
test_a_locked_part_keeps_its_styles (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  brush (state, 100, FALSE);
  brush (state, 200, FALSE);
  choose (state, "b", FALSE);
  state_reroll (state);
  assert_shows (state, 100, 1, "a");
  assert_shows (state, 300, 2, "b");

  /* A smaller lock needs no further link, and must still know the first styles. */
  brush (state, 200, TRUE);
  state_reroll (state);
  g_assert_null (state_current (state)->lock->held_lock);
  assert_shows (state, 100, 1, "a");
  assert_shows (state, 200, 3, "b");

  brush (state, 300, FALSE);
  g_autoptr (GPtrArray) styles = new_styles ("c");
  MotleyParams params = motley_params_default ();
  g_autoptr (Variation) preset = variation_new (&params, styles, NULL, NULL);
  state_apply_recipe (state, preset, NULL);
  assert_shows (state, 100, 1, "a");
  assert_shows (state, 300, 3, "b");
  assert_shows (state, 200, 1, "c");

  state_clear_marks (state);
  state_reroll (state);
  g_assert_null (state_current (state)->lock);
}

static void
test_a_lock_past_the_limit_is_refused (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  for (int i = 0; i < MOTLEY_MOST_LOCKS; i++)
    {
      brush (state, 5 * i, FALSE);
      state_reroll (state);
    }
  g_assert_null (state_status (state)->notice);
  brush (state, WIDTH, FALSE);
  g_assert_nonnull (state_status (state)->notice);
  g_assert_true (next_lock (state) == state_current (state)->lock);
}

static int
count_locked (const Mask *mask)
{
  int count = 0;
  for (int i = 0; i < mask->width * mask->height; i++)
    count += mask->cells[i] == 255;
  return count;
}

static void
test_a_stroke_has_the_area_of_a_line_with_round_ends (void)
{
  g_autoptr (Source) content = new_source ("content", WIDTH, HEIGHT, 1);
  g_autofree Mask *mask = mask_new (content, NULL);
  Bounds bounds = { -30, 10, 2 * mask->width, 2 * mask->height };
  mask_stroke (mask, bounds, (Point){ 400, 100 }, (Point){ 100, 400 }, 80);
  int locked = count_locked (mask);
  g_assert_cmpfloat_with_epsilon (4 * locked / (80 * hypot (300, 300) + G_PI * 40 * 40), 1, 0.02);
  g_assert_cmpint (mask->cells[(100 - 10) / 2 * mask->width + (400 + 30) / 2], ==, 255);
  mask_invert (mask);
  g_assert_cmpint (count_locked (mask), ==, mask->width * mask->height - locked);
  mask_invert (mask);
  g_autofree Mask *back = mask_new (content, NULL);
  mask_stroke (back, bounds, (Point){ 100, 400 }, (Point){ 400, 100 }, 81);
  mask_combine (mask, back, TRUE);
  g_assert_cmpint (count_locked (mask), ==, 0);

  /* A click between four cells that are each larger than the brush. */
  mask_stroke (mask, (Bounds){ 0, 0, 100 * mask->width, 100 * mask->height }, (Point){ 500, 500 },
               (Point){ 500, 500 }, 10);
  g_assert_cmpint (count_locked (mask), ==, 4);
}

/* ---- The camera ---- */

static void
test_zooming_keeps_the_point_under_the_pointer (void)
{
  Camera camera = { 4000, 3000, 800, 600, .screen_scale = 2 };
  g_assert_cmpfloat (camera_get_zoom (camera), ==, 0.4);
  for (int step = 0; step < 20; step++)
    {
      camera = camera_step_zoom (camera, 1, 200, 450);
      Bounds point = camera_place (camera, (MotleyRect){ 1000, 2250, 1, 1 }, 0, 0);
      g_assert_cmpfloat (hypot (point.x - 200, point.y - 450), <, 2 * point.width + 1);
    }
  g_assert_cmpfloat (camera.zoom, ==, 16);
  for (int step = 0; step < 20; step++)
    camera = camera_step_zoom (camera, -1, 0, 0);
  g_assert_cmpfloat (camera.zoom, ==, 0);
}

static void
test_panning_stops_at_the_edge (void)
{
  Camera whole = { 36000, 800, 1000, 600, .screen_scale = 1 };
  Part all = camera_visible_part (whole),
       end = camera_visible_part (camera_pan (camera_zoom (whole, 1, 0, 0), -1e6, 1e6));
  g_assert_cmpmem (&all, sizeof all, (&(Part){ { 0, 0, 36000, 800 }, MOST_SHRINK }), sizeof all);
  g_assert_cmpmem (&end, sizeof end, (&(Part){ { 35000, 0, 1000, 600 }, 1 }), sizeof end);
  g_assert_false (part_covers (&all, &end) || part_covers (&end, &all));
  all.shrink = 1;
  g_assert_true (part_covers (&all, &end));
}

static void
test_a_seamless_picture_shows_its_joints (void)
{
  MotleyRect whole = { 0, 0, 3001, 1000 };
  Camera camera = { whole.width, whole.height, 801, 600, .screen_scale = 1, .wraps = WRAPS_ACROSS };
  Bounds own = camera_bounds (camera), next = camera_place (camera, whole, 1, 0);
  g_assert_cmpfloat_with_epsilon (own.width, 400.5, 1);
  g_assert_cmpfloat_with_epsilon (own.x + own.width, next.x, 1e-9);
  g_assert_cmpfloat (next.x, ==, round (next.x));
  camera = (Camera){ whole.width, whole.height, 801, 600, 1, .zoom = 1, 1500.5, 500, WRAPS_ACROSS };
  g_assert_cmpint (camera_visible_part (camera).region.width, ==, 801);
  Part joint = camera_visible_part (camera_pan (camera, 1500, 0));
  g_assert_cmpmem (&joint, sizeof joint, (&(Part){ { 0, 200, 3001, 600 }, 1 }), sizeof joint);
}

static void
test_the_camera_follows_the_scale (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  state_set_camera (state, camera_zoom (state_camera (state), 1, 0, 0));
  Camera before = state_camera (state);
  state_set_setting (state, motley_param_find ("scale"), 3);
  g_assert_cmpint (state_camera (state).content_width, ==, (gint64) 3 * before.content_width);
  g_assert_cmpfloat (state_camera (state).centre_y, ==, 3 * before.centre_y);
  g_assert_cmpfloat (state_camera (state).zoom, ==, 1);
}

/* ---- Any order of actions ---- */

static int changes;

static void
count_change (G_GNUC_UNUSED GObject *watcher)
{
  changes++;
}

static void
test_watchers_are_called_while_they_live_and_the_state_is_open (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  g_autoptr (GObject) watcher = g_object_new (G_TYPE_OBJECT, NULL);
  GObject *brief = g_object_new (G_TYPE_OBJECT, NULL);
  changes = 0;
  state_watch (state, G_CALLBACK (count_change), watcher);
  state_watch (state, G_CALLBACK (count_change), brief);
  g_object_unref (brief);
  state_reroll (state);
  g_assert_cmpint (changes, ==, 3);
  state_close (state);
  state_reroll (state);
  g_assert_cmpint (changes, ==, 3);
}

/* Makes a new variation from the current one. */
static void
change_anything (DialogState *state)
{
  static const char *const settings[] = { "method", "seed", "vary", "strength" };
  guint count = mix_count (state_current (state)->styles);
  int action = ANY (7);
  if (action == 0)
    set (state, settings[ANY (G_N_ELEMENTS (settings))], ANY (2));
  else if (action == 1)
    choose (state, ANY (2) ? "a" : "bC", count < 4 && ANY (2));
  else if (action == 2 && count > 1)
    state_remove_ingredient (state, ANY (count));
  else if (action == 3 && count > 1)
    state_set_percent (state, ANY (count), 1 + ANY (99));
  else if (action == 4 && state_can_crop (state))
    state_toggle_crop (state);
  else
    (action == 5 ? state_add_relatives : state_reroll) (state);
}

static void
assert_locked_part_stays (const Variation *before, const MotleyLock *lock, const Variation *after)
{
  for (int x = 0; lock != NULL && x < WIDTH; x += 10)
    if (lock->mask[x * lock->width / WIDTH] != 0)
      {
        Link old = link_at (before, x, 0), now = link_at (after, x, 0);
        g_autofree char *old_options = motley_params_to_options (old.params),
                        *options = motley_params_to_options (now.params);
        g_assert_cmpstr (old_options, ==, options);
        g_assert_true (styles_equal (old.styles, now.styles));
      }
}

static void
assert_weights_fit_the_styles (const Variation *variation)
{
  for (int x = 0; x < WIDTH; x += 10)
    {
      Link link = link_at (variation, x, 0);
      const char *text = link.params->style_weights;
      g_autoptr (GArray) weights = text != NULL ? motley_parse_style_weights (text, NULL) : NULL;
      g_assert_true (motley_params_check (link.params, NULL));
      g_assert_true (text == NULL || weights->len == mix_count (link.styles));
    }
}

static void
test_random_actions_lose_nothing (void)
{
  static void (*const actions[]) (DialogState *) = { state_toggle_star, state_step_back, state_discard,
                                                     state_invert_marks, state_clear_marks };
  g_autoptr (DialogState) state = new_state ("a");
  const History *history = state_history (state);
  state_watch (state, G_CALLBACK (count_change), state);
  int locked_changes = 0;
  for (int step = 0; step < 600; step++)
    {
      g_autoptr (Variation) before = variation_ref (state_current (state));
      g_autoptr (MotleyLock) lock = next_lock (state) != NULL ? motley_lock_ref (next_lock (state)) : NULL;
      guint starred = history_count_starred (history), place = history_place (history);
      gboolean is_kept = history_current (history)->starred || place + 1 < history_length (history);
      int action = ANY (10);
      changes = 0;
      if (action < 2)
        brush (state, ANY (WIDTH), ANY (3) == 0);
      else if (action < 4)
        actions[ANY (G_N_ELEMENTS (actions))](state);
      else if (action < 5)
        state_go_to (state, ANY (history_length (history) + 6));
      else
        {
          change_anything (state);
          assert_locked_part_stays (before, lock, state_current (state));
          locked_changes += lock != NULL;
          g_assert_cmpuint (history_count_starred (history), ==, starred);
          g_assert_true (!is_kept || history_entry (history, place)->variation == before);
        }
      g_assert_cmpint (changes, ==, 1);
      g_assert_cmpuint (history_place (history), <, history_length (history));
      assert_weights_fit_the_styles (state_current (state));
      const Variation *next = state_upcoming (state)->pdata[0];
      g_assert_true (next->lock == next_lock (state)
                     && next->params.seed != state_current (state)->params.seed);
    }
  g_assert_cmpint (locked_changes, >, 50);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/history/nothing-is-made-without-a-style", test_nothing_is_made_without_a_style);
  g_test_add_func ("/history/reroll-gives-only-unseen-seeds", test_reroll_gives_only_unseen_seeds);
  g_test_add_func ("/history/replaces-only-what-is-not-kept", test_a_setting_replaces_only_what_is_not_kept);
  g_test_add_func ("/history/relatives", test_relatives_are_new_and_near);
  g_test_add_func ("/state/defaults-follow-the-method", test_defaults_follow_the_method_and_choices_stay);
  g_test_add_func ("/state/watchers", test_watchers_are_called_while_they_live_and_the_state_is_open);
  g_test_add_func ("/state/random-actions", test_random_actions_lose_nothing);
  g_test_add_func ("/mix/proportions", test_a_mix_keeps_its_proportions);
  g_test_add_func ("/mix/crop", test_a_crop_is_of_the_touched_picture);
  g_test_add_func ("/mix/weigh-search", test_an_old_recipe_weighs_the_search_once_its_mix_changes);
  g_test_add_func ("/lock/keeps-its-styles", test_a_locked_part_keeps_its_styles);
  g_test_add_func ("/lock/limit", test_a_lock_past_the_limit_is_refused);
  g_test_add_func ("/lock/stroke", test_a_stroke_has_the_area_of_a_line_with_round_ends);
  g_test_add_func ("/camera/zoom", test_zooming_keeps_the_point_under_the_pointer);
  g_test_add_func ("/camera/pan", test_panning_stops_at_the_edge);
  g_test_add_func ("/camera/joints", test_a_seamless_picture_shows_its_joints);
  g_test_add_func ("/camera/scale", test_the_camera_follows_the_scale);
  return g_test_run ();
}
