/* The dialog's work off the main thread, with a made-up host and no window. */
#include <babl/babl.h>
#include <glib/gstdio.h>

#include "request/presets.h"
#include "states.h"
#include "tasks/host-tasks.h"
#include "tasks/playback.h"
#include "tasks/previews.h"

#define WAIT_UNTIL(condition)                                                                                \
  while (!(condition))                                                                                       \
  g_main_context_iteration (NULL, TRUE)

#define WAIT_FOR_PICTURE(shown, condition)                                                                   \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    WAIT_UNTIL ((condition) || (shown)->failure != NULL);                                                    \
    g_assert_no_error ((shown)->failure);                                                                    \
  }                                                                                                          \
  G_STMT_END

/* With large strokes, which are quick to paint. */
static DialogState *
new_quick_state (Source *content)
{
  MotleyParams params = motley_params_default ();
  params.model = SOURCE_ROOT "/weights/motley.safetensors";
  params.stroke_size = 4;
  return state_new (content, &params);
}

static guint32
pixel_at (cairo_surface_t *surface, int x, int y)
{
  g_assert_cmpint (cairo_surface_status (surface), ==, CAIRO_STATUS_SUCCESS);
  return (
      (guint32 *) cairo_image_surface_get_data (surface))[y * cairo_image_surface_get_width (surface) + x];
}

static void
assert_near (guint32 pixel, guint32 expected)
{
  for (int shift = 0; shift < 32; shift += 8)
    g_assert_cmpfloat_with_epsilon ((int) (pixel >> shift & 255), (int) (expected >> shift & 255), 1.5);
}

/* ---- Pictures ---- */

static void
test_pixels_are_clipped_and_premultiplied (void)
{
  static const float pixels[] = { 1, 0.5f, 0, 1, 1.3f, -0.2f, 0.5f, 0.4f };
  g_autoptr (cairo_surface_t) colour = surface_from_pixels (pixels, 2, 1, FALSE);
  g_autoptr (cairo_surface_t) grey = surface_from_pixels (pixels, 2, 1, TRUE);
  assert_near (pixel_at (colour, 0, 0), 0xffff8000);
  assert_near (pixel_at (colour, 1, 0), 0x66660033);
  assert_near (pixel_at (grey, 0, 0), 0xffa5a5a5);
}

/* As the heat map of 64 styles is. */
static void
test_pixels_too_long_for_cairo_are_shrunk (void)
{
  g_autofree float *pixels = g_new0 (float, (gsize) 4 * 40000 * 4);
  for (int i = 4 * 20000 * 4; i < 4 * 40000 * 4; i++)
    pixels[i] = 1;
  g_autoptr (cairo_surface_t) tall = surface_from_pixels (pixels, 4, 40000, FALSE);
  int height = cairo_image_surface_get_height (tall);
  g_assert_cmphex (pixel_at (tall, 1, height / 2 - 2), ==, 0);
  g_assert_cmphex (pixel_at (tall, 1, height / 2 + 2), ==, 0xffffffff);
}

static void
test_no_paint_shows_outside_the_selection_of_a_faint_layer (void)
{
  g_autoptr (Source) content = new_source ("content", 2000, 1000, 0.4f);
  content->thumbnail = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, 20, 10);
  gdk_pixbuf_fill (content->thumbnail, 0xff000066);
  g_autoptr (MotleyStencil) right = motley_stencil_new ((guint8[]){ 0, 0, 255, 255 }, 4, 1, NULL, 0, NULL);
  MotleyParams params = motley_params_default ();
  g_autoptr (Variation) variation =
      variation_new (&params, NULL, &(MotleyGuides){ .selection = right }, NULL);
  float blue[4 * 8];
  for (int i = 0; i < 4 * 8; i++)
    blue[i] = i % 4 == 3 ? 0.4f : i % 4 == 2;
  Renderer *renderer = renderer_new (&(Subject){ .content = content }, 1);
  g_autoptr (cairo_surface_t) preview = renderer_draft (renderer, variation, blue, 8, 1);
  assert_near (pixel_at (preview, 1, 0), 0x66660000);
  assert_near (pixel_at (preview, 6, 0), 0x66000066);
  renderer_free (renderer);
}

static void
test_a_long_content_is_shown (gconstpointer is_tall)
{
  int width = is_tall ? 3 : 36000, height = is_tall ? 36000 : 3;
  g_autoptr (Source) content = new_source ("content", width, height, 1);
  g_autoptr (DialogState) state = new_quick_state (content);
  g_autoptr (Previews) previews = previews_new (state, 1);
  const Shown *shown = previews_shown (previews);
  state_set_setting (state, motley_param_find ("strength"), 0);
  choose (state, "a", FALSE);
  state_set_camera (state, camera_pan ((Camera){ width, height, 500, 500, 1, .zoom = 1 }, -1e6, -1e6));
  WAIT_FOR_PICTURE (shown, shown->current.detail != NULL);
  g_assert_cmphex (pixel_at (shown->current.preview, 0, 0) >> 24, ==, 255);
  g_assert_cmphex (pixel_at (previews_thumbnail (previews, 0), 0, 0) >> 24, ==, 255);
  float last[4];
  guint32 expected;
  g_assert_true (
      motley_picture_read (content->picture, &(MotleyRect){ width - 1, height - 1, 1, 1 }, last, NULL));
  pixels_to_cairo (last, 1, FALSE, (guint8 *) &expected);
  for (int side = 0; side < 2; side++)
    assert_near (pixel_at (shown->current.detail->pdata[side], MIN (width, 500) - 1, MIN (height, 500) - 1),
                 expected);
}

static void
test_the_overlay_is_always_of_the_present_styles (void)
{
  g_autoptr (Source) content = new_source ("content", 64, 64, 1);
  g_autoptr (DialogState) state = new_quick_state (content);
  g_autoptr (Previews) previews = previews_new (state, 1);
  const Shown *shown = previews_shown (previews);
  state_set_tools (state, (Tools){ .overlay = OVERLAY_USAGE });
  choose (state, "a", FALSE);
  WAIT_FOR_PICTURE (shown, shown->overlay != NULL);

  state_invert_marks (state);
  choose (state, "bc", FALSE);
  g_assert_null (shown->overlay);
  WAIT_FOR_PICTURE (shown, shown->overlay != NULL);
  g_assert_cmpuint (shown->overlay->len, ==, 2);
  state_set_tools (state, (Tools){ .overlay = OVERLAY_HEAT_MAP });
  g_assert_null (shown->overlay);
}

/* The numbers of the things that the stencils have, from `first` up to `end`. */
static void
find_numbers (const GPtrArray *stencils, guint first, guint end, gboolean found[G_MAXUINT8 + 1])
{
  for (guint i = first; i < end; i++)
    {
      const MotleyStencil *stencil = stencils->pdata[i];
      for (int cell = 0; cell < stencil->width * stencil->height; cell++)
        found[stencil->cells[cell]] = TRUE;
    }
}

static void
assert_the_content_is_paired (const GPtrArray *pairing)
{
  gboolean in_content[G_MAXUINT8 + 1] = { FALSE }, in_styles[G_MAXUINT8 + 1] = { FALSE };
  find_numbers (pairing, 0, 1, in_content);
  find_numbers (pairing, 1, pairing->len, in_styles);
  int pairs = 0;
  for (int number = 1; number <= G_MAXUINT8; number++)
    {
      g_assert_cmpint (in_content[number], ==, in_styles[number]);
      pairs += in_content[number];
    }
  g_assert_cmpint (pairs, >, 0);
}

static void
test_things_and_pairing_are_always_of_the_present_styles (void)
{
  g_autoptr (Source) content = new_source ("content", 64, 64, 1);
  g_autoptr (DialogState) state = new_quick_state (content);
  g_autoptr (Previews) previews = previews_new (state, 1);
  const Shown *shown = previews_shown (previews);
  choose (state, "a", FALSE);
  take (state, TOOL_PAIR);
  WAIT_FOR_PICTURE (shown, shown->things != NULL);
  g_assert_cmpuint (shown->things->len, ==, 2);
  g_assert_null (shown->pairing);

  /* A mark does not move the things under the pointer. */
  g_autoptr (GPtrArray) things = g_ptr_array_ref (shown->things);
  click (state, ON_CONTENT, 0);
  click (state, 0, 3);
  state_set_tools (state, (Tools){ TOOL_PAIR, .shows_pairing = TRUE });
  WAIT_FOR_PICTURE (shown, shown->pairing != NULL);
  g_assert_true (shown->things == things);
  assert_the_content_is_paired (shown->pairing);

  choose (state, "b", TRUE);
  g_assert_null (shown->things);
  g_assert_null (shown->pairing);
  WAIT_FOR_PICTURE (shown, shown->pairing != NULL);
  g_assert_cmpuint (shown->things->len, ==, 3);
  g_assert_cmpuint (shown->pairing->len, ==, 3);
  assert_the_content_is_paired (shown->pairing);
  take (state, TOOL_NONE);
  g_assert_null (shown->pairing);
}

static GBytes *
new_bytes (cairo_surface_t *surface)
{
  return g_bytes_new (cairo_image_surface_get_data (surface), (gsize) cairo_image_surface_get_stride (surface)
                                                                  * cairo_image_surface_get_height (surface));
}

static gboolean
shows (const Side *side, GBytes *expected)
{
  g_autoptr (GBytes) bytes = new_bytes (side->preview);
  return g_bytes_equal (bytes, expected);
}

static void
test_the_pinned_side_keeps_its_variation (void)
{
  g_autoptr (Source) content = new_source ("content", 64, 64, 1);
  g_autoptr (DialogState) state = new_quick_state (content);
  g_autoptr (Previews) previews = previews_new (state, 1);
  const Shown *shown = previews_shown (previews);
  set (state, "match-subjects", 0); /* to be quick */
  choose (state, "a", FALSE);
  WAIT_FOR_PICTURE (shown, shown->current.is_painted);
  g_autoptr (GBytes) first = new_bytes (shown->current.preview);
  g_assert_null (shown->pinned.preview);

  choose (state, "b", FALSE);
  state_toggle_pin (state);
  state_set_camera (state, (Camera){ 64, 64, 64, 64, 1, .zoom = 2 });
  WAIT_FOR_PICTURE (shown, shown->current.detail != NULL && shown->pinned.detail != NULL);
  g_assert_true (shows (&shown->pinned, first));
  g_assert_false (shows (&shown->current, first));
  g_assert_cmpmem (&shown->pinned.detail_part, sizeof (Part), &shown->current.detail_part, sizeof (Part));
  state_toggle_pin (state);
  g_assert_null (shown->pinned.preview);
  g_assert_null (shown->pinned.detail);
}

static void
test_no_picture_outlasts_its_content (void)
{
  g_autoptr (Source) layer = new_source ("layer", 64, 64, 1), visible = new_source ("visible", 96, 48, 1);
  g_autoptr (DialogState) state = new_quick_state (layer);
  g_autoptr (Previews) previews = previews_new (state, 1);
  const Shown *shown = previews_shown (previews);
  choose (state, "a", FALSE);
  state_toggle_pin (state);
  take (state, TOOL_LOCK);
  WAIT_FOR_PICTURE (shown, shown->things != NULL);
  g_autoptr (GBytes) first = new_bytes (shown->current.preview);

  state_set_content (state, visible);
  g_assert_true (shown->current.preview == NULL && shown->pinned.preview == NULL && shown->things == NULL);
  g_assert_null (previews_thumbnail (previews, 0));
  WAIT_FOR_PICTURE (shown, shown->things != NULL);
  g_assert_cmpint (cairo_image_surface_get_width (shown->current.preview), ==, 96);
  g_assert_cmpint (cairo_image_surface_get_width (shown->pinned.preview), ==, 96);
  const MotleyStencil *things = shown->things->pdata[0];
  g_assert_cmpfloat_with_epsilon ((double) things->width / things->height, 2, 0.2);

  state_undo (state);
  WAIT_FOR_PICTURE (shown, shown->current.is_painted);
  g_assert_true (shows (&shown->current, first));
}

/* ---- Films ---- */

static Flipbook *
new_flipbook (Source *frame, int count)
{
  g_autoptr (GPtrArray) layers = g_ptr_array_new ();
  for (int i = 0; i < count; i++)
    g_ptr_array_add (layers, frame);
  return flipbook_new (layers, FALSE);
}

static void
test_a_film_is_painted_again_for_a_new_setting_and_plays_round (void)
{
  g_autoptr (Source) frame = new_source ("Frame (10ms) (replace)", 96, 64, 1);
  g_autoptr (Flipbook) book = new_flipbook (frame, 3);
  g_autoptr (DialogState) state = new_quick_state (frame);
  g_autoptr (Previews) previews = previews_new (state, 1);
  const Shown *shown = previews_shown (previews);
  choose (state, "a", FALSE);
  state_set_subject (state, &(Subject){ frame, .flipbook = book });
  state_set_playhead (state, (Playhead){ .frame = 2 });
  WAIT_FOR_PICTURE (shown, shown->painted_frames == 3);
  g_autoptr (cairo_surface_t) before = cairo_surface_reference (shown->current.preview);
  g_assert_true (before != shown->current.original);

  state_reroll (state);
  g_assert_cmpint (shown->painted_frames, ==, 0);
  g_assert_true (shown->current.preview == before);
  WAIT_FOR_PICTURE (shown, shown->painted_frames == 3);
  g_assert_true (shown->current.preview != before);

  state_toggle_playing (state);
  for (int next = 0; next < 3; next++)
    WAIT_UNTIL (state_playhead (state).frame == next);
  state_set_content (state, frame);
  g_assert_false (state_playhead (state).plays);
  g_assert_null (shown->current.original);
}

static void
ignore_end (G_GNUC_UNUSED gpointer data)
{
}

static void
test_a_long_film_is_kept_small (void)
{
  enum
  {
    COUNT = 5000
  };
  g_autoptr (Source) frame = new_source ("Frame (replace)", 320, 180, 1);
  g_autoptr (Flipbook) book = new_flipbook (frame, COUNT);
  MotleyParams params = motley_params_default ();
  g_autoptr (Variation) variation = variation_new (&params, NULL, NULL, NULL);
  Playback *playback = playback_new (book, ignore_end, NULL);
  playback_set_variation (playback, variation, TRUE);
  g_autoptr (cairo_surface_t) copy = NULL;
  while ((copy = playback_original (playback, 0)) == NULL)
    g_usleep (1000);
  Bounds size = surface_bounds (copy);
  g_assert_cmpfloat (2 * COUNT * 4 * size.width * size.height, <=, MOST_PLAYBACK_BYTES);
  g_assert_cmpfloat_with_epsilon (size.width / size.height, 320.0 / 180, 0.05);
  playback_free (playback);
}

/* ---- The host ---- */

static GThread *main_thread;

/* A path's letters are its styles, and an empty path cannot be opened. */
static GPtrArray *
open_styles (const Origin *origins, G_GNUC_UNUSED guint count, G_GNUC_UNUSED int size,
             G_GNUC_UNUSED gpointer data, GError **error)
{
  g_assert_true (g_thread_self () != main_thread);
  if (origins[0].path[0] != '\0')
    return new_styles (origins[0].path);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, "No such style");
  return NULL;
}

static MotleyRecipe *
write_recipe (const Variation *variation, G_GNUC_UNUSED GError **error)
{
  g_assert_true (g_thread_self () != main_thread);
  return motley_recipe_new (&variation->params, variation->lock);
}

/* It never finishes by itself. */
static gboolean
add_layers (G_GNUC_UNUSED const Subject *subject, G_GNUC_UNUSED const GPtrArray *variations,
            const MotleyMonitor *monitor, G_GNUC_UNUSED gpointer data, GError **error)
{
  g_assert_true (g_thread_self () != main_thread);
  while (!g_cancellable_set_error_if_cancelled (monitor->cancellable, error))
    g_usleep (1000);
  return FALSE;
}

static const Services services = { .open_styles = open_styles,
                                   .write_recipe = write_recipe,
                                   .add_layers = add_layers };
static const char *noted;

static void
note_style (const char *path)
{
  noted = path;
}

static void
test_the_newest_choice_wins (void)
{
  g_autoptr (Source) content = new_source ("content", 64, 64, 1);
  g_autoptr (DialogState) state = new_quick_state (content);
  HostTasks *tasks = host_tasks_new (&services, state, 1, note_style);
  host_tasks_choose_styles (tasks, &(Origin){ .path = "a" }, 1, FALSE);
  host_tasks_choose_styles (tasks, &(Origin){ .path = "b" }, 1, FALSE);
  host_tasks_choose_styles (tasks, &(Origin){ .path = "c" }, 1, TRUE);
  host_tasks_choose_styles (tasks, &(Origin){ .path = "" }, 1, TRUE);
  WAIT_UNTIL (!host_tasks_are_running (tasks));

  const GPtrArray *styles = state_current (state)->styles;
  g_assert_cmpuint (history_length (state_history (state)), ==, 2);
  g_assert_cmpuint (styles->len, ==, 2);
  g_assert_cmpstr (((Source *) styles->pdata[0])->name, ==, "b");
  g_assert_cmpstr (noted, ==, "c");
  g_assert_cmpstr (state_status (state)->notice, ==, "No such style");
  g_assert_cmpint (state_status (state)->opening, ==, 0);
  host_tasks_finish (tasks, NULL);
}

static void
test_finishing_cancels_and_saves_off_the_main_thread (void)
{
  g_autoptr (Source) content = new_source ("content", 64, 64, 1);
  g_autoptr (DialogState) state = new_quick_state (content);
  HostTasks *tasks = host_tasks_new (&services, state, 1, note_style);
  choose (state, "a", FALSE);
  state_invert_marks (state);
  state_reroll (state);
  host_tasks_add_layers (tasks);
  host_tasks_finish (tasks, state_current (state));
  g_assert_false (g_main_context_pending (NULL));

  g_autoptr (MotleyRecipe) last = last_settings_load ();
  g_assert_nonnull (last);
  g_assert_cmpint (last->params.seed, ==, 2);
  g_assert_null (last->lock);
  g_autofree char *path = last_settings_path (), *motley = g_path_get_dirname (path);
  g_assert_true (g_remove (path) == 0 && g_rmdir (motley) == 0);
}

static void
test_only_the_last_settings_move_to_the_default_of_match_subjects (void)
{
  const double initial = motley_params_default ().match_subjects;
  const struct
  {
    const char *text;
    double as_last;
  } cases[] = {
    { "{'format': 1, 'settings': {'seed': 5}}", initial },
    { "{'format': 2, 'settings': {'seed': 5}}", initial },
    { "{'format': 3, 'settings': {'seed': 5, 'match-subjects': 0}}", 0 },
  };
  g_autofree char *path = last_settings_path (), *motley = g_path_get_dirname (path);
  g_assert_cmpint (g_mkdir (motley, 0700), ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_true (g_file_set_contents (path, cases[i].text, -1, NULL));
      g_autoptr (MotleyRecipe) last = last_settings_load ();
      g_autoptr (MotleyRecipe) preset = motley_recipe_load (path, NULL);
      g_assert_cmpint (last->params.seed, ==, 5);
      g_assert_cmpfloat (last->params.match_subjects, ==, cases[i].as_last);
      g_assert_cmpfloat (preset->params.match_subjects, ==, 0);
    }
  g_assert_true (g_remove (path) == 0 && g_rmdir (motley) == 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_assert_true (g_setenv ("XDG_CONFIG_HOME", folder, TRUE) && g_setenv ("XDG_STATE_HOME", folder, TRUE));
  main_thread = g_thread_self ();
  babl_init ();
  g_test_add_func ("/pictures/clipped-and-premultiplied", test_pixels_are_clipped_and_premultiplied);
  g_test_add_func ("/pictures/too-long-for-cairo", test_pixels_too_long_for_cairo_are_shrunk);
  g_test_add_func ("/pictures/faint-selection", test_no_paint_shows_outside_the_selection_of_a_faint_layer);
  g_test_add_func ("/last-settings/match-subjects",
                   test_only_the_last_settings_move_to_the_default_of_match_subjects);
  if (g_test_slow ())
    {
      g_test_add_data_func ("/long/wide", NULL, test_a_long_content_is_shown);
      g_test_add_data_func ("/long/tall", "tall", test_a_long_content_is_shown);
    }
  g_test_add_func ("/previews/overlay", test_the_overlay_is_always_of_the_present_styles);
  g_test_add_func ("/previews/things", test_things_and_pairing_are_always_of_the_present_styles);
  g_test_add_func ("/previews/pinned", test_the_pinned_side_keeps_its_variation);
  g_test_add_func ("/previews/content", test_no_picture_outlasts_its_content);
  g_test_add_func ("/film/restarts-and-plays",
                   test_a_film_is_painted_again_for_a_new_setting_and_plays_round);
  g_test_add_func ("/film/small-copies", test_a_long_film_is_kept_small);
  g_test_add_func ("/host/newest-choice-wins", test_the_newest_choice_wins);
  g_test_add_func ("/host/finishing", test_finishing_cancels_and_saves_off_the_main_thread);
  int status = g_test_run ();
  g_rmdir (folder);
  return status;
}
