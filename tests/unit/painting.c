/* What there is to paint with: several styles, frames, turns, seamless tiles and near relatives. */
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "image/border.h"
#include "image/palette.h"
#include "image/saliency.h"
#include "render/painting.h"
#include "support.h"

/* Shades of one primary colour. */
static Tensor *
tinted_picture (Job *job, int width, int height, int channel)
{
  Tensor *picture = sample_picture (job, width, height, 2 + channel);
  for (int i = 0; i < 4 * width * height; i++)
    picture->values[i] *= i % 4 == channel || i % 4 == 3 ? 1 : 0.1f;
  return picture;
}

static double
share_of (const Tensor *picture, int channel)
{
  int count = 0;
  for (const Pixel *pixel = pixel_row (picture, 0); pixel < pixel_row (picture, picture->height); pixel++)
    count += (*pixel)[channel] > (*pixel)[(channel + 1) % 3] + (*pixel)[(channel + 2) % 3];
  return (double) count / tensor_positions (picture);
}

static void
test_weights_share_out_the_styles (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 256, 256, 1);
  SCOPED Tensor *red = tinted_picture (&job, 400, 300, 0);
  SCOPED Tensor *blue = tinted_picture (&job, 170, 200, 2);
  g_autoptr (MotleyPair) pair = pair_of (content, red);
  SCOPED Tensor *red_alone = render (pair, content, "stroke-size=2");
  g_autoptr (MotleyPicture) second = picture_of (blue);
  motley_pair_add_style (pair, (MotleyPicture *[]){ second, second }, 2);

  static const char *const weights[] = { "stroke-size=2 style-weights=1,4", "stroke-size=2",
                                         "stroke-size=2 style-weights=4:1" };
  static const double wanted[] = { 0.2, 0.5, 0.8 };
  for (int i = 0; i < 3; i++)
    {
      SCOPED Tensor *result = render (pair, content, weights[i]);
      g_assert_cmpfloat_with_epsilon (share_of (result, 0) / (share_of (result, 0) + share_of (result, 2)),
                                      wanted[i], 0.14);
    }
  SCOPED Tensor *without_blue = render (pair, content, "stroke-size=2 style-weights=1,0");
  g_assert_true (same_bytes (without_blue, red_alone));

  static const char *const refused[] = { "style-weights=1", "style-weights=0,0", "style-weights=2,-1",
                                         "style-weights=a,b" };
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (try_render (pair, content, refused[i], NULL, NULL, &error));
      g_assert_nonnull (strstr (error->message, "style-weights"));
    }
}

/* Black and white stripes, a few pixels wide: upright, or else level. */
static Tensor *
stripes (Job *job, int side, gboolean upright)
{
  Tensor *picture = sample_picture (job, side, side, 5);
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      {
        Pixel *pixel = &pixel_row (picture, y)[x];
        *pixel = (Pixel){ 1, 1, 1, 0 } * (0.4f * (*pixel)[0] + 0.3f + 0.25f * sinf (0.9f * (upright ? x : y)))
                 + (Pixel){ 0, 0, 0, 1 };
      }
  return picture;
}

/* Of the squares of 16 x 16 pixels, those that change more across than down. */
static double
share_of_upright (const Tensor *picture)
{
  int count = 0, across = (picture->width - 1) / 16, squares = across * ((picture->height - 1) / 16);
  for (int square = 0; square < squares; square++)
    {
      double lead = 0;
      for (int i = 0; i < 256; i++)
        {
          const Pixel *pixel =
              &pixel_row (picture, square / across * 16 + i / 16)[square % across * 16 + i % 16];
          lead += pixel_energy (pixel[1] - *pixel) - pixel_energy (pixel[picture->width] - *pixel);
        }
      count += lead > 0;
    }
  return (double) count / squares;
}

/* The styles have one palette, so only the search can tell them apart. The stripes are drawn by two octaves.
 */
static void
test_weights_steer_the_search (gconstpointer method)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 560, 560, 1);
  SCOPED Tensor *upright = stripes (&job, 176, TRUE), *level = stripes (&job, 176, FALSE);
  g_autoptr (MotleyPair) pair = pair_of (content, upright);
  g_autoptr (MotleyPicture) second = picture_of (level);
  motley_pair_add_style (pair, &second, 1);
  static const int percents[] = { 1, 25, 75, 99 };
  for (gsize i = 0; i < G_N_ELEMENTS (percents); i++)
    {
      g_autofree char *options = g_strdup_printf ("stroke-size=%d method=%s style-weights=%d,%d",
                                                  g_str_equal (method, "cnnmrf") ? 4 : 3,
                                                  (const char *) method, percents[i], 100 - percents[i]);
      SCOPED Tensor *result = render (pair, content, options);
      const Parts *parts = pair->latest->painted.parts;
      int of_second = 0, positions = parts->width * parts->height;
      for (int k = 0; k < positions; k++)
        of_second +=
            pair->layout.by_subjects ? pair->style_subjects->parts[parts->labels[k]].group : parts->labels[k];
      g_assert_cmpfloat_with_epsilon (100 - 100.0 * of_second / positions, percents[i], 5);
      /* After its swap, WCT gives every area the statistics of the whole mix, which favours the heavier
       * style. */
      g_assert_cmpfloat_with_epsilon (100 * share_of_upright (result), percents[i],
                                      g_str_equal (method, "wct") ? 22 : 10);
    }
}

static void
test_equal_weights_leave_the_search_free (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 200, 200, 1), *style = sample_picture (&job, 170, 160, 2);
  g_autoptr (MotleyPair) pair = pair_of (content, style);
  g_autoptr (MotleyPicture) second = picture_of (content);
  motley_pair_add_style (pair, &second, 1);
  SCOPED Tensor *unweighted = render (pair, content, "stroke-size=4 method=style-swap");
  SCOPED Tensor *equal = render (pair, content, "stroke-size=4 method=style-swap style-weights=2,2");
  SCOPED Tensor *off =
      render (pair, content, "stroke-size=4 method=style-swap style-weights=9,1 weigh-search=0");
  g_assert_true (same_bytes (equal, unweighted));
  g_assert_cmpfloat (mean_difference (off, unweighted), <, 0.01);
}

static void
test_three_styles_get_their_shares (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 400, 400, 1);
  SCOPED Tensor *red = tinted_picture (&job, 170, 170, 0), *green = tinted_picture (&job, 170, 170, 1),
                *blue = tinted_picture (&job, 170, 170, 2);
  g_autoptr (MotleyPicture) whole = picture_of (content), a = picture_of (red), b = picture_of (green),
                            c = picture_of (blue);
  g_autoptr (MotleyPair) pair = motley_pair_new (whole, (MotleyPicture *[]){ a, whole, b, c }, 4);
  SCOPED Tensor *result =
      render (pair, content, "stroke-size=2 method=style-swap diversifier=random style-weights=6,0,1,3");
  static const double wanted[] = { 0.6, 0.1, 0.3 };
  double total = share_of (result, 0) + share_of (result, 1) + share_of (result, 2);
  for (int i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon (share_of (result, i) / total, wanted[i], 0.05);
}

static void
test_an_octave_takes_its_detail_from_the_part_that_costs_least (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *red = tinted_picture (&job, 170, 170, 0), *blue = tinted_picture (&job, 170, 170, 2);
  SCOPED Tensor *painting = tensor_crop (&job, red, (MotleyRect){ 0, 0, 64, 64 });
  g_autoptr (MotleyPair) pair = pair_of (painting, red);
  g_autoptr (MotleyPicture) second = picture_of (blue);
  motley_pair_add_style (pair, &second, 1);
  MotleyParams params = params_from ("style-weights=1,2 match-subjects=0");
  session_load_styles (&job, pair, &params, pair->styles, NULL);
  g_autoptr (Octave) octave = octaves_get (&job, &pair->octaves, &pair->layout);
  SCOPED Tensor *costs = constant_tensor (&job, 2, 1, 2, 0);
  tensor_at (costs, 1, 0)[0] = 100;
  SCOPED Tensor *unsteered = octave_double (&job, octave, (Search){ .query = painting });
  SCOPED Tensor *steered = octave_double (&job, octave, (Search){ painting, .costs = costs });
  g_assert_cmpfloat (share_of (unsteered, 2), <, 0.05);
  g_assert_cmpfloat_with_epsilon (share_of (steered, 2), 0.5, 0.1);
}

/* The painting is the style itself, so each position's match is its own place at any size. */
static void
test_an_octave_keeps_the_matches_of_a_style_that_has_grown (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *style = sample_picture (&job, 512, 512, 2);
  g_autoptr (MotleyPair) pair = pair_of (style, style);
  MotleyParams params = params_from ("stroke-size=0.25");
  session_load_styles (&job, pair, &params, pair->styles, NULL);
  SCOPED Matches *matches = matches_new (&job, &(Tensor){ 128, 128, 0, FALSE });
  for (int i = 0; i < 128 * 128; i++)
    matches->patches[i] = i;
  for (int growth = 2; growth <= 4; growth += 2)
    {
      g_auto (StyleLayout) layout = style_layout_grown (&pair->layout, growth);
      g_autoptr (Octave) octave = octaves_get (&job, &pair->octaves, &layout);
      SCOPED Matches *carried = octave_carry_matches (&job, octave, &pair->layout.plan, matches,
                                                      (MotleyRect){ 40, 50, 8, 8 }, 64 * growth, 64 * growth);
      /* The style has no more than twice its working size to give. */
      for (int i = 0; i < 64; i++)
        g_assert_cmpint (carried->patches[i], ==, growth == 2 ? (50 + i / 8) * 128 + 40 + i % 8 : -1);
    }
}

static void
test_turned_copies_take_the_labels_of_the_first (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *style = sample_picture (&job, 200, 168, 2);
  for (int i = 0; i < tensor_positions (style); i++)
    pixel_row (style, 0)[i][0] = (i % 200 / 20 + i / 200 / 12 * 3) % 5 / 4.0f;
  g_autoptr (MotleyPair) pair = pair_of (style, style);
  MotleyParams params = params_from ("style-turns=1");
  g_auto (StyleLayout) layout = style_layout_new (&job, pair->styles, &params, 1);
  SCOPED Tensor *atlas = atlas_new (&job, &layout.plan);
  SCOPED Parts *first = parts_new (&job, atlas->width, atlas->height, FALSE, 5);
  for (int i = 0; i < 168 * atlas->width; i++)
    first->labels[i] = lroundf (4 * pixel_row (atlas, 0)[i][0]);
  SCOPED Parts *all = atlas_carry_parts (&job, &layout.plan, first, &layout.plan, 1);
  for (int i = 0; i < tensor_positions (atlas); i++)
    g_assert_cmpint (all->labels[i], ==, lroundf (4 * pixel_row (atlas, 0)[i][0]));
}

static void
test_frames_are_not_used (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 256, 256, 1);
  SCOPED Tensor *style = tinted_picture (&job, 240, 200, 0);
  MotleyRect found = border_find_inside (style, TRUE);
  g_assert_cmpint (found.width, ==, 240);
  g_assert_cmpint (found.height, ==, 200);
  Tensor *results[2];
  for (int i = 0; i < 2; i++)
    {
      for (int y = 0; y < 200; y++)
        for (int x = 0; x < 240; x++)
          if (x < 14 || x >= 230 || y < 3 + x / 200 || y >= 185)
            pixel_row (style, y)[x] = (Pixel){ 0, i, 1 - i, 1 };
      g_autoptr (MotleyPair) pair = pair_of (content, style);
      results[i] = render (pair, content, "stroke-size=2 style-turns=1");
    }
  g_assert_true (same_bytes (results[0], results[1]));
  block_free (results[0]);
  block_free (results[1]);
}

static void
test_a_low_horizon_is_no_frame (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 128, 128, 1);
  SCOPED Tensor *style = tinted_picture (&job, 240, 200, 2), *ground = tinted_picture (&job, 240, 200, 0);
  memcpy (pixel_row (style, 180), pixel_row (ground, 180), sizeof (Pixel[20][240]));
  g_autoptr (MotleyPair) pair = pair_of (content, style);
  SCOPED Tensor *result = render (pair, content, "stroke-size=4");
  g_assert_cmpfloat (share_of (result, 0), >, 0.03);
  SCOPED Tensor *as_a_frame = render (pair, content, "stroke-size=4 keep-horizons=0");
  SCOPED Tensor *recoloured = tensor_copy (&job, style), *grass = tinted_picture (&job, 240, 200, 1);
  memcpy (pixel_row (recoloured, 180), pixel_row (grass, 180), sizeof (Pixel[20][240]));
  g_autoptr (MotleyPair) other = pair_of (content, recoloured);
  SCOPED Tensor *in_another_frame = render (other, content, "stroke-size=4 keep-horizons=0");
  g_assert_true (same_bytes (as_a_frame, in_another_frame));

  /* A thin border along that side alone still goes. */
  for (int i = 196 * 240; i < 200 * 240; i++)
    pixel_row (style, 0)[i] = (Pixel){ 1, 1, 1, 1 };
  g_assert_cmpint (border_find_inside (style, TRUE).height, ==, 195);
}

/* The mean step from one column or row to the one before, which for the first is the last. */
static double
step_at (const Tensor *picture, int place, gboolean across)
{
  int length = across ? picture->height : picture->width, size = across ? picture->width : picture->height;
  int before = (place + size - 1) % size;
  double total = 0;
  for (int i = 0; i < length; i++)
    total += sqrtf (pixel_energy (across ? pixel_row (picture, i)[place] - pixel_row (picture, i)[before]
                                         : pixel_row (picture, place)[i] - pixel_row (picture, before)[i]));
  return total / length;
}

/* The step at the joint over the largest step inside. */
static double
joint (const Tensor *picture, gboolean across)
{
  double largest = 0;
  for (int place = 1; place < (across ? picture->width : picture->height); place++)
    largest = MAX (largest, step_at (picture, place, across));
  return step_at (picture, 0, across) / largest;
}

static void
test_seamless (gconstpointer options)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, strstr (options, "avatar") != NULL ? 208 : 901, 333, 1);
  SCOPED Tensor *style = sample_picture (&job, 200, 200, 2);
  g_autoptr (MotleyPair) pair = pair_of (content, style);
  g_autofree char *joined = g_strconcat (options, " seamless=1", NULL);
  SCOPED Tensor *plain = render (pair, content, options);
  SCOPED Tensor *tile = render (pair, content, joined);
  for (int across = 0; across < 2; across++)
    {
      g_assert_cmpfloat (joint (plain, across), >, 1.5);
      /* The joint lies on the grid of patches, and may be the busiest line of that by a hair. */
      g_assert_cmpfloat (joint (tile, across), <, 1.05);
    }
}

/* The step at the joint over the mean of those near it. */
static double
joint_over_its_neighbours (const Tensor *picture, gboolean across)
{
  double near = 0;
  for (int i = 5; i < 13; i++)
    near += step_at (picture, i, across)
            + step_at (picture, (across ? picture->width : picture->height) - i, across);
  return step_at (picture, 0, across) / (near / 16);
}

/* The style's detail is smooth, so that a jump of part of a pixel shows. */
static void
test_seamless_at_an_odd_size (gconstpointer tiling)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 771, 601, 1), *style = fixture (&job, "style", 112, 128, 4);
  for (int i = 0; i < tensor_positions (style); i++)
    pixel_row (style, 0)[i][3] = 1;
  g_autoptr (MotleyPair) pair = pair_of (content, style);
  SCOPED Tensor *tile = render (pair, content, tiling);
  /* A stroke's edge may chance to lie on the joint, so six seeds are averaged. */
  double totals[2] = { 0 };
  for (int seed = 1; seed <= 6; seed++)
    {
      g_autofree char *options = g_strdup_printf ("%s seed=%d", (const char *) tiling, seed);
      SCOPED Tensor *each = render (pair, content, options);
      for (int across = 0; across < 2; across++)
        totals[across] += joint_over_its_neighbours (each, across);
    }
  g_assert_cmpfloat (MAX (totals[0], totals[1]) / 6, <, 1.15);
  MotleyRect corner = { 769, 598, 2, 2 };
  SCOPED Tensor *part = try_render (pair, content, tiling, &corner, NULL, NULL);
  SCOPED Tensor *got = tensor_crop (&job, part, corner), *wanted = tensor_crop (&job, tile, corner);
  g_assert_true (same_bytes (got, wanted));
}

static void
test_vary_goes_from_one_seed_to_the_other (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 256, 256, 1);
  SCOPED Tensor *style = sample_picture (&job, 256, 256, 2);
  g_autoptr (MotleyPair) pair = pair_of (content, style);
  SCOPED Tensor *from = render (pair, content, "stroke-size=2 seed=2");
  SCOPED Tensor *to = render (pair, content, "stroke-size=2 seed=3");
  SCOPED Tensor *none = render (pair, content, "stroke-size=2 seed=2 vary-seed=3");
  SCOPED Tensor *near = render (pair, content, "stroke-size=2 seed=2 vary-seed=3 vary=0.1");
  SCOPED Tensor *half = render (pair, content, "stroke-size=2 seed=2 vary-seed=3 vary=0.5");
  SCOPED Tensor *all = render (pair, content, "stroke-size=2 seed=2 vary-seed=3 vary=1");
  g_assert_true (same_bytes (none, from));
  g_assert_true (same_bytes (all, to));
  g_assert_cmpfloat (mean_difference (near, from), >, 0);
  g_assert_cmpfloat (mean_difference (near, from), <, mean_difference (half, from));
  g_assert_cmpfloat (mean_difference (half, from), <, mean_difference (to, from));
}

static void
test_varied_draws_stay_uniform (void)
{
  int bins[10] = { 0 };
  for (int i = 0; i < 100000; i++)
    {
      bins[(int) (10 * draw_uniform (&(Draws){ 1, 2, 0.4 }, RANDOM_SIGMA, i))]++;
      g_assert_cmpfloat_with_epsilon (draw_uniform (&(Draws){ 1, 2, 1e-9 }, RANDOM_SIGMA, i),
                                      random_uniform (1, RANDOM_SIGMA, i), 1e-6);
    }
  for (int i = 0; i < 10; i++)
    g_assert_cmpint (ABS (bins[i] - 10000), <, 400);
}

/* Upright stripes cannot paint level ones, until they are turned. */
static void
test_turns_add_directions (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = constant_tensor (&job, 256, 256, 4, 1);
  SCOPED Tensor *style = constant_tensor (&job, 256, 256, 4, 1);
  for (int y = 0; y < 256; y++)
    for (int x = 0; x < 256; x++)
      for (int c = 0; c < 3; c++)
        tensor_at (content, x, y)[c] = tensor_at (style, y, x)[c] = 0.5 + 0.4 * sin (y * 0.4);
  g_autoptr (MotleyPair) pair = pair_of (content, style);
  SCOPED Tensor *plain = render (pair, content, "stroke-size=2");
  SCOPED Tensor *turned = render (pair, content, "stroke-size=2 style-turns=1");
  g_assert_cmpfloat (mean_difference (turned, content), <, 0.8 * mean_difference (plain, content));
}

static void
test_detail_keeps_a_small_feature (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 256, 256, 1);
  SCOPED Tensor *style = sample_picture (&job, 256, 256, 2);
  for (int y = 120; y < 140; y++)
    for (int x = 110; x < 150; x++)
      pixel_row (content, y)[x] =
          (Pixel){ 0, 0, 0, 1 } + (Pixel){ 1, 1, 1, 0 } * (float) ((x / 5 + y / 5) % 2);
  SCOPED Tensor *saliency = saliency_new (&job, content);
  g_assert_cmpfloat (*tensor_at (saliency, 32, 32), >, 0.8);

  g_autoptr (MotleyPair) pair = pair_of (content, style);
  double contrast[2] = { 0 };
  for (int kept = 0; kept < 2; kept++)
    {
      SCOPED Tensor *result =
          render (pair, content, kept ? "stroke-size=2 detail=1" : "stroke-size=2 detail=0");
      for (int i = 0; i < 800; i++)
        contrast[kept] += pixel_luma (pixel_row (result, 120 + i / 40)[110 + i % 40])
                          * (pixel_row (content, 120 + i / 40)[110 + i % 40][0] - 0.5) / 200;
    }
  g_assert_cmpfloat (contrast[1], >, contrast[0] + 0.1);
}

static void
test_a_grey_style_gives_no_hue (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 400, 300, 1);
  SCOPED Tensor *style = sample_picture (&job, 256, 256, 2);
  for (Pixel *pixel = pixel_row (style, 0); pixel < pixel_row (style, 256); pixel++)
    (*pixel)[1] = (*pixel)[2] = (*pixel)[0];
  g_autoptr (MotleyPair) pair = pair_of (content, style);
  SCOPED Tensor *result = render (pair, content, "stroke-size=2 seed=2");
  for (const Pixel *pixel = pixel_row (result, 0); pixel < pixel_row (result, 300); pixel++)
    g_assert_cmpfloat (pixel_energy (*pixel - pixel_luma (*pixel)), <, 1e-8);
}

static void
test_palette_match (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *picture = sample_picture (&job, 200, 200, 1);
  SCOPED Tensor *style = tinted_picture (&job, 200, 200, 0);
  palette_match (&job, picture, style, 1, NULL);
  Palette got = palette_measure (picture), wanted = palette_measure (style);
  for (int i = 0; i < 3; i++)
    {
      g_assert_cmpfloat_with_epsilon (got.mean[i], wanted.mean[i], 0.01);
      g_assert_cmpfloat_with_epsilon (got.spread.m[i][i], wanted.spread.m[i][i], 0.02);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  g_test_add_func ("/weights-share-out-the-styles", test_weights_share_out_the_styles);
  for (const MotleyChoice *method = motley_param_find ("method")->choices; method->name != NULL; method++)
    {
      g_autofree char *path = g_strconcat ("/weights-steer-the-search/", method->name, NULL);
      g_test_add_data_func (path, method->name, test_weights_steer_the_search);
    }
  g_test_add_func ("/equal-weights-leave-the-search-free", test_equal_weights_leave_the_search_free);
  g_test_add_func ("/an-octave-keeps-the-matches",
                   test_an_octave_keeps_the_matches_of_a_style_that_has_grown);
  g_test_add_func ("/turned-copies-take-the-labels", test_turned_copies_take_the_labels_of_the_first);
  g_test_add_func ("/three-styles-get-their-shares", test_three_styles_get_their_shares);
  g_test_add_func ("/an-octave-takes-its-detail-from-the-part-that-costs-least",
                   test_an_octave_takes_its_detail_from_the_part_that_costs_least);
  g_test_add_func ("/a-low-horizon-is-no-frame", test_a_low_horizon_is_no_frame);
  g_test_add_func ("/frames-are-not-used", test_frames_are_not_used);
  g_test_add_data_func ("/seamless/brush-by-octaves", "stroke-size=2", test_seamless);
  g_test_add_data_func ("/seamless/avatar", "stroke-size=2 method=avatar", test_seamless);
  g_test_add_data_func ("/seamless/faint", "stroke-size=4 strength=0.1", test_seamless);
  g_test_add_data_func ("/seamless/at-an-odd-size", "stroke-size=4 seamless=1", test_seamless_at_an_odd_size);
  g_test_add_data_func ("/seamless/at-an-odd-size-by-octaves", "stroke-size=4 seamless=1 print-grain=none",
                        test_seamless_at_an_odd_size);
  g_test_add_func ("/vary-goes-from-one-seed-to-the-other", test_vary_goes_from_one_seed_to_the_other);
  g_test_add_func ("/varied-draws-stay-uniform", test_varied_draws_stay_uniform);
  g_test_add_func ("/turns-add-directions", test_turns_add_directions);
  g_test_add_func ("/detail-keeps-a-small-feature", test_detail_keeps_a_small_feature);
  g_test_add_func ("/a-grey-style-gives-no-hue", test_a_grey_style_gives_no_hue);
  g_test_add_func ("/palette-match", test_palette_match);
  return g_test_run ();
}
