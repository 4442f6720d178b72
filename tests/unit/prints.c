/* Larger results, the grain of prints, rough edges and patched joints. */
#include "image/enlarged.h"
#include "image/stroke.h"
#include "match/patchwork.h"
#include "support.h"

static MotleyRect
random_region (const Tensor *picture)
{
  int x = g_test_rand_int_range (0, picture->width), y = g_test_rand_int_range (0, picture->height);
  return (MotleyRect){ x, y, g_test_rand_int_range (0, picture->width - x) + 1,
                       g_test_rand_int_range (0, picture->height - y) + 1 };
}

static void
assert_region_is_part_of (Job *job, const Tensor *whole, MotleyPair *pair, Tensor *content,
                          const char *options, MotleyRect region)
{
  SCOPED Tensor *part = try_render (pair, content, options, &region, NULL, NULL);
  SCOPED Tensor *got = tensor_crop (job, part, region), *wanted = tensor_crop (job, whole, region);
  g_assert_cmpfloat (worst_difference (got, wanted), <, 1e-5);
}

/* A round hole in the middle, which hides that colour. */
static Tensor *
holed_picture (Job *job, Pixel hidden)
{
  Tensor *picture = sample_picture (job, 300, 131, 1);
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      if (hypot (x - 150, y - 65) < 35)
        pixel_row (picture, y)[x] = hidden;
  return picture;
}

static void
test_neither_region_nor_threads_nor_hidden_colour_count (gconstpointer more)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = holed_picture (&job, (Pixel){ 0 }),
                *other = holed_picture (&job, (Pixel){ 1, 0, 1 }),
                *style = sample_picture (&job, 150, 130, 2);
  g_autoptr (MotleyPair) pair = pair_of (content, style), twin = pair_of (other, style);
  g_autofree char *options = g_strconcat ("stroke-size=4 match-subjects=0 threads=3 ", more, NULL),
                  *alone = g_strconcat (options, " threads=1", NULL);
  SCOPED Tensor *whole = render (pair, content, options), *again = render (twin, other, alone);
  for (int i = 0; i < tensor_positions (whole); i++)
    if (pixel_row (whole, 0)[i][3] > 0)
      g_assert_cmpmem (pixel_row (whole, 0) + i, sizeof (Pixel), pixel_row (again, 0) + i, sizeof (Pixel));
  for (int round = 0; round < 6; round++)
    assert_region_is_part_of (&job, whole, pair, content, options, random_region (whole));
}

/* Its working size has another shape. */
static void
test_a_ribbon_has_no_joints_between_regions (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 30000, 3, 1), *style = sample_picture (&job, 150, 130, 2);
  g_autoptr (MotleyPair) pair = pair_of (content, style);
  const char *options = "stroke-size=4 match-subjects=0 print-grain=oil scale=4";
  SCOPED Tensor *whole = try_render (pair, content, options, &(MotleyRect){ 0, 0, 3000, 12 }, NULL, NULL);
  for (int y = 0; y < 12; y += 3)
    assert_region_is_part_of (&job, whole, pair, content, options, (MotleyRect){ 0, y, 3000, 1 });
}

static void
test_a_stroke_lies_within_its_spans (void)
{
  Job job = job_start (1, NULL);
  SCOPED guint32 *bristles = bristles_new (&job);
  MotleyRect rect = { -60, -60, 120, 120 };
  for (int round = 0; round < 200; round++)
    {
      float angle = round < 8 ? round * (float) G_PI_4 : (float) g_test_rand_double_range (0, 7),
            width = (float) g_test_rand_double_range (2, 9);
      Stroke stroke = { 0.3f,
                        -0.6f,
                        cosf (angle),
                        sinf (angle),
                        4 * width,
                        width,
                        (float) g_test_rand_double_range (-0.8, 0.8),
                        2.2f,
                        round };
      int touched = 0;
      for (int y = rect.y, span[2]; y < rect.y + rect.height; y++)
        {
          stroke_span (&stroke, rect.x, rect.width, y, span);
          for (int x = 0; x < rect.width; x++)
            if (stroke_touch (&stroke, bristles, rect.x + x, y).depth > 0)
              {
                touched++;
                g_assert_true (x >= span[0] && x < span[1]);
                g_assert_cmpfloat (hypot (rect.x + x, y), <, stroke_reach (&stroke));
              }
        }
      g_assert_cmpfloat (touched, >, 6 * width * width);
    }
}

static void
test_an_enlarged_edge_does_not_ring_and_wide_colours_stay (void)
{
  Job job = job_start (1, NULL);
  SCOPED Tensor *small = constant_tensor (&job, 9, 1, 4, 1);
  for (int x = 0; x < 4; x++)
    pixel_row (small, 0)[x] = (Pixel){ -0.25f, 0, 1.5f, 1 };
  g_autoptr (MotleyPicture) picture = picture_of (small), large = picture_new_enlarged (picture, 40, 3, 1);
  SCOPED Tensor *pixels = picture_read (&job, large, (MotleyRect){ 0, 0, 40, 3 });
  const Pixel *row = pixel_row (pixels, 1);
  g_assert_cmpfloat (row[0][0], ==, -0.25f);
  g_assert_cmpfloat (row[0][2], ==, 1.5f);
  g_assert_cmpfloat (row[39][0], ==, 1);
  for (int x = 1; x < 40; x++)
    g_assert_true (row[x][0] >= row[x - 1][0] && row[x][2] <= row[x - 1][2]);
}

static void
test_a_patchwork_reads_as_it_was_laid (void)
{
  Job job = job_start (0, NULL);
  for (Wraps wraps = WRAPS_ACROSS; wraps <= (WRAPS_ACROSS | WRAPS_DOWN); wraps++)
    {
      SCOPED Tensor *content = sample_picture (&job, 177, 131, 1), *patched = tensor_copy (&job, content);
      Patchwork patchwork = patchwork_new (&job, patched, wraps);
      g_autoptr (MotleyPicture) picture = picture_of (content);
      MotleyRect whole = { 0, 0, 177, 131 };
      SCOPED Tensor *own = picture_read (&job, picture, whole);
      SCOPED Tensor *read = patchwork_read (&job, &patchwork, picture, own, whole);
      g_assert_cmpfloat (worst_difference (read, patched), <, 1e-5);
      for (int down = 0; down < 2; down++)
        {
          int x = down ? 88 : 0, y = down ? 0 : 65;
          g_assert_cmpint (pixel_energy (pixel_row (patched, y)[x] - pixel_row (content, y)[x]) > 0, ==,
                           wraps_along (wraps, down));
        }
      patchwork_clear (&patchwork);
    }
}

static void
test_a_picture_that_tiles_is_left_alone (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = constant_tensor (&job, 96, 64, 4, 1);
  for (int y = 0; y < 64; y++)
    for (int x = 0; x < 96; x++)
      pixel_row (content, y)[x][0] = (float) (0.5 + 0.4 * sin (x * G_PI / 12) * cos (y * G_PI / 16));
  SCOPED Tensor *patched = tensor_copy (&job, content);
  g_assert_null (patchwork_new (&job, patched, WRAPS_ACROSS | WRAPS_DOWN).sources);
  g_assert_true (same_bytes (patched, content));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  g_test_add_data_func ("/one-picture/oil", "scale=3.3 print-grain=oil rough-edge=1 seamless=1",
                        test_neither_region_nor_threads_nor_hidden_colour_count);
  g_test_add_data_func ("/one-picture/faint-paper",
                        "scale=2.7 print-grain=paper rough-edge=1 seamless=across strength=0.1",
                        test_neither_region_nor_threads_nor_hidden_colour_count);
  g_test_add_func ("/one-picture/ribbon", test_a_ribbon_has_no_joints_between_regions);
  g_test_add_func ("/stroke-spans", test_a_stroke_lies_within_its_spans);
  g_test_add_func ("/enlarged", test_an_enlarged_edge_does_not_ring_and_wide_colours_stay);
  g_test_add_func ("/patchwork/reads-as-laid", test_a_patchwork_reads_as_it_was_laid);
  g_test_add_func ("/patchwork/leaves-a-tile", test_a_picture_that_tiles_is_left_alone);
  return g_test_run ();
}
