/* From drawings to stencils. tests/cli/test_guides.py paints with such drawings, and with JPEG files. */
#include <math.h>

#include "image/resample.h"
#include "image/stencil.h"
#include "support.h"

#define RED 0xff0000
#define YELLOW 0xffff00
#define ORANGE 0xff8000 /* the colour of a soft edge between the other two */
#define CLEAR 0x1000000

/* A disc on two bands, beside a clear strip. */
static guint32
meant_at (double across, double down)
{
  return across > 0.8 ? CLEAR : hypot (across - 0.2, down - 0.75) < 0.15 ? ORANGE : down < 0.4 ? RED : YELLOW;
}

static Tensor *
drawing_new (Job *job, int width, int height)
{
  Tensor *drawing = picture_new (job, width, height, FALSE);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        guint32 code = meant_at (MIN (0.8, (x + 0.5) / width), (y + 0.5) / height);
        pixel_row (drawing, y)[x] =
            (Pixel){ code >> 16, code >> 8 & 255, code & 255, x + 0.5 > 0.8 * width ? 0 : 255 } / 255;
      }
  return drawing;
}

static MotleyStencil *
traced (const Tensor *drawing, GError **error)
{
  g_autoptr (MotleyPicture) picture = picture_of (drawing);
  return motley_stencil_new_guide (picture, error);
}

static gboolean
is_near (guint32 colour, guint32 other)
{
  for (int shift = 0; shift < 32; shift += 8)
    if (abs ((int) (colour >> shift & 255) - (int) (other >> shift & 255)) > (shift < 24 ? 12 : 0))
      return FALSE;
  return TRUE;
}

static void
assert_is_as_meant (const Tensor *drawing, double least_share)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MotleyStencil) guide = traced (drawing, &error);
  g_assert_no_error (error);
  g_assert_cmpint (guide->colour_count, ==, 3);
  double right = 0;
  for (int y = 0; y < guide->height; y++)
    for (int x = 0; x < guide->width; x++)
      {
        int label = guide->cells[y * guide->width + x];
        right += is_near (label > 0 ? guide->colours[label - 1] : CLEAR,
                          meant_at ((x + 0.5) / guide->width, (y + 0.5) / guide->height));
      }
  g_assert_cmpfloat (right / (guide->width * guide->height), >=, least_share);
}

static void
test_a_clean_drawing_is_traced_exactly (void)
{
  Job job = job_start (1, NULL);
  SCOPED Tensor *drawing = drawing_new (&job, 300, 200);
  assert_is_as_meant (drawing, 1);
}

static void
test_soft_edges_and_noise_make_no_colours (void)
{
  Job job = job_start (1, NULL);
  SCOPED Tensor *drawing = drawing_new (&job, 300, 200), *soft = resample_blur (&job, drawing, 10),
                *noise = random_tensor (&job, 300, 200, 4);
  assert_is_as_meant (soft, 0.98);
  tensor_combine (&job, soft, 1, noise, 0.02f);
  assert_is_as_meant (soft, 0.98);
}

static void
test_any_size_will_do (void)
{
  Job job = job_start (1, NULL);
  SCOPED Tensor *small = drawing_new (&job, 40, 30), *large = drawing_new (&job, 700, 1100);
  assert_is_as_meant (small, 0.98);
  assert_is_as_meant (large, 0.995);
}

static void
test_a_clear_drawing_marks_nothing (void)
{
  Job job = job_start (1, NULL);
  SCOPED Tensor *clear = constant_tensor (&job, 50, 50, 4, 0);
  g_autoptr (MotleyPicture) picture = picture_of (clear);
  g_autoptr (MotleyStencil) guide = traced (clear, NULL), mask = motley_stencil_new_mask (picture, NULL);
  g_assert_true (guide != NULL && stencil_is_blank (guide));
  g_assert_true (mask != NULL && stencil_is_blank (mask));
}

static void
test_a_picture_with_no_flat_areas_is_refused (void)
{
  Job job = job_start (1, NULL);
  SCOPED Tensor *picture = sample_picture (&job, 200, 150, 1);
  g_autoptr (GError) error = NULL;
  g_assert_null (traced (picture, &error));
  g_assert_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE);
}

static void
test_a_mask_keeps_its_greys (void)
{
  Job job = job_start (1, NULL);
  SCOPED Tensor *drawing = picture_new (&job, 200, 200, FALSE);
  const Pixel bands[] = { { 1, 1, 1, 1 }, { 0.4f, 0.4f, 0.4f, 1 }, { 0, 0, 0, 1 }, { 1, 1, 1, 0 } };
  for (int i = 0; i < 200 * 200; i++)
    pixel_row (drawing, 0)[i] = bands[i % 200 / 50];
  g_autoptr (MotleyPicture) picture = picture_of (drawing);
  g_autoptr (MotleyStencil) mask = motley_stencil_new_mask (picture, NULL);
  const int levels[] = { 255, 102, 0, 0 };
  for (int i = 0; i < 4; i++)
    g_assert_cmpint (stencil_at (mask, (i + 0.5) / 4, 0.5), ==, levels[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/a_clean_drawing_is_traced_exactly", test_a_clean_drawing_is_traced_exactly);
  g_test_add_func ("/soft_edges_and_noise_make_no_colours", test_soft_edges_and_noise_make_no_colours);
  g_test_add_func ("/any_size_will_do", test_any_size_will_do);
  g_test_add_func ("/a_clear_drawing_marks_nothing", test_a_clear_drawing_marks_nothing);
  g_test_add_func ("/a_picture_with_no_flat_areas_is_refused", test_a_picture_with_no_flat_areas_is_refused);
  g_test_add_func ("/a_mask_keeps_its_greys", test_a_mask_keeps_its_greys);
  return g_test_run ();
}
