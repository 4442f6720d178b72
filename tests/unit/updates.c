/* Fingerprints, and painting again only what has changed. */
#include <math.h>
#include <string.h>

#include "image/fingerprint.h"
#include "image/stencil.h"

#define SCENE_WIDTH 420
#define SCENE_HEIGHT 300
#include "scene.h"

#define QUICK "stroke-size=4 "

static char *
fingerprint_of (const Tensor *pixels)
{
  g_autoptr (MotleyPicture) picture = picture_of (pixels);
  g_autofree char *fingerprint = NULL, *digest = picture_digest (picture, 2, &fingerprint, NULL, NULL);
  g_assert_nonnull (digest);
  return g_strdup (fingerprint);
}

static MotleyStencil *
changes_between (const Tensor *before, const Tensor *now)
{
  g_autofree char *old = fingerprint_of (before), *new = fingerprint_of (now);
  return fingerprint_changes (old, new);
}

static int
changed_cells (const Tensor *before, const Tensor *now)
{
  g_autoptr (MotleyStencil) changes = changes_between (before, now);
  int count = 0;
  for (int i = 0; i < changes->width * changes->height; i++)
    count += changes->cells[i] != 0;
  return count;
}

static Tensor *
retouched (Job *job, const Tensor *content, MotleyRect spot)
{
  Tensor *copy = tensor_copy (job, content);
  for (int y = spot.y; y < spot.y + spot.height; y++)
    for (int x = spot.x; x < spot.x + spot.width; x++)
      for (int c = 0; c < 3; c++)
        tensor_at (copy, x, y)[c] = fmodf (tensor_at (copy, x, y)[c] + 0.5f, 1);
  return copy;
}

static MotleyRect
random_spot (int side)
{
  return (MotleyRect){ g_test_rand_int_range (0, SCENE_WIDTH - side),
                       g_test_rand_int_range (0, SCENE_HEIGHT - side), side, side };
}

/* Recipes store them. */
static void
test_fingerprints_never_change (void)
{
  Job job = job_start (1, NULL);
  SCOPED Tensor *picture = tensor_new (&job, 27, 17, 4, FALSE);
  for (int i = 0; i < 27 * 17 * 4; i++)
    picture->values[i] = (float) (i * i / 7 % 256) / 255;
  g_autofree char *fingerprint = fingerprint_of (picture);
  g_assert_cmpstr (fingerprint, ==, "27x17:f9139d41d16562f771");
}

SCENE_TEST (test_a_retouch_is_found_and_rounding_is_not)
{
  for (int i = 0; i < 20; i++)
    {
      SCOPED Tensor *now = retouched (&scene->job, scene->content, random_spot (6));
      g_assert_cmpint (changed_cells (scene->content, now), >=, 1);
      g_assert_cmpint (changed_cells (scene->content, now), <=, 4);
    }
  SCOPED Tensor *rounded = random_tensor (&scene->job, SCENE_WIDTH, SCENE_HEIGHT, 4);
  for (int i = 0; i < tensor_positions (rounded); i++)
    pixel_row (rounded, 0)[i] =
        pixel_row (scene->content, 0)[i] + pixel_row (rounded, 0)[i] * (Pixel){ 2, 2, 2 } / 255;
  g_assert_cmpint (changed_cells (scene->content, rounded), ==, 0);
}

/* In a picture that is dark on the left and light on the right, a digit would tell its side if it followed
 * the tone. */
static void
test_a_fingerprint_does_not_show_the_picture (void)
{
  Job job = job_start (1, NULL);
  SCOPED Tensor *picture = constant_tensor (&job, 420, 420, 4, 1);
  for (int i = 0; i < tensor_positions (picture); i++)
    pixel_row (picture, 0)[i] *=
        i % 420 < 210 ? (Pixel){ 0.2f, 0.2f, 0.2f, 1 } : (Pixel){ 0.8f, 0.8f, 0.8f, 1 };
  g_autofree char *fingerprint = fingerprint_of (picture);
  const char *digits = strchr (fingerprint, ':') + 1;
  int counts[2][16] = { 0 }, all = (int) strlen (digits), told = 0;
  for (int i = 0; i < all; i++)
    counts[i / 3 % 42 / 21][g_ascii_xdigit_value (digits[i])]++;
  for (int digit = 0; digit < 16; digit++)
    told += MAX (counts[0][digit], counts[1][digit]);
  g_assert_cmpfloat ((double) told / all, <, 0.56);
}

static void
test_other_texts_are_no_fingerprints (void)
{
  const char *const texts[] = { "",        "8x8",     "8x8:",     "8x8:00", "8x8:0000",
                                "8x8:00g", "0x8:000", "-8x8:000", "9x8:000" };
  g_autoptr (MotleyStencil) same = fingerprint_changes ("8x8:000", "8x8:000");
  g_assert_nonnull (same);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_null (fingerprint_changes (texts[i], "8x8:000"));
}

static Tensor *
try_update (Scene *scene, const Tensor *earlier, const Tensor *now, MotleyStencil *changes,
            const char *options, GError **error)
{
  g_autoptr (MotleyPair) pair = pair_of (now, scene->style);
  g_autoptr (MotleyPicture) result = picture_of (earlier);
  motley_pair_set_earlier (pair, result, changes);
  return try_render (pair, now, options, NULL, NULL, error);
}

/* The earlier result is noise, as if painted by hand. The margin is the manual's. */
SCENE_TEST (test_pixels_beyond_the_margin_stay_exactly)
{
  SCOPED Tensor *earlier = random_tensor (&scene->job, SCENE_WIDTH, SCENE_HEIGHT, 4);
  for (int i = 0; i < 4 * tensor_positions (earlier); i++)
    earlier->values[i] = fabsf (earlier->values[i]);
  const char *const options[] = { QUICK, QUICK "keep-colors=1 seamless=1", QUICK "method=avatar" };
  for (gsize k = 0; k < G_N_ELEMENTS (options); k++)
    {
      MotleyRect spot = random_spot (24);
      SCOPED Tensor *now = retouched (&scene->job, scene->content, spot);
      g_autoptr (MotleyStencil) changes = changes_between (scene->content, now);
      SCOPED Tensor *updated = try_update (scene, earlier, now, changes, options[k], NULL);
      for (int y = 0; y < SCENE_HEIGHT; y++)
        for (int x = 0; x < SCENE_WIDTH; x++)
          {
            double distance = hypot (x - CLAMP (x, spot.x, spot.x + 23), y - CLAMP (y, spot.y, spot.y + 23));
            Pixel gap = pixel_row (updated, y)[x] - pixel_row (earlier, y)[x];
            if (distance > sqrt (SCENE_WIDTH * SCENE_HEIGHT) / 10 + 10)
              g_assert_true (pixel_energy (gap) == 0 && gap[3] == 0);
            if (distance == 0)
              g_assert_cmpfloat_with_epsilon (pixel_row (updated, y)[x][3], 1, 1e-3);
          }
    }
}

/* The sum of the squared steps between neighbours, where an update has changed one and not the other. */
static double
steps_at_joint (const Tensor *shown, const Tensor *earlier, const Tensor *updated)
{
  double total = 0;
  for (int i = 1; i < tensor_positions (shown); i++)
    if (i % SCENE_WIDTH > 0
        && (pixel_energy (pixel_row (updated, 0)[i] - pixel_row (earlier, 0)[i]) > 0)
               != (pixel_energy (pixel_row (updated, 0)[i - 1] - pixel_row (earlier, 0)[i - 1]) > 0))
      total += pixel_energy (pixel_row (shown, 0)[i] - pixel_row (shown, 0)[i - 1]);
  return total;
}

SCENE_TEST (test_the_joint_does_not_show_even_with_another_seed)
{
  SCOPED Tensor *earlier = render (scene->pair, scene->content, QUICK),
                *now = retouched (&scene->job, scene->content, (MotleyRect){ 180, 120, 50, 50 });
  g_autoptr (MotleyStencil) changes = changes_between (scene->content, now);
  SCOPED Tensor *updated = try_update (scene, earlier, now, changes, QUICK "seed=2", NULL);
  g_assert_cmpfloat (steps_at_joint (updated, earlier, updated), >, 0);
  g_assert_cmpfloat (steps_at_joint (updated, earlier, updated), <,
                     1.2 * steps_at_joint (earlier, earlier, updated));
}

/* With `-m slow` each allocation fails in turn. */
SCENE_TEST (test_allocations_may_fail)
{
  SCOPED Tensor *now = retouched (&scene->job, scene->content, random_spot (24));
  g_autoptr (MotleyStencil) changes = changes_between (scene->content, now);
  block_fail_after (G_MAXINT);
  block_free (try_update (scene, scene->content, now, changes, QUICK "threads=1", NULL));
  int count = G_MAXINT - block_fail_after (-1), step = g_test_slow () ? 1 : count / 4;
  /* The first allocation is the test's own. */
  for (int successes = 1; successes < count; successes += g_test_rand_int_range (1, 2 * step))
    {
      g_autoptr (GError) error = NULL;
      block_fail_after (successes);
      g_assert_null (try_update (scene, scene->content, now, changes, QUICK "threads=1", &error));
      block_fail_after (-1);
      g_assert_error (error, MOTLEY_ERROR, MOTLEY_ERROR_NO_MEMORY);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  g_test_add_func ("/fingerprints_never_change", test_fingerprints_never_change);
  g_test_add_func ("/a_fingerprint_does_not_show_the_picture", test_a_fingerprint_does_not_show_the_picture);
  g_test_add_func ("/other_texts_are_no_fingerprints", test_other_texts_are_no_fingerprints);
  ADD (a_retouch_is_found_and_rounding_is_not);
  ADD (pixels_beyond_the_margin_stay_exactly);
  ADD (the_joint_does_not_show_even_with_another_seed);
  ADD (allocations_may_fail);
  return g_test_run ();
}
