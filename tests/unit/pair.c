/* The promises of motley.h, through whole renders. Large strokes keep the working size small, and so the
 * tests quick; they also bring the octaves in. */
#include <math.h>
#include <string.h>

#include "image/resample.h"
#include "render/enlarge.h"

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

SCENE_TEST (test_a_used_pair_paints_as_a_new_one)
{
  static const char *const steps[] = {
    QUICK, QUICK "seed=2", "stroke-size=3 seed=2", QUICK "strength=0.3", QUICK "keep-colors=1", QUICK
  };
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      SCOPED Tensor *used = render (scene->pair, scene->content, steps[i]);
      SCOPED Tensor *fresh = render_afresh (scene->content, scene->style, steps[i]);
      g_assert_true (same_bytes (used, fresh));
    }
}

SCENE_TEST (test_seeds_of_one_count_are_those_painted_alone)
{
  for (int i = 0; i < 16; i++)
    {
      /* The sixth breaks off the series, with other seeds waiting. */
      g_autofree char *alone = g_strdup_printf ("stroke-size=3 method=%s seed=%d strength=%s",
                                                i < 8 ? "brush" : "avatar", i, i % 8 == 5 ? "0.6" : "0.8");
      g_autofree char *in_series = g_strconcat (alone, " count=8 threads=3", NULL);
      SCOPED Tensor *together = render (scene->pair, scene->content, in_series);
      SCOPED Tensor *wanted = render_afresh (scene->content, scene->style, alone);
      g_assert_true (same_bytes (together, wanted));
    }
}

SCENE_TEST (test_a_series_may_start_from_a_kept_picture)
{
  block_free (render (scene->pair, scene->content, "stroke-size=3"));
  /* This fails after it has made the pair forget the style. */
  g_assert_null (try_render (scene->pair, scene->content, QUICK "style-weights=1,1", NULL, NULL, NULL));
  for (int seed = 1; seed <= 5; seed++)
    {
      g_autofree char *options = g_strdup_printf ("stroke-size=3 count=5 threads=4 seed=%d", seed);
      SCOPED Tensor *together = render (scene->pair, scene->content, options);
      SCOPED Tensor *alone = render_afresh (scene->content, scene->style, options);
      g_assert_true (same_bytes (together, alone));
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

static void
assert_valid (const Tensor *result)
{
  for (int i = 0; i < 4 * tensor_positions (result); i++)
    g_assert_true (result->values[i] >= 0 && result->values[i] <= 1);
}

SCENE_TEST (test_odd_inputs)
{
  static const int sizes[][2] = { { 1, 1 }, { 1, 500 }, { 7, 5 }, { 257, 255 }, { 3000, 9 } };
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (sizes); i++)
    {
      const int *size = sizes[i / 2];
      SCOPED Tensor *odd = i % 2 ? constant_tensor (&scene->job, size[0], size[1], 4, 1)
                                 : sample_picture (&scene->job, size[0], size[1], 3);
      odd->values[0] = i == 6 ? NAN : odd->values[0];
      SCOPED Tensor *as_content = render_afresh (odd, scene->style, QUICK);
      SCOPED Tensor *as_style = render_afresh (scene->content, odd, QUICK);
      assert_valid (as_content);
      assert_valid (as_style);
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

SCENE_TEST (test_tiled_equals_untiled)
{
  Job *job = &scene->job;
  g_autoptr (Model) model = model_load (job, WEIGHTS_PATH);
  g_autoptr (Octave) octave = octave_new (job, model, sample_picture (job, 192, 160, 2));
  for (int turned = 0; turned < 2; turned++)
    {
      SCOPED Tensor *painting = sample_picture (job, turned ? 16 : 416, turned ? 416 : 16, 1);
      Enlargement plan = enlargement_new (painting, 4 * painting->width, 4 * painting->height);
      g_assert_cmpint (plan.octave_count, ==, 2);
      SCOPED Tensor *whole = tensor_copy (job, painting);
      for (int i = 0; i < 2; i++)
        {
          plan.octaves[i] = g_rc_box_acquire (octave);
          const int reach = OCTAVE_REACH;
          SCOPED Tensor *small = whole,
                        *padded = tensor_crop (job, small,
                                               (MotleyRect){ -reach, -reach, small->width + 2 * reach,
                                                             small->height + 2 * reach });
          SCOPED Tensor *doubled = octave_double (job, octave, padded);
          resample_take_low_frequencies (job, doubled, padded, i == 0 ? 2 : 4);
          whole = tensor_crop (job, doubled,
                               (MotleyRect){ 2 * reach, 2 * reach, 2 * small->width, 2 * small->height });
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
  ADD (diversity_0_ignores_the_seed);
  ADD (a_seed_repeats_on_any_threads);
  ADD (a_used_pair_paints_as_a_new_one);
  ADD (seeds_of_one_count_are_those_painted_alone);
  ADD (a_series_may_start_from_a_kept_picture);
  ADD (strength_0_is_the_content);
  ADD (keep_colours);
  ADD (a_region_is_part_of_the_whole);
  ADD (the_result_is_the_preview);
  ADD (odd_inputs);
  ADD (hidden_colour_never_shows);
  ADD (refusals);
  ADD (progress_and_cancelling);
  ADD (wide_colours_are_kept_with_the_rest);
  ADD (grey_with_grey_is_grey);
  ADD (tiled_equals_untiled);
  return g_test_run ();
}
