/* Layers as the frames of a film, and the dialog's state over films and updates. */
#include "model/layer-names.h"
#include "states.h"

#define COLUMNS 4

/* ---- Names ---- */

static void
test_names_give_timing_and_disposal (void)
{
  g_assert_cmpint (layer_name_duration ("Frame 2 (40ms) (combine)"), ==, 40);
  g_assert_cmpint (layer_name_duration ("(2) 100% (250 MS)"), ==, 250);
  g_assert_cmpint (layer_name_duration ("(99999999999999999999999ms)"), ==, G_MAXINT);
  g_assert_cmpint (layer_name_duration ("40ms (ms)"), ==, -1);
  g_assert_cmpint (layer_name_disposal ("a (combine) (!)"), ==, DISPOSAL_COMBINE);
  g_assert_cmpint (layer_name_disposal ("a (40ms)(replace)"), ==, DISPOSAL_REPLACE);
  g_assert_cmpint (layer_name_disposal ("replace"), ==, DISPOSAL_UNSAID);
  g_autofree char *stem = layer_name_stem ("Bild ü (2) (40ms) (combine) (!) copy");
  g_assert_cmpstr (stem, ==, "Bild ü (2) copy");
}

/* Each letter of the pixels is a column: r is red, b is blue, h is half-clear blue, and a space is clear. */
static gboolean
read_letters (const MotleyRect *rect, float *pixels, gpointer letters, G_GNUC_UNUSED GError **error)
{
  for (int i = 0; i < rect->width * rect->height; i++, pixels += 4)
    {
      char letter = ((const char *) letters)[rect->x + i % rect->width];
      float alpha = letter == ' ' ? 0 : letter == 'h' ? 0.5f : 1;
      memcpy (pixels, (float[]){ letter == 'r', 0, letter != 'r', alpha }, sizeof (float[4]));
    }
  return TRUE;
}

/* Each is “name”, or “name:pixels”. Their ids count from 1. */
static GPtrArray *
new_layers (const char *descriptions)
{
  GPtrArray *layers = sources_new ();
  g_auto (GStrv) parts = g_strsplit (descriptions, "|", 0);
  for (char **part = parts; *part != NULL; part++)
    {
      g_auto (GStrv) halves = g_strsplit (*part, ":", 2);
      Source *layer = source_new ();
      *layer =
          (Source){ { .layer = (int) layers->len + 1 }, g_strdup (halves[0]), .width = COLUMNS, .height = 1 };
      layer->picture = motley_picture_new (halves[0], COLUMNS, 1, read_letters,
                                           g_strdup (halves[1] ?: "rrrr"), g_free, NULL);
      g_ptr_array_add (layers, layer);
    }
  return layers;
}

static Flipbook *
new_flipbook (const char *descriptions, gboolean is_indexed)
{
  g_autoptr (GPtrArray) layers = new_layers (descriptions);
  return flipbook_new (layers, is_indexed);
}

/* The frame that a key goes to, or -1 if it is refused. */
static int
place_of (const char *key, const char *frames)
{
  g_autoptr (Flipbook) book = new_flipbook (frames, FALSE);
  g_autoptr (GPtrArray) keys = new_layers (key);
  g_autoptr (GError) error = NULL;
  gboolean is_placed = flipbook_place_keys (book, keys, &error);
  g_assert_true (is_placed == (error == NULL));
  int place = (int) book->frames->len - 1;
  while (place >= 0 && flipbook_frame (book, place)->key == NULL)
    place--;
  return place;
}

static void
test_a_key_is_named_like_its_frame (void)
{
  const char *frames = "Frame (40ms)|Frame 1 (40ms) (combine)|Frame 12 (40ms) (combine)";
  g_assert_cmpint (place_of ("Frame 1 (40ms) (combine) copy", frames), ==, 1);
  g_assert_cmpint (place_of ("Frame 1 (40ms) (combine) #1", frames), ==, 1);
  g_assert_cmpint (place_of ("Frame 12", frames), ==, 2);
  g_assert_cmpint (place_of ("frame 12.PNG", frames), ==, 2);
  g_assert_cmpint (place_of ("Frame painted", frames), ==, 0);
  g_assert_cmpint (place_of ("Frame 13", frames), ==, -1);
  g_assert_cmpint (place_of ("Frame 1 copy|Frame 1 key", frames), ==, -1);
  g_assert_cmpint (place_of ("Layer #2", "Layer|Layer #1"), ==, -1);
  g_assert_cmpint (place_of ("Layer #1 key", "Layer|Layer #1"), ==, 1);
}

/* ---- Whole frames ---- */

/* Reads every so many frames. A mix of red and blue is written m. */
static void
assert_frames (const char *layers, gboolean is_indexed, int step, const char *expected)
{
  g_autoptr (Flipbook) book = new_flipbook (layers, is_indexed);
  Footage footage = flipbook_footage (book);
  gpointer reader = footage.open (footage.data, NULL);
  g_autoptr (GString) seen = g_string_new (NULL);
  MotleyPicture *frame;
  for (int i = step - 1; (frame = footage.read (reader, i, NULL)) != NULL; i += step)
    {
      float pixels[COLUMNS][4];
      g_assert_true (motley_picture_read (frame, &(MotleyRect){ 0, 0, COLUMNS, 1 }, *pixels, NULL));
      for (int x = 0; x < COLUMNS; x++)
        g_string_append_c (seen, pixels[x][3] == 0      ? ' '
                                 : pixels[x][3] == 0.5f ? 'h'
                                 : pixels[x][0] == 0.5f ? 'm'
                                 : pixels[x][0] == 1    ? 'r'
                                                        : 'b');
      g_string_append_c (seen, '|');
      motley_picture_unref (frame);
    }
  footage.close (reader);
  g_assert_cmpstr (seen->str, ==, expected);
}

static void
test_frames_are_whole_however_they_are_read (void)
{
  const char *layers = "1:rrrr|2 (combine):b   |3: h  |4 (replace):  r |5 (combine):h   |6 (combine):   b";
  assert_frames (layers, FALSE, 1, "rrrr|brrr|bmrr|  r |h r |h rb|");
  assert_frames (layers, FALSE, 2, "brrr|  r |h rb|");
  assert_frames (layers, FALSE, 3, "bmrr|h rb|");
  assert_frames (layers, FALSE, 5, "h r |");
}

static void
test_a_sprite_leaves_no_trail_unless_it_is_a_gif (void)
{
  assert_frames ("1:r   |2: r  ", FALSE, 1, "r   | r  |");
  assert_frames ("1:r   |2: r  ", TRUE, 1, "r   |rr  |");
}

/* ---- The state ---- */

static void
test_a_style_layer_is_no_frame_unless_it_has_timing (void)
{
  g_autoptr (GPtrArray) layers = new_layers ("a (40ms)|b (0ms)|style"), styles = sources_new ();
  g_autoptr (Flipbook) book = flipbook_new (layers, FALSE);
  g_autoptr (DialogState) state = new_state ("a");
  state_set_subject (state, &(Subject){ layers->pdata[0], .flipbook = book });
  state_set_playhead (state, (Playhead){ 2, TRUE });
  g_assert_cmpint (flipbook_duration (book, 0), ==, 40);
  g_assert_cmpint (flipbook_duration (book, 1), ==, 100);

  Flipbook *whole = state_flipbook (state);
  g_ptr_array_add (styles, source_ref (layers->pdata[1]));
  state_choose_styles (state, styles, FALSE, NULL);
  g_assert_true (state_flipbook (state) == whole);
  g_ptr_array_add (styles, source_ref (layers->pdata[2]));
  state_choose_styles (state, styles, FALSE, NULL);
  g_assert_cmpuint (state_flipbook (state)->frames->len, ==, 2);
  g_assert_cmpint (state_playhead (state).frame, ==, 1);

  take (state, TOOL_PROTECT);
  g_assert_true (state_playhead (state).frame == 0 && !state_playhead (state).plays);
  state_undo (state);
  g_assert_cmpuint (state_flipbook (state)->frames->len, ==, 3);
  state_undo (state);
  state_undo (state);
  g_assert_null (state_flipbook (state));
}

static void
test_only_the_subject_makes_a_film (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  MotleyParams params = state_current (state)->params;
  params.steady = TRUE;
  g_autoptr (Variation) preset = variation_with_params (state_current (state), &params);
  state_apply_recipe (state, preset, NULL);
  g_assert_false (state_current (state)->params.steady);

  g_autoptr (Flipbook) book = new_flipbook ("a|b", FALSE);
  g_autoptr (Variation) still = subject_variation (state_subject (state), preset),
                        film = subject_variation (&(Subject){ .flipbook = book }, state_current (state));
  g_assert_true (film->params.steady && !still->params.steady);
}

static void
test_an_update_is_one_step_and_keeps_to_its_own_selection (void)
{
  g_autoptr (DialogState) state = new_state ("a");
  Source *content = state_content (state);
  content->identity = motley_identity_new_for_layer ("content", 1);
  g_autoptr (MotleyRecipe) recipe = motley_recipe_new (&state_current (state)->params, NULL);
  recipe->content = source_identify_content (content, 1, NULL);
  recipe->guides.selection = new_selection (1);
  g_autoptr (Source) result = new_source ("result", WIDTH, HEIGHT, 1), cut = new_source ("cut", 9, 9, 1);
  g_assert_null (earlier_new (cut, recipe, content, NULL));
  g_autoptr (Earlier) earlier = earlier_new (result, recipe, content, NULL);

  state_offer_update (state, &(Subject){ content, .earlier = earlier });
  state_tell (state, "It has changed.", FALSE);
  state_update (state);
  g_assert_false (state_offers_update (state));
  g_assert_null (state_status (state)->notice);
  state_reroll (state);
  g_assert_nonnull (subject_selection (state_subject (state), state_current (state)));

  state_undo (state);
  g_assert_true (state_subject (state)->earlier == earlier);
  state_undo (state);
  g_assert_null (subject_selection (state_subject (state), state_current (state)));
  g_assert_true (state_offers_update (state));
  state_dismiss (state);
  g_assert_false (state_offers_update (state));
  state_redo (state);
  g_assert_true (state_subject (state)->earlier == earlier);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/names/timing-and-disposal", test_names_give_timing_and_disposal);
  g_test_add_func ("/names/keys", test_a_key_is_named_like_its_frame);
  g_test_add_func ("/frames/whole", test_frames_are_whole_however_they_are_read);
  g_test_add_func ("/frames/sprite", test_a_sprite_leaves_no_trail_unless_it_is_a_gif);
  g_test_add_func ("/state/style-layer", test_a_style_layer_is_no_frame_unless_it_has_timing);
  g_test_add_func ("/state/steady", test_only_the_subject_makes_a_film);
  g_test_add_func ("/state/update", test_an_update_is_one_step_and_keeps_to_its_own_selection);
  return g_test_run ();
}
