/* Reading a host's picture: in bytes, on several threads, and through a reduced copy. */
#include <math.h>

#include "image/bytes.h"
#include "image/fingerprint.h"
#include "image/reduced.h"
#include "support.h"

static void
test_bytes_come_back (void)
{
  for (int trial = 0; trial < 40; trial++)
    {
      gsize bands = 3 + trial % 2, count = g_test_rand_int_range (1, 700);
      g_autofree guint8 *bytes = g_malloc0 (bands * count), *back = g_malloc (bands * count);
      g_autofree float *pixels = g_new (float, 4 * count);
      for (gsize i = 0; i < bands * count; i++)
        bytes[i] = g_test_rand_int ();
      bytes_to_pixels (bytes, (int) bands, count, pixels);
      for (gsize i = 0; i < count; i++)
        for (gsize c = 0; c < 4; c++)
          g_assert_cmpfloat (pixels[4 * i + c], ==, c < bands ? bytes[i * bands + c] / 255.0f : 1);
      pixels_to_bytes (pixels, count, (int) bands, back);
      g_assert_cmpmem (back, bands * count, bytes, bands * count);
    }
  guint8 odd[4];
  pixels_to_bytes ((float[]){ NAN, -1, INFINITY, 0.5f }, 1, 4, odd);
  g_assert_cmpmem (odd, 4, "\0\0\xff\x80", 4);
}

/* With a clear border on the left and at the top. */
static Tensor *
framed_picture (Job *job, int width, int height)
{
  Tensor *pixels = sample_picture (job, width, height, 1);
  for (int i = 0; i < width * height; i++)
    pixel_row (pixels, 0)[i][3] = i % width >= 30 && i / width >= 20;
  return pixels;
}

static void
test_threads_read_what_one_does (void)
{
  Job job = job_start (3, NULL);
  SCOPED Tensor *pixels = framed_picture (&job, 2301, 903);
  g_autoptr (MotleyPicture) plain = picture_of (pixels), shared = picture_of (pixels);
  shared->is_threadsafe = TRUE;
  MotleyRect rect = { 7, 5, 2200, 890 };
  SCOPED Tensor *wanted = picture_read_scaled (&job, plain, rect, 320, 130, NULL),
                *got = picture_read_scaled (&job, shared, rect, 320, 130, NULL);
  g_assert_true (same_bytes (got, wanted));
  g_autofree char *fingerprint = NULL, *other = NULL,
                  *digest = picture_digest (plain, 1, &fingerprint, NULL, NULL),
                  *own = picture_digest (shared, 3, &other, NULL, NULL);
  g_assert_cmpstr (own, ==, digest);
  g_assert_cmpstr (other, ==, fingerprint);
}

static void
test_a_reduced_picture_stands_in (void)
{
  Job job = job_start (2, NULL);
  SCOPED Tensor *pixels = framed_picture (&job, 900, 500);
  g_autoptr (MotleyPicture) whole = picture_of (pixels),
                            reduced = picture_new_reduced (whole, whole, 20000, 2, NULL);
  MotleyRect visible = picture_visible_bounds (&job, reduced);
  g_assert_cmpmem (&visible, sizeof visible, (&(MotleyRect){ 30, 20, 870, 480 }), sizeof visible);
  g_autofree char *digest = motley_picture_digest (whole, NULL, NULL),
                  *own = motley_picture_digest (reduced, NULL, NULL);
  g_assert_cmpstr (own, ==, digest);
  SCOPED Tensor *wanted = picture_read_scaled (&job, whole, visible, 180, 100, NULL),
                *got = picture_read_scaled (&job, reduced, visible, 180, 100, NULL);
  g_assert_cmpfloat (mean_difference (got, wanted), <, 1.0 / 255);
  /* A guide reads it through another picture. */
  g_autoptr (MotleyPicture) part = motley_picture_new_crop (reduced, &visible, NULL);
  SCOPED Tensor *through = picture_read_scaled (&job, part, (MotleyRect){ 0, 0, 870, 480 }, 180, 100, NULL);
  g_assert_cmpfloat (mean_difference (through, wanted), <, 2.0 / 255);
  for (int area = 20000; area > 100; area /= 3)
    {
      SCOPED Tensor *middle = picture_read (&job, whole, rect_middle (visible, area)),
                    *kept = picture_read (&job, reduced, rect_middle (visible, area));
      g_assert_true (same_bytes (kept, middle));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  g_test_add_func ("/bytes-come-back", test_bytes_come_back);
  g_test_add_func ("/threads-read-what-one-does", test_threads_read_what_one_does);
  g_test_add_func ("/a-reduced-picture-stands-in", test_a_reduced_picture_stands_in);
  return g_test_run ();
}
