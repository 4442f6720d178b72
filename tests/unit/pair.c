/* The promises of motley.h, through whole renders. Large strokes keep the working size small, and so the
 * tests quick; they also bring the octaves in. */
#include <math.h>
#include <string.h>

#include "image/resample.h"
#include "render/enlarge.h"
#include "render/session.h"

#define QUICK "stroke-size=4 "

#define SCENE_WIDTH 301
#define SCENE_HEIGHT 203

#include "scene.h"

static Tensor *
render_afresh (const Tensor *content, const Tensor *style, const char *options)
{
  g_autoptr (MotleyPair) pair = pair_of (content, style);
  return render (pair, content, options);
}

SCENE_TEST (test_diversity_0_ignores_the_seed)
{
  SCOPED Tensor *plain1 = render (scene->pair, scene->content, QUICK "diversity=0 seed=1");
  SCOPED Tensor *plain2 = render (scene->pair, scene->content, QUICK "diversity=0 seed=2");
  g_assert_true (same_bytes (plain1, plain2));
  SCOPED Tensor *varied1 = render (scene->pair, scene->content, QUICK "palette-turn=0 seed=1");
  SCOPED Tensor *varied2 = render (scene->pair, scene->content, QUICK "palette-turn=0 seed=2");
  g_assert_cmpfloat (mean_difference (varied1, varied2), >, 0.03);
}

SCENE_TEST (test_a_seed_repeats_on_any_threads)
{
  SCOPED Tensor *one =
      render_afresh (scene->content, scene->style, "stroke-size=2.5 keep-colors=0.3 seed=5 threads=1");
  SCOPED Tensor *two =
      render_afresh (scene->content, scene->style, "stroke-size=2.5 keep-colors=0.3 seed=5 threads=2");
  SCOPED Tensor *five =
      render_afresh (scene->content, scene->style, "stroke-size=2.5 keep-colors=0.3 seed=5 threads=5");
  g_assert_true (same_bytes (one, two));
  g_assert_true (same_bytes (one, five));
}

/* Each setting of the picture is changed in turn, so one that makes more stale than its row says is caught.
 */
SCENE_TEST (test_a_used_pair_paints_as_a_new_one)
{
  static const char *const steps[] = {
    "seed=2",
    "diversity=30",
    "strength=0.6",
    "stroke-size=3.5",
    "keep-colors=0.5",
    "palette-turn=0.5",
    "detail=1",
    "style-weights=1,3",
    "weigh-search=0",
    "keep-horizons=0",
    "match-subjects=0",
    "match-subjects=0.4",
    "keep-tones=0.5",
    "method=avatar",
    "keep-colors=0.2",
    "patch-size=3",
    "seamless=1",
    "style-turns=1",
    "vary=0.5",
    "vary-seed=4",
    "diversifier=top-k",
    "dfp=0.3",
    "method=style-swap",
    "steady=1",
    "method=medium",
    "bare-paper=0.7",
    "scale=2",
    "print-grain=paper",
    "rough-edge=0.5",
    "seamless=across",
    "patch-joints=0",
    "true-scale=1",
  };
  g_autoptr (MotleyPicture) second = picture_of (scene->content);
  motley_pair_add_style (scene->pair, &second, 1);
  g_autoptr (GString) options = g_string_new (QUICK);
  block_free (render (scene->pair, scene->content, QUICK));
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_string_append_printf (options, " %s", steps[i]);
      g_autoptr (MotleyPair) other = pair_of (scene->content, scene->style);
      motley_pair_add_style (other, &second, 1);
      SCOPED Tensor *used = render (scene->pair, scene->content, options->str);
      SCOPED Tensor *fresh = render (other, scene->content, options->str);
      g_assert_true (same_bytes (used, fresh));
    }
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if (info->role == MOTLEY_ROLE_PICTURE && info->stales != MOTLEY_STALE_MODEL)
      g_assert_nonnull (strstr (options->str, info->name));
}

typedef struct
{
  Scene *scene;
  int next_seed, last_seed;
} Taker;

static gboolean
compare_with_painting_alone (MotleyPair *pair, const MotleyParams *params, gpointer data, GError **error)
{
  Taker *taker = data;
  g_assert_cmpint (params->seed, ==, taker->next_seed++);
  const Painting *ready = pair->latest;
  g_autofree char *options = motley_params_to_options (params);
  SCOPED Tensor *together = render (pair, taker->scene->content, options);
  g_assert_true (pair->latest == ready);
  g_autoptr (MotleyPair) other = pair_of (taker->scene->content, taker->scene->style);
  motley_pair_set_lock (other, pair->lock);
  SCOPED Tensor *alone = render (other, taker->scene->content, options);
  g_assert_true (same_bytes (together, alone));
  /* The seeds that are waiting must survive whatever else is asked of the pair. */
  if (params->seed == 2)
    block_free (render (pair, taker->scene->content, QUICK "seamless=1"));
  if (params->seed == taker->last_seed)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "full");
  return params->seed != taker->last_seed;
}

SCENE_TEST (test_seeds_side_by_side_are_those_painted_alone)
{
  static const char *const methods[] = { "brush", "style-swap", "wct", "avatar", "brush" };
  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++)
    {
      g_autofree char *options = g_strconcat ("stroke-size=3 count=4 threads=3 method=", methods[i], NULL);
      MotleyParams params = params_from (options);
      g_autoptr (MotleyLock) lock = motley_lock_new ((guint8[]){ 1, 0 }, 2, 1, &params, NULL, NULL);
      g_autoptr (MotleyPair) pair = pair_of (scene->content, scene->style);
      motley_pair_set_lock (pair, i == 4 ? lock : NULL);
      Taker taker = { scene, 1, .last_seed = 0 };
      g_assert_true (motley_pair_each_seed (pair, &params, compare_with_painting_alone, &taker, NULL, NULL));
      g_assert_cmpint (taker.next_seed, ==, 5);
    }
}

SCENE_TEST (test_seeds_stop_at_the_first_failure)
{
  MotleyParams params = params_from ("stroke-size=3 count=8 threads=3");
  g_autoptr (GError) error = NULL;
  Taker taker = { scene, 1, .last_seed = 1 };
  g_assert_false (
      motley_pair_each_seed (scene->pair, &params, compare_with_painting_alone, &taker, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
  g_assert_cmpint (taker.next_seed, ==, 2);
}

SCENE_TEST (test_reading_ahead_changes_no_picture)
{
  SCOPED Tensor *expected = render (scene->pair, scene->content, "stroke-size=3");
  static const char *const guesses[] = { "stroke-size=3", "stroke-size=2 seamless=1" };
  for (gsize i = 0; i < G_N_ELEMENTS (guesses); i++)
    {
      g_autoptr (MotleyPicture) content = picture_of (scene->content), style = picture_of (scene->style);
      g_autoptr (MotleyPair) pair = motley_pair_new (content, NULL, 0);
      MotleyParams params = params_from (guesses[i]);
      motley_pair_read_content (pair, &params, NULL);
      g_assert_nonnull (pair->content_cache);
      motley_pair_add_style (pair, &style, 1);
      SCOPED Tensor *result = render (pair, scene->content, "stroke-size=3");
      g_assert_true (same_bytes (result, expected));
    }
}

SCENE_TEST (test_strength_0_is_the_content)
{
  SCOPED Tensor *result = render (scene->pair, scene->content, QUICK "strength=0");
  g_assert_true (same_bytes (result, scene->content));
}

static double
chroma_gap (Job *job, const Tensor *a, const Tensor *b)
{
  SCOPED Tensor *small_a = resample_to (job, a, 30, 20);
  SCOPED Tensor *small_b = resample_to (job, b, 30, 20);
  double total = 0;
  for (int i = 0; i < 600; i++)
    {
      Pixel gap = pixel_row (small_a, 0)[i] - pixel_row (small_b, 0)[i];
      total += sqrtf (pixel_energy (gap - pixel_luma (gap)));
    }
  return total / 600;
}

SCENE_TEST (test_keep_colours)
{
  SCOPED Tensor *taken = render (scene->pair, scene->content, "stroke-size=2");
  SCOPED Tensor *kept = render (scene->pair, scene->content, "stroke-size=2 keep-colors=1");
  g_assert_cmpfloat (chroma_gap (&scene->job, kept, scene->content), <,
                     chroma_gap (&scene->job, taken, scene->content) / 4);
  g_assert_cmpfloat (mean_difference (kept, scene->content), >, 0.03);
}

SCENE_TEST (test_a_region_is_part_of_the_whole)
{
  SCOPED Tensor *content = sample_picture (&scene->job, 1701, 403, 1);
  g_autoptr (MotleyPair) pair = pair_of (content, scene->style);
  SCOPED Tensor *whole = render (pair, content, QUICK "keep-colors=0.5");
  static const MotleyRect regions[] = { { 1690, 400, 11, 3 }, { 760, 5, 20, 1 }, { 0, 0, 1, 1 } };
  for (gsize i = 0; i < G_N_ELEMENTS (regions); i++)
    {
      SCOPED Tensor *part = try_render (pair, content, QUICK "keep-colors=0.5", &regions[i], NULL, NULL);
      SCOPED Tensor *got = tensor_crop (&scene->job, part, regions[i]);
      SCOPED Tensor *wanted = tensor_crop (&scene->job, whole, regions[i]);
      g_assert_cmpfloat (worst_difference (got, wanted), <, 1e-6);
    }
}

SCENE_TEST (test_the_result_is_the_preview)
{
  MotleyParams params = params_from (QUICK);
  int width, height;
  g_autofree float *pixels = motley_pair_preview (scene->pair, &params, &width, &height, NULL, NULL);
  SCOPED Tensor *preview = picture_new (&scene->job, width, height, FALSE);
  memcpy (preview->values, pixels, sizeof (Pixel) * width * height);
  SCOPED Tensor *result = render (scene->pair, scene->content, QUICK);
  SCOPED Tensor *other = render (scene->pair, scene->content, QUICK "seed=2");
  SCOPED Tensor *shrunk = resample_to (&scene->job, result, width, height);
  g_assert_cmpfloat (mean_difference (shrunk, preview), <, mean_difference (result, other) / 4);
}

/* Channel 3 is unused. */
static Pixel
mean_colour (const Tensor *picture)
{
  Pixel mean = { 0 };
  for (int i = 0; i < tensor_positions (picture); i++)
    mean += pixel_clamp (pixel_row (picture, 0)[i]) / (float) tensor_positions (picture);
  return mean;
}

/* The pixels are opaque and in 0-1, and on average they have the style's colour. */
static void
assert_painted_with (const Tensor *result, const Tensor *style)
{
  for (int i = 0; i < 4 * tensor_positions (result); i++)
    g_assert_true (result->values[i] >= (i % 4 == 3) && result->values[i] <= 1);
  g_assert_cmpfloat (sqrtf (pixel_energy (mean_colour (result) - mean_colour (style))), <, 0.1);
}

/* Far from the colours of the other sample pictures, and from black. */
static Tensor *
orange_picture (Job *job, int width, int height)
{
  Tensor *picture = sample_picture (job, width, height, 3);
  for (Pixel *pixel = pixel_row (picture, 0); pixel < pixel_row (picture, height); pixel++)
    *pixel = *pixel * (Pixel){ 0.3f, 0.3f, 0.2f, 1 } + (Pixel){ 0.7f, 0.3f, 0, 0 };
  return picture;
}

SCENE_TEST (test_odd_inputs)
{
  static const int sizes[][2] = { { 1, 1 }, { 1, 500 }, { 7, 5 }, { 257, 255 }, { 3000, 9 } };
  SCOPED Tensor *style = orange_picture (&scene->job, 190, 170);
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (sizes); i++)
    {
      const int *size = sizes[i / 2];
      SCOPED Tensor *content = i % 2 ? constant_tensor (&scene->job, size[0], size[1], 4, 1)
                                     : sample_picture (&scene->job, size[0], size[1], 3);
      content->values[0] = i == 6 ? NAN : content->values[0];
      SCOPED Tensor *result = render_afresh (content, style, QUICK);
      assert_painted_with (result, style);
    }
  for (gsize i = 1; i < G_N_ELEMENTS (sizes); i++)
    {
      SCOPED Tensor *odd_style = orange_picture (&scene->job, sizes[i][0], sizes[i][1]);
      odd_style->values[0] = i == 3 ? NAN : odd_style->values[0];
      SCOPED Tensor *result = render_afresh (scene->content, odd_style, QUICK);
      assert_painted_with (result, odd_style);
    }
}

SCENE_TEST (test_a_style_of_one_colour_is_refused_unless_another_has_marks)
{
  static const int sizes[][2] = { { 1, 1 }, { 1, 500 }, { 7, 5 }, { 700, 600 }, { 3000, 9 } };
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      SCOPED Tensor *solid = constant_tensor (&scene->job, sizes[i][0], sizes[i][1], 4, 0.6f);
      g_autoptr (MotleyPair) pair = pair_of (scene->content, solid);
      g_autoptr (MotleyPicture) marked = picture_of (scene->style);
      motley_pair_add_style (pair, &marked, 1);
      g_autoptr (GError) error = NULL;
      g_assert_null (try_render (pair, scene->content, QUICK "style-weights=1,0", NULL, NULL, &error));
      g_assert_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE);
      g_assert_nonnull (strstr (error->message, "“sample” is all one colour"));
      if (i < 3)
        block_free (render (pair, scene->content, QUICK));
    }
}

static void
hide_a_part (Tensor *picture, float hidden_colour)
{
  for (int y = 40; y < 110; y++)
    for (int x = 0; x < 90; x++)
      pixel_row (picture, y)[x] = (Pixel){ hidden_colour, 0, hidden_colour, 0 };
}

SCENE_TEST (test_hidden_colour_never_shows)
{
  Tensor *results[2];
  for (int i = 0; i < 2; i++)
    {
      hide_a_part (scene->content, i);
      hide_a_part (scene->style, i);
      results[i] = render_afresh (scene->content, scene->style, QUICK);
    }
  g_assert_true (same_bytes (results[0], results[1]));
  for (int i = 0; i < tensor_positions (scene->content); i++)
    g_assert_cmpfloat (pixel_row (results[0], 0)[i][3], ==, pixel_row (scene->content, 0)[i][3]);
  block_free (results[0]);
  block_free (results[1]);
}

static gboolean
fail_to_read (const MotleyRect *rect G_GNUC_UNUSED, float *pixels G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED,
              GError **error G_GNUC_UNUSED)
{
  return FALSE;
}

static gboolean
fail_to_write (const MotleyRect *rect G_GNUC_UNUSED, const float *pixels G_GNUC_UNUSED,
               gpointer data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  return FALSE;
}

SCENE_TEST (test_a_callback_that_fails_in_silence_fails_the_render)
{
  MotleyParams params = params_from (QUICK);
  g_autoptr (GError) error = NULL;
  g_assert_false (motley_pair_render (scene->pair, &params, NULL, fail_to_write, NULL, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_FAILED);
  g_clear_error (&error);
  g_autoptr (MotleyPicture) unreadable =
      motley_picture_new ("unreadable", SCENE_WIDTH, SCENE_HEIGHT, fail_to_read, NULL, NULL, NULL);
  motley_pair_set_content (scene->pair, unreadable);
  g_assert_null (try_render (scene->pair, scene->content, QUICK, NULL, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_FAILED);
}

/* The right half is clear, and resampling overshoots at its edge. */
SCENE_TEST (test_the_preview_has_the_contents_alpha)
{
  static const float alphas[] = { 0.4f, 1 };
  for (gsize k = 0; k < G_N_ELEMENTS (alphas); k++)
    {
      for (int i = 0; i < tensor_positions (scene->content); i++)
        pixel_row (scene->content, 0)[i][3] = i % SCENE_WIDTH < 140 ? alphas[k] : 0;
      g_autoptr (MotleyPair) pair = pair_of (scene->content, scene->style);
      MotleyParams params = params_from (QUICK);
      int width, height;
      g_autofree float *pixels = motley_pair_preview (pair, &params, &width, &height, NULL, NULL);
      g_assert_cmpfloat_with_epsilon (pixels[3], alphas[k], 1e-3);
      g_assert_cmpfloat (pixels[4 * width - 1], ==, 0);
    }
}

SCENE_TEST (test_refusals)
{
  SCOPED Tensor *empty = constant_tensor (&scene->job, 40, 40, 4, 0);
  for (int as_style = 0; as_style < 2; as_style++)
    {
      const Tensor *content = as_style ? scene->content : empty;
      g_autoptr (MotleyPair) pair = pair_of (content, as_style ? empty : scene->style);
      g_autoptr (GError) error = NULL;
      g_assert_null (try_render (pair, content, QUICK, NULL, NULL, &error));
      g_assert_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE);
    }
  g_autoptr (GError) error = NULL;
  g_assert_null (motley_picture_new ("huge", 30000, 30000, NULL, NULL, NULL, &error));
  g_assert_nonnull (strstr (error->message, "400 megapixels"));
}

typedef struct
{
  GCancellable *cancellable;
  int calls_left;
  double reached;
} Watch;

static void
watch_progress (double fraction, gpointer data)
{
  Watch *watch = data;
  g_assert_cmpfloat (fraction, >=, watch->reached - 1e-9);
  watch->reached = fraction;
  if (watch->calls_left-- == 0)
    g_cancellable_cancel (watch->cancellable);
}

SCENE_TEST (test_progress_and_cancelling)
{
  SCOPED Tensor *wanted = render_afresh (scene->content, scene->style, QUICK);
  for (int calls = 0;; calls++)
    {
      g_autoptr (MotleyPair) pair = pair_of (scene->content, scene->style);
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (GError) error = NULL;
      Watch watch = { cancellable, calls, 0 };
      MotleyMonitor monitor = { .progress = watch_progress, .data = &watch, .cancellable = cancellable };
      SCOPED Tensor *result = try_render (pair, scene->content, QUICK, NULL, &monitor, &error);
      if (result != NULL)
        {
          g_assert_cmpint (calls, >, 3);
          g_assert_cmpfloat (watch.reached, ==, 1);
          return;
        }
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      SCOPED Tensor *after = render (pair, scene->content, QUICK);
      g_assert_true (same_bytes (after, wanted));
    }
}

SCENE_TEST (test_wide_colours_are_kept_with_the_rest)
{
  const Pixel wide = { -0.5f, 1.1f, 0.2f, 1 };
  for (int i = 0; i < tensor_positions (scene->content); i++)
    pixel_row (scene->content, 0)[i] = wide;
  pixel_row (scene->content, 0)[0] = (Pixel){ NAN, INFINITY, -INFINITY, 1 };
  SCOPED Tensor *faint = render (scene->pair, scene->content, QUICK "strength=0.001");
  SCOPED Tensor *kept = render (scene->pair, scene->content, QUICK "keep-colors=1");
  for (int c = 0; c < 3; c++)
    {
      double mean = 0;
      for (int i = 0; i < tensor_positions (kept); i++)
        mean += pixel_row (kept, 0)[i][c] / tensor_positions (kept);
      g_assert_cmpfloat_with_epsilon (mean, wide[c], 0.08);
      g_assert_cmpfloat_with_epsilon (pixel_row (faint, 100)[100][c], wide[c], 0.01);
    }
}

SCENE_TEST (test_grey_with_grey_is_grey)
{
  for (int i = 0; i < tensor_positions (scene->content); i++)
    for (Tensor **each = (Tensor *[]){ scene->content, scene->style, NULL }; *each != NULL; each++)
      if (i < tensor_positions (*each))
        pixel_row (*each, 0)[i] = (Pixel){ 1, 1, 1, 0 } * pixel_row (*each, 0)[i][1] + (Pixel){ 0, 0, 0, 1 };
  for (const MotleyChoice *method = motley_param_find ("method")->choices; method->name != NULL; method++)
    {
      g_autofree char *options = g_strconcat (QUICK "seed=2 method=", method->name, NULL);
      SCOPED Tensor *result = render (scene->pair, scene->content, options);
      for (Pixel *pixel = pixel_row (result, 0); pixel < pixel_row (result, result->height); pixel++)
        g_assert_cmpfloat (pixel_energy (*pixel - pixel_luma (*pixel)), <, 1e-6);
    }
}

/* The octaves below the last are kept in 16 bits, from -1/2 to 3/2. */
static void
round_as_kept (Tensor *pixels)
{
  for (int i = 0; i < tensor_positions (pixels); i++)
    for (int c = 0; c < 4; c++)
      {
        float *value = &pixels->values[4 * i + c];
        int sample = c < 3 ? (int) (CLAMP (*value / 2 + 0.25f, 0, 1) * G_MAXUINT16 + 0.5f) : G_MAXUINT16 / 4;
        *value = (float) sample * (2.0f / G_MAXUINT16) - 0.5f;
      }
}

SCENE_TEST (test_tiled_equals_untiled)
{
  Job *job = &scene->job;
  g_autoptr (Model) model = model_load (job, WEIGHTS_PATH);
  MotleyParams params = params_from ("");
  g_auto (StyleLayout) layout = style_layout_new (job, scene->pair->styles, &params, 1);
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func ((GDestroyNotify) octave_unref);
  Octaves octaves = { model, kept };
  g_autoptr (Octave) octave = octaves_get (job, &octaves, &layout);
  for (int turned = 0; turned < 2; turned++)
    {
      SCOPED Tensor *painting = sample_picture (job, turned ? 16 : 416, turned ? 416 : 16, 1);
      Enlargement plan = enlargement_new (&octaves, &layout, &(Painted){ .pixels = painting },
                                          4 * painting->width, 4 * painting->height, 0);
      g_assert_cmpint (plan.octave_count, ==, 2);
      SCOPED Tensor *whole = tensor_copy (job, painting);
      for (int i = 0; i < 2; i++)
        {
          const int reach = OCTAVE_REACH;
          SCOPED Tensor *small = whole,
                        *padded = tensor_crop (job, small,
                                               (MotleyRect){ -reach, -reach, small->width + 2 * reach,
                                                             small->height + 2 * reach });
          SCOPED Tensor *doubled = octave_double (job, octave, (Search){ .query = padded });
          resample_take_low_frequencies (job, doubled, padded, i == 0 ? 2 : 4);
          whole = tensor_crop (job, doubled,
                               (MotleyRect){ 2 * reach, 2 * reach, 2 * small->width, 2 * small->height });
          if (i == 0)
            round_as_kept (whole);
        }
      for (int start = 0; start < 1664; start += TILE)
        {
          int length = MIN (TILE, 1664 - start);
          MotleyRect rect =
              turned ? (MotleyRect){ 0, start, 64, length } : (MotleyRect){ start, 0, length, 64 };
          SCOPED Tensor *tile = enlarge (job, &plan, rect), *wanted = tensor_crop (job, whole, rect);
          g_assert_cmpfloat (worst_difference (tile, wanted), <, 1e-5);
        }
      enlargement_clear (&plan);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  ADD (diversity_0_ignores_the_seed);
  ADD (a_seed_repeats_on_any_threads);
  ADD (a_used_pair_paints_as_a_new_one);
  ADD (seeds_side_by_side_are_those_painted_alone);
  ADD (seeds_stop_at_the_first_failure);
  ADD (reading_ahead_changes_no_picture);
  ADD (strength_0_is_the_content);
  ADD (keep_colours);
  ADD (a_region_is_part_of_the_whole);
  ADD (the_result_is_the_preview);
  ADD (odd_inputs);
  ADD (a_style_of_one_colour_is_refused_unless_another_has_marks);
  ADD (hidden_colour_never_shows);
  ADD (a_callback_that_fails_in_silence_fails_the_render);
  ADD (the_preview_has_the_contents_alpha);
  ADD (refusals);
  ADD (progress_and_cancelling);
  ADD (wide_colours_are_kept_with_the_rest);
  ADD (grey_with_grey_is_grey);
  ADD (tiled_equals_untiled);
  return g_test_run ();
}
