/* The steps of painting like with like that stand alone. tests/cli/test_quality.py judges them together. */
#include "image/resample.h"
#include "subjects/contours.h"
#include "subjects/walk.h"
#include "support.h"

#define SIDE 128

/* Grey noise of that amplitude, whose grains are so many pixels wide and high. */
static Tensor *
grain_new (Job *job, float amplitude, int across, int down)
{
  SCOPED Tensor *noise = random_tensor (job, SIDE / across, SIDE / down, 4);
  Tensor *grain = resample_to (job, noise, SIDE, SIDE);
  for (int i = 0; i < SIDE * SIDE; i++)
    {
      Pixel *own = &pixel_row (grain, 0)[i];
      *own = (Pixel){ 0.5f, 0.5f, 0.5f, 1 } + (Pixel){ 1, 1, 1, 0 } * (amplitude * (*own)[0]);
    }
  return grain;
}

/* The mean step in luma to the pixel so far away. */
static double
roughness (const Tensor *picture, int across, int down)
{
  double total = 0;
  for (int y = 0; y < SIDE - down; y++)
    for (int x = 0; x < SIDE - across; x++)
      total += fabsf (pixel_luma (pixel_row (picture, y + down)[x + across] - pixel_row (picture, y)[x]));
  return total / ((SIDE - down) * (SIDE - across));
}

static void
test_contrast_goes_to_the_wanted (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *all = constant_tensor (&job, SIDE / 4, SIDE / 4, 4, 1),
                *none = constant_tensor (&job, SIDE / 4, SIDE / 4, 4, 0);
  for (int bolder = 0; bolder < 2; bolder++)
    {
      SCOPED Tensor *style = grain_new (&job, bolder ? 0.14f : 0.08f, 2, 2),
                    *picture = grain_new (&job, 0.1f, 2, 2);
      SCOPED Tensor *before = tensor_copy (&job, picture);
      Bands wanted = bands_measure (&job, style);
      bands_match (&job, picture, &wanted, none);
      g_assert_true (same_bytes (picture, before));
      bands_match (&job, picture, &wanted, all);
      g_assert_cmpfloat_with_epsilon (roughness (picture, 2, 0) / roughness (style, 2, 0), 1, 0.08);
    }
  g_assert_true (job_finish (&job, NULL));
}

static void
test_grain_takes_the_wanted_direction (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *all = constant_tensor (&job, SIDE / 4, SIDE / 4, 4, 1);
  for (int upright = 0; upright < 2; upright++)
    {
      SCOPED Tensor *style = grain_new (&job, 0.15f, upright ? 1 : 4, upright ? 4 : 1),
                    *picture = grain_new (&job, 0.1f, 1, 1);
      Spectrum wanted = spectrum_measure (&job, style);
      spectrum_match (&job, picture, &wanted, all);
      g_assert_cmpfloat (roughness (picture, upright, !upright), >,
                         1.5 * roughness (picture, !upright, upright));
    }
  g_assert_true (job_finish (&job, NULL));
}

static void
test_a_flat_picture_stays_flat (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *all = constant_tensor (&job, SIDE / 4, SIDE / 4, 4, 1),
                *style = grain_new (&job, 0.2f, 1, 1), *picture = grain_new (&job, 0, 1, 1),
                *before = tensor_copy (&job, picture);
  Bands bands = bands_measure (&job, style);
  Spectrum spectrum = spectrum_measure (&job, style);
  bands_match (&job, picture, &bands, all);
  spectrum_match (&job, picture, &spectrum, all);
  g_assert_cmpfloat (worst_difference (picture, before), <, 1e-4);
  g_assert_true (job_finish (&job, NULL));
}

static void
test_the_figure_is_what_the_border_lacks (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *meanings = constant_tensor (&job, 9, 9, MEANING_LENGTH, 0);
  /* A ring, with the ground inside it as well as round it. */
  for (int i = 0; i < 81; i++)
    tensor_at (meanings, i, 0)[MAX (ABS (i % 9 - 4), ABS (i / 9 - 4)) == 2] = 1;
  SCOPED float *walk = walk_new (&job, meanings);
  SCOPED Tensor *figure = walk_find_figure (&job, walk, meanings);
  for (int i = 0; i < 81; i++)
    g_assert_cmpfloat_with_epsilon (figure->values[i], tensor_at (meanings, i, 0)[1], 0.05);
  g_assert_true (job_finish (&job, NULL));
}

static void
test_only_dark_lines_are_ink (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *cells = constant_tensor (&job, SIDE / 4, SIDE / 4, 4, 1);
  for (int is_dark = 0; is_dark < 2; is_dark++)
    {
      SCOPED Tensor *drawing = grain_new (&job, 0.05f, 1, 1);
      for (int i = 0; i < SIDE * SIDE; i++)
        pixel_row (drawing, 0)[i] += (Pixel){ 1, 1, 1, 0 } * (i % 16 < 2 ? is_dark ? -0.4f : 0.4f : 0);
      Pixel ink = contours_ink (&job, &(StyleSubjects){ .cells = cells }, drawing);
      g_assert_cmpfloat (ink[3], ==, is_dark);
      g_assert_true (!is_dark || pixel_luma (ink) < 0.1f);
    }
  g_assert_true (job_finish (&job, NULL));
}

static void
test_a_gamut_has_room_only_for_its_own_hues (void)
{
  Job job = job_start (0, NULL);
  const Pixel colours[] = { { 0.8f, 0.1f, 0.1f, 1 }, { 0.1f, 0.1f, 0.8f, 1 }, { 0.1f, 0.8f, 0.1f, 1 } };
  SCOPED Tensor *style = grain_new (&job, 0, 1, 1);
  for (int i = 0; i < SIDE * SIDE; i++)
    pixel_row (style, 0)[i] = colours[i < SIDE * SIDE / 10];
  Gamut gamut = gamut_measure (style);
  Palette palettes[3];
  for (int k = 0; k < 3; k++)
    {
      Moments moments = { 0 };
      moments_add_pixel (&moments, colours[k], 1);
      palettes[k] = palette_of_moments (&moments, 0.01, 0.01);
    }
  g_assert_cmpfloat (gamut_room (&gamut, &palettes[0], &palettes[1]), ==, 1);
  g_assert_cmpfloat (gamut_room (&gamut, &palettes[0], &palettes[2]), <, 0.4);
  g_assert_true (job_finish (&job, NULL));
}

static void
test_a_row_is_tamed_as_its_pixels_are (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *marks = random_tensor (&job, SUBJECT_CELL, 50, 4), *expected = tensor_copy (&job, marks);
  for (int y = 0; y < marks->height; y++)
    {
      float most = (float) g_test_rand_double_range (0.01, 1), hue_share = (float) g_test_rand_double ();
      tame_row (pixel_row (marks, y), most, hue_share);
      for (int x = 0; x < SUBJECT_CELL; x++)
        pixel_row (expected, y)[x] = tamed (pixel_row (expected, y)[x], most, hue_share);
    }
  g_assert_cmpfloat (worst_difference (marks, expected), <, 1e-5);
  g_assert_true (job_finish (&job, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/subjects/contrast-goes-to-the-wanted", test_contrast_goes_to_the_wanted);
  g_test_add_func ("/subjects/grain-takes-the-wanted-direction", test_grain_takes_the_wanted_direction);
  g_test_add_func ("/subjects/a-flat-picture-stays-flat", test_a_flat_picture_stays_flat);
  g_test_add_func ("/subjects/the-figure-is-what-the-border-lacks", test_the_figure_is_what_the_border_lacks);
  g_test_add_func ("/subjects/only-dark-lines-are-ink", test_only_dark_lines_are_ink);
  g_test_add_func ("/subjects/a-gamut-has-room-only-for-its-own-hues",
                   test_a_gamut_has_room_only_for_its_own_hues);
  g_test_add_func ("/subjects/a-row-is-tamed-as-its-pixels-are", test_a_row_is_tamed_as_its_pixels_are);
  return g_test_run ();
}
