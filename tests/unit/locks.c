/* Locks, crops, digests and the map of a style's use. */
#include <math.h>

#include "image/lock.h"
#include "render/session.h"

#define QUICK "stroke-size=3 "
#define SCENE_WIDTH 801 /* two tiles */
#define SCENE_HEIGHT 203

#include "scene.h"

/* Holds one of nine columns of the picture. */
static MotleyLock *
lock_column (int column, const char *options, MotleyLock *earlier)
{
  guint8 mask[9] = { 0 };
  mask[column] = 1;
  MotleyParams params = params_from (options);
  return motley_lock_new (mask, 9, 1, &params, earlier, NULL);
}

static double
difference_in (Job *job, const Tensor *a, const Tensor *b, int column)
{
  MotleyRect rect = { column * SCENE_WIDTH / 9, 0, SCENE_WIDTH / 9, SCENE_HEIGHT };
  SCOPED Tensor *one = tensor_crop (job, a, rect), *other = tensor_crop (job, b, rect);
  return mean_difference (one, other);
}

SCENE_TEST (test_held_pixels_stay_and_the_rest_changes)
{
  static const char *const rerolls[] = { QUICK "seed=2", "stroke-size=4 keep-colors=0.5",
                                         QUICK "method=avatar seamless=1" };
  SCOPED Tensor *first = render (scene->pair, scene->content, QUICK);
  g_autoptr (MotleyLock) lock = lock_column (8, QUICK, NULL);
  motley_pair_set_lock (scene->pair, lock);
  for (gsize i = 0; i < G_N_ELEMENTS (rerolls); i++)
    {
      SCOPED Tensor *next = render (scene->pair, scene->content, rerolls[i]);
      g_assert_cmpfloat (difference_in (&scene->job, first, next, 8), ==, 0);
      g_assert_cmpfloat (difference_in (&scene->job, first, next, 3), >, 0.03);
    }
}

SCENE_TEST (test_locks_stack_and_repeat_in_a_new_pair)
{
  g_autoptr (MotleyLock) inner = lock_column (1, QUICK "seed=1", NULL);
  motley_pair_set_lock (scene->pair, inner);
  SCOPED Tensor *second = render (scene->pair, scene->content, QUICK "seed=2");
  MotleyParams params = params_from (QUICK "seed=2");
  g_autoptr (MotleyLock) outer = motley_lock_new ((guint8[]){ 1, 1, 0 }, 3, 1, &params, inner, NULL);
  motley_pair_set_lock (scene->pair, outer);
  SCOPED Tensor *third = render (scene->pair, scene->content, QUICK "seed=3");
  for (int column = 0; column < 6; column++)
    g_assert_cmpfloat (difference_in (&scene->job, second, third, column), ==, 0);
  g_assert_cmpfloat (difference_in (&scene->job, second, third, 8), >, 0.01);

  g_autoptr (MotleyPair) other = pair_of (scene->content, scene->style);
  motley_pair_set_lock (other, outer);
  SCOPED Tensor *again = render (other, scene->content, QUICK "seed=3 threads=1");
  g_assert_true (same_bytes (third, again));
}

SCENE_TEST (test_a_lock_keeps_its_own_styles)
{
  SCOPED Tensor *second = sample_picture (&scene->job, 160, 200, 3),
                *third = sample_picture (&scene->job, 200, 160, 4);
  g_autoptr (MotleyPicture) picture = picture_of (second);
  motley_pair_add_style (scene->pair, &picture, 1);
  g_autoptr (MotleyLock) inner = lock_column (1, QUICK "style-weights=1,3 seed=5", NULL);
  motley_pair_set_lock (scene->pair, inner);
  SCOPED Tensor *held = render (scene->pair, scene->content, QUICK "style-weights=3,1");

  MotleyParams params = params_from (QUICK "style-weights=3,1");
  g_autoptr (MotleyLock) plain = motley_lock_new ((guint8[]){ 1, 1, 0 }, 3, 1, &params, inner, NULL);
  g_autoptr (MotleyLock) outer =
      lock_new_like (plain, &params, inner, (HeldStyles){ .groups = scene->pair->groups });
  g_autoptr (MotleyPair) other = pair_of (scene->content, third);
  motley_pair_set_lock (other, outer);
  SCOPED Tensor *result = render (other, scene->content, QUICK);
  for (int column = 0; column < 6; column++)
    g_assert_cmpfloat (difference_in (&scene->job, held, result, column), ==, 0);
  g_assert_cmpfloat (difference_in (&scene->job, held, result, 8), >, 0.03);

  /* Nothing of the pair's own style shows once the lock holds everything. */
  g_autoptr (MotleyLock) full = motley_lock_new ((guint8[]){ 1 }, 1, 1, &params, NULL, NULL);
  g_autoptr (MotleyLock) all = lock_new_like (full, &params, NULL, outer->held_styles);
  motley_pair_set_lock (other, all);
  MotleyParams top = params_from (QUICK);
  int width, height;
  g_autofree float *usage = motley_pair_usage (other, &top, 0, &width, &height, NULL, NULL);
  for (int i = 0; i < width * height; i++)
    g_assert_cmpfloat (usage[i], ==, 0);
}

typedef struct
{
  MotleyPicture *picture;
  int pixels_read;
} Counted;

static gboolean
read_and_count (const MotleyRect *rect, float *pixels, gpointer data, GError **error)
{
  Counted *counted = data;
  counted->pixels_read += rect->width * rect->height;
  return motley_picture_read (counted->picture, rect, pixels, error);
}

SCENE_TEST (test_panning_under_a_lock_of_another_stroke_size_prepares_nothing)
{
  g_autoptr (MotleyPicture) real_content = picture_of (scene->content),
                            real_style = picture_of (scene->style);
  Counted counts[] = { { real_content, 0 }, { real_style, 0 } };
  g_autoptr (MotleyPicture) content =
      motley_picture_new ("content", SCENE_WIDTH, SCENE_HEIGHT, read_and_count, &counts[0], NULL, NULL);
  g_autoptr (MotleyPicture) style = motley_picture_new ("style", scene->style->width, scene->style->height,
                                                        read_and_count, &counts[1], NULL, NULL);
  g_autoptr (MotleyPair) pair = motley_pair_new (content, &style, 1);
  g_autoptr (MotleyLock) lock = lock_column (4, "stroke-size=4 style-turns=1", NULL);
  motley_pair_set_lock (pair, lock);
  block_free (render (pair, scene->content, QUICK));
  counts[0].pixels_read = counts[1].pixels_read = 0;
  SCOPED Tensor *part =
      try_render (pair, scene->content, QUICK, &(MotleyRect){ 300, 0, 200, 100 }, NULL, NULL);
  g_assert_nonnull (part);
  g_assert_cmpint (counts[0].pixels_read, ==, 20000);
  g_assert_cmpint (counts[1].pixels_read, ==, 0);
}

/* The largest change from one column of pixels to the next, as a mean down the column. */
static double
sharpest_step (const Tensor *picture)
{
  double sharpest = 0;
  for (int x = 1; x < picture->width; x++)
    {
      double step = 0;
      for (int y = 0; y < picture->height; y++)
        step += sqrtf (pixel_energy (pixel_row (picture, y)[x] - pixel_row (picture, y)[x - 1]))
                / picture->height;
      sharpest = MAX (sharpest, step);
    }
  return sharpest;
}

SCENE_TEST (test_the_seam_does_not_show)
{
  SCOPED Tensor *held = render (scene->pair, scene->content, QUICK "seed=1");
  SCOPED Tensor *free = render (scene->pair, scene->content, QUICK "seed=2");
  g_autoptr (MotleyLock) lock = lock_column (4, QUICK "seed=1", NULL);
  motley_pair_set_lock (scene->pair, lock);
  SCOPED Tensor *joined = render (scene->pair, scene->content, QUICK "seed=2");
  double usual = MAX (sharpest_step (held), sharpest_step (free));
  g_assert_cmpfloat (sharpest_step (joined), <, 1.2 * usual);
  for (int y = 0; y < SCENE_HEIGHT; y++)
    pixel_row (free, y)[SCENE_WIDTH / 2] = pixel_row (held, y)[SCENE_WIDTH / 2];
  g_assert_cmpfloat (sharpest_step (free), >, 1.5 * usual); /* a plain cut would show */
}

SCENE_TEST (test_the_seam_keeps_wide_colours)
{
  const Pixel wide = { 1.09f, -0.23f, 0.4f, 1 };
  for (int i = 0; i < tensor_positions (scene->content); i++)
    pixel_row (scene->content, 0)[i] = wide;
  g_autoptr (MotleyLock) lock = lock_column (4, QUICK "keep-colors=1", NULL);
  motley_pair_set_lock (scene->pair, lock);
  SCOPED Tensor *result = render (scene->pair, scene->content, QUICK "keep-colors=1 seed=2");
  for (int x = 0; x < SCENE_WIDTH; x++)
    {
      double green = 0;
      for (int y = 0; y < SCENE_HEIGHT; y++)
        green += pixel_row (result, y)[x][1] / SCENE_HEIGHT;
      g_assert_cmpfloat_with_epsilon (green, wide[1], 0.12);
    }
}

SCENE_TEST (test_empty_and_full_masks)
{
  SCOPED Tensor *held = render (scene->pair, scene->content, QUICK "seed=1");
  SCOPED Tensor *free = render (scene->pair, scene->content, QUICK "seed=2");
  MotleyParams params = params_from (QUICK "seed=1");
  for (guint8 full = 0; full < 2; full++)
    {
      g_autoptr (MotleyLock) lock = motley_lock_new (&full, 1, 1, &params, NULL, NULL);
      motley_pair_set_lock (scene->pair, lock);
      SCOPED Tensor *joined = render (scene->pair, scene->content, QUICK "seed=2");
      g_assert_true (same_bytes (joined, full ? held : free));
    }
}

static void
test_a_large_mask_keeps_one_white_pixel (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *pixels = constant_tensor (&job, 4096, 8, 4, 0);
  pixel_row (pixels, 7)[4095] = (Pixel){ 1, 1, 1, 1 };
  pixel_row (pixels, 0)[0] = (Pixel){ 1, 1, 1, 0 };
  g_autoptr (MotleyPicture) picture = picture_of (pixels);
  MotleyParams params = params_from ("");
  g_autoptr (MotleyLock) lock = motley_lock_new_from_picture (picture, &params, NULL, NULL);
  int width, height;
  const guint8 *mask = motley_lock_get_mask (lock, &width, &height);
  g_assert_cmpint (width, ==, MOTLEY_LONGEST_MASK_SIDE);
  g_assert_cmpint (height, ==, 2);
  for (int i = 0; i < width * height; i++)
    g_assert_cmpint (mask[i], ==, i == width * height - 1 ? 255 : 0);
}

static void
test_too_many_locks_are_refused (void)
{
  g_autoptr (MotleyLock) lock = NULL;
  for (int i = 0; i < MOTLEY_MOST_LOCKS; i++)
    {
      g_autoptr (MotleyLock) earlier = lock;
      lock = lock_column (0, "", earlier);
      g_assert_nonnull (lock);
    }
  g_assert_null (lock_column (0, "", lock));
}

SCENE_TEST (test_a_crop_is_that_part)
{
  MotleyRect rect = { 30, 20, 100, 90 };
  SCOPED Tensor *part = tensor_crop (&scene->job, scene->style, rect);
  g_autoptr (MotleyPicture) whole = picture_of (scene->style), cut = picture_of (part);
  g_autoptr (MotleyPicture) crop = motley_picture_new_crop (whole, &rect, NULL);
  g_autofree char *of_crop = motley_picture_digest (crop, NULL, NULL),
                  *of_cut = motley_picture_digest (cut, NULL, NULL);
  g_assert_cmpstr (of_crop, ==, of_cut);
  pixel_row (part, 89)[99][1] = 1 - pixel_row (part, 89)[99][1] > 0.5f;
  g_autofree char *changed = motley_picture_digest (cut, NULL, NULL);
  g_assert_cmpstr (changed, !=, of_cut);
  g_assert_null (motley_picture_new_crop (whole, &(MotleyRect){ 100, 0, 91, 1 }, NULL));
}

/* Recipes store it. The sum is zlib's for the bytes 255 0 128 255 0 0 0 0. */
static void
test_the_digest_is_fixed (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *pixels = picture_new (&job, 2, 1, FALSE);
  pixel_row (pixels, 0)[0] = (Pixel){ 2, NAN, 0.5f, 1 };
  pixel_row (pixels, 0)[1] = (Pixel){ 1, 1, 1, 0 };
  g_autoptr (MotleyPicture) picture = picture_of (pixels);
  g_autofree char *digest = motley_picture_digest (picture, NULL, NULL);
  g_assert_cmpstr (digest, ==, "2x1:97bd0adb");
}

SCENE_TEST (test_usage_lies_where_the_style_is_visible)
{
  SCOPED Tensor *style = sample_picture (&scene->job, 320, 256, 2);
  for (int i = 0; i < tensor_positions (style); i++)
    pixel_row (style, 0)[i][3] = i % 320 >= 160;
  g_autoptr (MotleyPair) pair = pair_of (scene->content, style);
  g_autoptr (MotleyPicture) unused = picture_of (scene->style);
  motley_pair_add_style (pair, &unused, 1);
  static const char *const cases[] = { QUICK "style-weights=1,0 style-turns=1",
                                       QUICK "style-weights=1,0 method=avatar" };
  for (gsize k = 0; k < 2 * G_N_ELEMENTS (cases); k++)
    {
      MotleyParams params = params_from (cases[k / 2]);
      int width, height;
      g_autofree float *usage = motley_pair_usage (pair, &params, k % 2, &width, &height, NULL, NULL);
      double halves[2] = { 0 };
      for (int i = 0; i < width * height; i++)
        halves[2 * (i % width) >= width] += usage[i] / (width * height);
      g_assert_cmpfloat (halves[0], ==, 0);
      g_assert_true (k % 2 == 0 ? halves[1] > 0.1 : halves[1] == 0);
    }
}

SCENE_TEST (test_a_new_content_paints_as_in_a_new_pair)
{
  block_free (render (scene->pair, scene->content, QUICK));
  for (int width = SCENE_WIDTH; width > 100; width -= 500)
    {
      SCOPED Tensor *content = sample_picture (&scene->job, width, SCENE_HEIGHT, 3);
      g_autoptr (MotleyPicture) picture = picture_of (content);
      g_autoptr (MotleyPair) other = pair_of (content, scene->style);
      motley_pair_set_content (scene->pair, picture);
      SCOPED Tensor *used = render (scene->pair, content, QUICK), *fresh = render (other, content, QUICK);
      g_assert_true (same_bytes (used, fresh));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  ADD (held_pixels_stay_and_the_rest_changes);
  ADD (locks_stack_and_repeat_in_a_new_pair);
  ADD (a_lock_keeps_its_own_styles);
  ADD (panning_under_a_lock_of_another_stroke_size_prepares_nothing);
  ADD (the_seam_does_not_show);
  ADD (the_seam_keeps_wide_colours);
  ADD (empty_and_full_masks);
  ADD (a_crop_is_that_part);
  ADD (usage_lies_where_the_style_is_visible);
  ADD (a_new_content_paints_as_in_a_new_pair);
  g_test_add_func ("/a_large_mask_keeps_one_white_pixel", test_a_large_mask_keeps_one_white_pixel);
  g_test_add_func ("/too_many_locks_are_refused", test_too_many_locks_are_refused);
  g_test_add_func ("/the_digest_is_fixed", test_the_digest_is_fixed);
  return g_test_run ();
}
