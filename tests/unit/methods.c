/* The paper's methods and diversifiers. */
#include <math.h>
#include <string.h>

#include "methods/lbfgs.h"
#include "methods/method.h"
#include "methods/mrf-loss.h"
#include "support.h"

static FeatureCache *
cache_of_fixture (Job *job, Model *model, const char *key, int width, int height)
{
  Tensor *pixels = fixture (job, key, width, height, 4);
  for (int i = 0; i < width * height; i++)
    pixel_row (pixels, 0)[i][3] = 1;
  return cache_new (job, model, pixels, NULL);
}

static double
difference_from_pytorch (const char *name, gboolean in_bytes)
{
  Job job = job_start (0, NULL);
  Kernels kernels = *job.kernels;
  kernels.is_quick_in_bytes = in_bytes;
  job.kernels = &kernels;
  g_autoptr (Model) model = model_load (&job, WEIGHTS_PATH);
  g_autoptr (FeatureCache) content = cache_of_fixture (&job, model, "content", 128, 96);
  g_autoptr (FeatureCache) style = cache_of_fixture (&job, model, "style", 112, 128);
  g_autofree char *options = g_strconcat ("strength=0.8 diversity=10 seed=3 method=", name, NULL);
  MotleyParams params = params_from (options);
  SCOPED PreparedMethod *method = method_prepare (&job, (Caches){ model, content, .style = style }, &params);
  Painted result = method_paint (&job, method, &params, (Precedent){ 0 });
  SCOPED Tensor *painted = result.pixels;
  block_free (result.matches);
  SCOPED Tensor *wanted = fixture (&job, name, 128, 96, 4);
  return mean_difference (painted, wanted);
}

static void
test_matches_pytorch (gconstpointer name)
{
  g_assert_cmpfloat (difference_from_pytorch (name, FALSE), <, 0.002);
  g_assert_cmpfloat (difference_from_pytorch (name, TRUE), <, 1.5 / 255);
}

static void
test_gradient_is_the_finite_difference (gconstpointer wraps)
{
  Job job = job_start (0, NULL);
  g_autoptr (Model) model = model_load (&job, WEIGHTS_PATH);
  SCOPED Tensor *pixels = sample_picture (&job, 24, 16, 1);
  SCOPED Tensor *target3 = random_tensor (&job, 6, 4, 64);
  SCOPED Tensor *target4 = random_tensor (&job, 3, 2, 128);
  pixels->wraps = wraps != NULL ? WRAPS_ACROSS | WRAPS_DOWN : 0;
  model_prepare_gradients (&job, model, MRF_TOP_LEVEL);
  MrfLoss loss = { model, { { 3, target3, 0.7 }, { 4, target4, 1.3 }, { 4, target4, 0.2 } }, 5 };
  SCOPED Tensor *gradient = NULL;
  mrf_loss (&job, pixels, &gradient, &loss);

  const float step = 1e-3f;
  double error = 0, size = 0;
  for (int i = 0; i < 24 * 16 * 4; i += 5)
    {
      double sides[2];
      for (int side = 0; side < 2; side++)
        {
          SCOPED Tensor *moved = tensor_copy (&job, pixels);
          SCOPED Tensor *unused = NULL;
          moved->values[i] += side ? step : -step;
          sides[side] = mrf_loss (&job, moved, &unused, &loss);
        }
      error += pow ((sides[1] - sides[0]) / (2 * step) - gradient->values[i], 2);
      size += pow (gradient->values[i], 2);
    }
  /* Some steps cross a ReLU's kink, and the loss is summed in single precision. */
  g_assert_cmpfloat (sqrt (error / size), <, 0.03);
}

/* A bowl a hundred times steeper one way than another, with its bottom at 1. */
static double
bowl (Job *job, const Tensor *x, Tensor **gradient, gpointer data G_GNUC_UNUSED)
{
  double loss = 0;
  *gradient = tensor_new_like (job, x);
  for (int i = 0; i < 100; i++)
    {
      (*gradient)->values[i] = (i + 1) * (x->values[i] - 1);
      loss += (*gradient)->values[i] * (x->values[i] - 1) / 2;
    }
  return loss;
}

static void
identity (Job *job G_GNUC_UNUSED, Tensor *change G_GNUC_UNUSED)
{
}

static void
test_lbfgs_finds_the_bottom (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *x = random_tensor (&job, 5, 5, 4);
  SCOPED Tensor *bottom = constant_tensor (&job, 5, 5, 4, 1);
  g_assert_cmpfloat (lbfgs_minimise (&job, x, bowl, NULL, identity, 60), <, 1e-4);
  g_assert_cmpfloat (worst_difference (x, bottom), <, 0.01);
}

static Tensor *
render_with (MotleyPair *pair, const Tensor *content, const char *options, const char *more)
{
  g_autofree char *all = g_strjoin (" ", "stroke-size=4", options, more, NULL);
  return render (pair, content, all);
}

static void
test_seeds (gconstpointer options)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *content = sample_picture (&job, 150, 101, 1);
  SCOPED Tensor *style = sample_picture (&job, 170, 160, 2);
  g_autoptr (MotleyPair) pair = pair_of (content, style);
  g_autoptr (MotleyPair) again = pair_of (content, style);
  SCOPED Tensor *other = render_with (pair, content, options, "seed=2");
  SCOPED Tensor *one = render_with (pair, content, options, "seed=3 threads=1");
  SCOPED Tensor *five = render_with (again, content, options, "seed=3 threads=5");
  g_assert_true (same_bytes (one, five));
  g_assert_cmpfloat (mean_difference (one, other), >, 0.003);
  SCOPED Tensor *plain2 = render_with (pair, content, options, "diversity=0 dfp=0 seed=2");
  SCOPED Tensor *plain3 = render_with (pair, content, options, "diversity=0 dfp=0 seed=3 diversifier=ssn");
  g_assert_true (same_bytes (plain2, plain3));
  SCOPED Tensor *untouched = render_with (pair, content, options, "strength=0");
  g_assert_true (same_bytes (untouched, content));
}

static void
cancel_at_third_draft (const float *pixels, int width, int height, gpointer cancellable)
{
  static int drafts;
  for (int i = 0; i < 4 * width * height; i++)
    g_assert_true (i % 4 == 3 ? pixels[i] == 1 : pixels[i] >= 0 && pixels[i] <= 1);
  g_assert_cmpint (++drafts, <=, 3);
  if (drafts == 3)
    g_cancellable_cancel (cancellable);
}

static void
test_cnnmrf_shows_drafts_and_stops (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *picture = sample_picture (&job, 150, 101, 1);
  g_autoptr (MotleyPair) pair = pair_of (picture, picture);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  MotleyMonitor monitor = { .draft = cancel_at_third_draft, .data = cancellable, .cancellable = cancellable };
  g_assert_null (try_render (pair, picture, "method=cnnmrf stroke-size=2", NULL, &monitor, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_heat_map_marks_the_busy_part (void)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *style = constant_tensor (&job, 203, 171, 4, 0.5f);
  for (int y = 100; y < 150; y++)
    for (int x = 130; x < 180; x++)
      pixel_row (style, y)[x] = (Pixel){ x & 8 ? 1 : 0, y & 8 ? 1 : 0, 0, 0.5f };
  g_autoptr (MotleyPair) pair = pair_of (style, style);
  MotleyParams params = params_from ("");
  int width, height;
  g_autofree float *map = motley_pair_heat_map (pair, &params, &width, &height, NULL, NULL);
  g_assert_cmpint (width, ==, 203);
  g_assert_cmpint (height, ==, 171);
  const float *quiet = &map[(gsize) 4 * (30 * width + 30)], *busy = &map[(gsize) 4 * (125 * width + 155)];
  g_assert_cmpfloat (quiet[2], >, quiet[0] + 0.2);
  g_assert_cmpfloat (busy[0], >, busy[2] + 0.2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  g_test_add_data_func ("/matches-pytorch/style-swap", "style-swap", test_matches_pytorch);
  g_test_add_data_func ("/matches-pytorch/wct", "wct", test_matches_pytorch);
  g_test_add_data_func ("/matches-pytorch/avatar", "avatar", test_matches_pytorch);
  g_test_add_data_func ("/gradient/plain", NULL, test_gradient_is_the_finite_difference);
  g_test_add_data_func ("/gradient/wrapped", "", test_gradient_is_the_finite_difference);
  g_test_add_func ("/lbfgs-finds-the-bottom", test_lbfgs_finds_the_bottom);
  g_test_add_func ("/cnnmrf-shows-drafts-and-stops", test_cnnmrf_shows_drafts_and_stops);
  g_test_add_func ("/heat-map-marks-the-busy-part", test_heat_map_marks_the_busy_part);
  static const char *const settings[] = {
    "method=style-swap",
    "method=wct",
    "method=avatar",
    "method=cnnmrf",
    "method=medium",
    "method=medium patch-size=1 bare-paper=1",
    "method=wct patch-size=9",
    "method=style-swap patch-size=1",
    "method=avatar diversifier=ssn-normal",
    "method=avatar diversifier=content-noise",
    "method=avatar diversifier=top-k",
    "method=avatar diversifier=reshuffle",
    "method=avatar diversifier=random",
    "method=wct diversifier=ssn+content-noise",
    "method=wct diversifier=ssn+top-k",
    "diversifier=ssn+reshuffle",
    "method=avatar diversity=0 dfp=0.5",
    "method=wct diversity=0 dfp=0.6",
    "method=style-swap diversity=0 dfp=0.5",
    "diversity=0 dfp=0.5",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autofree char *path = g_strdelimit (g_strconcat ("/seeds/", settings[i], NULL), " ", ',');
      g_test_add_data_func (path, settings[i], test_seeds);
    }
  return g_test_run ();
}
