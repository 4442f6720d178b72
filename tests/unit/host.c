/* The library inside another program, which does not call motley_init() and has thread counts of its own. */
#include <cblas.h>

#include "support.h"

/* Unlike the other tests, these start no job of their own, since it would keep OpenBLAS on one thread. */
static gboolean
read_waves (const MotleyRect *rect, float *pixels, gpointer pitch, GError **error G_GNUC_UNUSED)
{
  for (int y = rect->y; y < rect->y + rect->height; y++)
    for (int x = rect->x; x < rect->x + rect->width; x++)
      for (int c = 0; c < 4; c++)
        *pixels++ =
            c < 3 ? ABS ((x * (c + 1) + y * GPOINTER_TO_INT (pitch) + (x ^ y) % 64) % 510 - 255) / 255.0f : 1;
  return TRUE;
}

static GBytes *
paint_in_a_host_with (int threads, const char *method)
{
  openblas_set_num_threads (threads);
  omp_set_num_threads (threads);
  g_autoptr (MotleyPicture) content =
      motley_picture_new ("content", 300, 200, read_waves, GINT_TO_POINTER (3), NULL, NULL);
  g_autoptr (MotleyPicture) style =
      motley_picture_new ("style", 256, 256, read_waves, GINT_TO_POINTER (7), NULL, NULL);
  g_autoptr (MotleyPair) pair = motley_pair_new (content, &style, 1);
  g_autofree char *options = g_strdup_printf ("stroke-size=3 method=%s threads=%d", method, threads);
  MotleyParams params = params_from (options);
  int width, height;
  float *pixels = motley_pair_preview (pair, &params, &width, &height, NULL, NULL);
  g_assert_nonnull (pixels);
  return g_bytes_new_take (pixels, sizeof (Pixel) * width * height);
}

static void
test_the_hosts_threads_change_no_pixel (gconstpointer method)
{
  g_autoptr (GBytes) one = paint_in_a_host_with (1, method), two = paint_in_a_host_with (2, method);
  g_assert_true (g_bytes_equal (one, two));
}

static void
test_the_host_keeps_its_thread_counts (void)
{
  g_bytes_unref (paint_in_a_host_with (2, "brush"));
  g_assert_cmpint (omp_get_max_threads (), ==, 2);
  if (openblas_get_parallel () == OPENBLAS_THREAD)
    g_assert_cmpint (openblas_get_num_threads (), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_message ("%s", openblas_get_config ());
  g_test_add_func ("/the-host-keeps-its-thread-counts", test_the_host_keeps_its_thread_counts);
  g_test_add_data_func ("/the-hosts-threads-change-no-pixel/brush", "brush",
                        test_the_hosts_threads_change_no_pixel);
  g_test_add_data_func ("/the-hosts-threads-change-no-pixel/wct", "wct",
                        test_the_hosts_threads_change_no_pixel);
  return g_test_run ();
}
