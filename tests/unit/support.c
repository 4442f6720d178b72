#include "support.h"

#include <math.h>
#include <string.h>

#include "image/read.h"

static gsize
value_count (const Tensor *tensor)
{
  return (gsize) tensor_positions (tensor) * tensor->channels;
}

Tensor *
constant_tensor (Job *job, int width, int height, int channels, float value)
{
  Tensor *tensor = tensor_new (job, width, height, channels, FALSE);
  for (gsize i = 0; i < value_count (tensor); i++)
    tensor->values[i] = value;
  return tensor;
}

Tensor *
random_tensor (Job *job, int width, int height, int channels)
{
  Tensor *tensor = tensor_new (job, width, height, channels, FALSE);
  for (gsize i = 0; i < value_count (tensor); i++)
    tensor->values[i] = g_test_rand_double_range (-1, 1);
  return tensor;
}

Tensor *
sample_picture (Job *job, int width, int height, int variant)
{
  g_autoptr (GRand) grain = g_rand_new_with_seed (variant);
  Tensor *picture = constant_tensor (job, width, height, 4, 1);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      for (int c = 0; c < 3; c++)
        {
          double u = 9.0 * x / width, v = 7.0 * y / height;
          double wave = sin (u * (1 + 0.4 * c) + 2 * sin (v + variant) + c * variant)
                        * cos (v * (1 + 0.3 * variant) + c);
          tensor_at (picture, x, y)[c] =
              0.5 + 0.35 * tanh (3 * wave) + g_rand_double_range (grain, -0.06, 0.06);
        }
  return picture;
}

static gboolean
write_tensor (const MotleyRect *rect, const float *pixels, gpointer tensor, GError **error G_GNUC_UNUSED)
{
  for (int y = 0; y < rect->height; y++)
    {
      g_assert_true (isnan (*tensor_at (tensor, rect->x, rect->y + y)));
      memcpy (tensor_at (tensor, rect->x, rect->y + y), pixels + (gsize) y * rect->width * 4,
              sizeof (Pixel) * rect->width);
    }
  return TRUE;
}

MotleyPicture *
picture_of (const Tensor *pixels)
{
  return motley_picture_new ("sample", pixels->width, pixels->height, read_tensor, (gpointer) pixels, NULL,
                             NULL);
}

MotleyParams
params_from (const char *options)
{
  MotleyParams params = motley_params_default ();
  params.model = WEIGHTS_PATH;
  g_autoptr (GError) error = NULL;
  motley_params_parse (&params, options, NULL, &error);
  g_assert_no_error (error);
  return params;
}

MotleyPair *
pair_of (const Tensor *content, const Tensor *style)
{
  g_autoptr (MotleyPicture) content_picture = picture_of (content);
  g_autoptr (MotleyPicture) style_picture = picture_of (style);
  return motley_pair_new (content_picture, &style_picture, 1);
}

Tensor *
try_render (MotleyPair *pair, const Tensor *content, const char *options, const MotleyRect *region,
            const MotleyMonitor *monitor, GError **error)
{
  Job job = job_start (0, NULL);
  MotleyParams params = params_from (options);
  SCOPED Tensor *result = constant_tensor (&job, (int) lround (content->width * params.scale),
                                           (int) lround (content->height * params.scale), 4, NAN);
  return motley_pair_render (pair, &params, region, write_tensor, result, monitor, error)
             ? g_steal_pointer (&result)
             : NULL;
}

Tensor *
render (MotleyPair *pair, const Tensor *content, const char *options)
{
  g_autoptr (GError) error = NULL;
  Tensor *result = try_render (pair, content, options, NULL, NULL, &error);
  g_assert_no_error (error);
  return result;
}

Tensor *
fixture (Job *job, const char *key, int width, int height, int channels)
{
  g_autoptr (Safetensors) file = safetensors_open (job, SOURCE_ROOT "/tests/fixtures/reference.safetensors");
  SCOPED float *values = safetensors_read (job, file, key, (int[]){ height, width, channels, 0 });
  g_assert_no_error (job->error);
  Tensor *tensor = tensor_new (job, width, height, channels, FALSE);
  memcpy (tensor->values, values, sizeof (float) * value_count (tensor));
  return tensor;
}

double
mean_difference (const Tensor *a, const Tensor *b)
{
  g_assert_cmpuint (value_count (a), ==, value_count (b));
  double total = 0;
  for (gsize i = 0; i < value_count (a); i++)
    total += a->channels == 4 && i % 4 == 3 ? 0 : fabsf (a->values[i] - b->values[i]);
  return total / tensor_positions (a) / (a->channels == 4 ? 3 : a->channels);
}

double
worst_difference (const Tensor *a, const Tensor *b)
{
  g_assert_cmpuint (value_count (a), ==, value_count (b));
  double worst = 0;
  for (gsize i = 0; i < value_count (a); i++)
    {
      double gap = fabsf (a->values[i] - b->values[i]);
      worst = isnan (gap) ? INFINITY : MAX (worst, gap);
    }
  return worst;
}

gboolean
same_bytes (const Tensor *a, const Tensor *b)
{
  return value_count (a) == value_count (b)
         && memcmp ((const char *) a->values, (const char *) b->values, sizeof (float) * value_count (a))
                == 0;
}
