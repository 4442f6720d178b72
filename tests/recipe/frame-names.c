/* The order of frames, and the frames that keys stand for. */
#include "request/frame-names.h"

#include <string.h>

static void
test_natural_order (void)
{
  static const char *const names[] = {
    "0.png",
    "02.png",
    "2.png",
    "10.png",
    "99999999999999999999.png",
    "100000000000000000000.png",
    "a.png",
    "a-2.png",
    "a2 v9.png",
    "a2 v10.png",
    "A10.png",
    "b",
    "b1",
    "caf\xe9",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (names); k++)
      {
        int order = frame_names_compare (names[i], names[k]);
        g_assert_cmpint (CLAMP (order, -1, 1), ==, (i > k) - (i < k));
      }
}

static void
test_keys_find_their_frames (void)
{
  const char *const frames[] = { "caf\u00e9 1.jpg", "Frame 1.5", "Frame 1", "b.jpg", "b.png" };
  g_autoptr (GArray) places =
      keys_match ((const char *[]){ "frame 1.PNG", "Frame 1.5", "cafe\u0301 1.jpg.tif" }, 3, frames, 5, NULL);
  const KeyPlace wanted[] = { { 0, 2 }, { 1, 1 }, { 2, 0 } };
  g_assert_cmpmem (places->data, places->len * sizeof (KeyPlace), wanted, sizeof wanted);

  g_autoptr (GError) error = NULL;
  g_assert_null (keys_match ((const char *[]){ "b.tif" }, 1, frames, 5, &error));
  g_assert_nonnull (strstr (error->message, "“b.tif” matches several"));
}

static void
test_keys_of_a_video_are_numbered_from_1 (void)
{
  g_autoptr (GArray) places = keys_match ((const char *[]){ "take 3-0012.jp2", "1.png" }, 2, NULL, 12, NULL);
  const KeyPlace wanted[] = { { 0, 1 }, { 11, 0 } };
  g_assert_cmpmem (places->data, places->len * sizeof (KeyPlace), wanted, sizeof wanted);
  for (const char **key = (const char *[]){ "0.png", "13.png", "key.png", NULL }; *key != NULL; key++)
    g_assert_null (keys_match (key, 1, NULL, 12, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/natural-order", test_natural_order);
  g_test_add_func ("/keys-find-their-frames", test_keys_find_their_frames);
  g_test_add_func ("/keys-of-a-video-are-numbered-from-1", test_keys_of_a_video_are_numbered_from_1);
  return g_test_run ();
}
