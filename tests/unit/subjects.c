/* The steps of painting like with like that stand alone. tests/cli/test_quality.py judges them together. */
#include "image/resample.h"
#include "subjects/contours.h"
#include "subjects/edges.h"
#include "subjects/flow.h"
#include "subjects/matte.h"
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

/* Dark on the left of that column, and light from it on. */
static Tensor *
step_new (Job *job, int column)
{
  Tensor *picture = grain_new (job, 0.01f, 1, 1);
  for (int i = 0; i < SIDE * SIDE; i++)
    pixel_row (picture, 0)[i] += (Pixel){ 1, 1, 1, 0 } * (i % SIDE < column ? -0.3f : 0.3f);
  return picture;
}

static void
test_an_enlarged_map_changes_on_the_edge (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *picture = step_new (&job, SIDE / 2),
                *colours = resample_to (&job, picture, SIDE / 4, SIDE / 4);
  SCOPED Tensor *edges = edges_find (&job, picture, colours),
                *cells = constant_tensor (&job, SIDE / 4, SIDE / 4, 4, 0),
                *grey = constant_tensor (&job, SIDE / 4, SIDE / 4, 1, 0),
                *added = constant_tensor (&job, SIDE, SIDE, 4, 2);
  for (int i = 0; i < tensor_positions (cells); i++)
    pixel_row (cells, 0)[i][1] = grey->values[i] = i % cells->width >= cells->width / 2;
  edges_add (&job, edges, cells, added);
  SCOPED Tensor *enlarged = edges_enlarge (&job, edges, grey);
  for (int i = 0; i < SIDE * SIDE; i++)
    {
      g_assert_cmpfloat_with_epsilon (enlarged->values[i], i % SIDE >= SIDE / 2, 0.01);
      g_assert_cmpfloat_with_epsilon (pixel_row (added, 0)[i][1], 2 + enlarged->values[i], 1e-5);
    }
  g_assert_true (job_finish (&job, NULL));
}

/* The marks fade out slowly, and beside the picture's edge. */
static void
test_a_matte_follows_the_edge_and_needs_sure_skin (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *colours = step_new (&job, 60), *links = flow_links (&job, colours);
  SCOPED Tensor *marks = constant_tensor (&job, SIDE, SIDE, 4, 0), *things = tensor_copy (&job, marks);
  for (int is_sure = 0; is_sure < 2; is_sure++)
    {
      for (int i = 0; i < SIDE * SIDE; i++)
        {
          float figure = pixel_row (things, 0)[i][THING_FIGURE] = 1 - ramp (i % SIDE, 54, 70);
          pixel_row (marks, 0)[i][MARK_SKIN] = figure * (is_sure ? 1 : 0.7f);
        }
      SCOPED Tensor *matte = matte_new (&job, marks, things, colours, links);
      for (int i = 0; i < SIDE * SIDE; i++)
        g_assert_cmpfloat (pixel_row (matte, 0)[i][i % SIDE >= 60 ? MATTE_GROUND
                                                   : is_sure      ? MATTE_SKIN
                                                                  : MATTE_FIGURE],
                           >, 0.9);
    }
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
  g_test_add_func ("/subjects/an-enlarged-map-changes-on-the-edge", test_an_enlarged_map_changes_on_the_edge);
  g_test_add_func ("/subjects/a-matte-follows-the-edge-and-needs-sure-skin",
                   test_a_matte_follows_the_edge_and_needs_sure_skin);
  g_test_add_func ("/subjects/only-dark-lines-are-ink", test_only_dark_lines_are_ink);
  g_test_add_func ("/subjects/a-gamut-has-room-only-for-its-own-hues",
                   test_a_gamut_has_room_only_for_its_own_hues);
  g_test_add_func ("/subjects/a-row-is-tamed-as-its-pixels-are", test_a_row_is_tamed_as_its_pixels_are);
  return g_test_run ();
}
