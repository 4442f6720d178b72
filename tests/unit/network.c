/* Convolutions against naive loops, the layers against PyTorch, and the weights file. */
#include <math.h>
#include <string.h>

#include "network/vision.h"
#include "support.h"

static float
naive_at (const Tensor *in, const float *weights, int x, int y, int shift)
{
  double total = 0;
  for (int c = 0; c < in->channels; c++)
    for (int tap = 0; tap < 9; tap++)
      total +=
          weights[c * 9 + tap] * tensor_near (in, (x + tap % 3 - 1) >> shift, (y + tap / 3 - 1) >> shift)[c];
  return total;
}

static void
assert_convolution (Job *job, const Tensor *in, int outputs, ConvFlags flags)
{
  SCOPED Tensor *weights = random_tensor (job, 1, outputs, in->channels * 9);
  SCOPED Tensor *bias = random_tensor (job, 1, 1, outputs);
  SCOPED Conv *conv = conv_new (job, weights->values, bias->values, in->channels, outputs);
  SCOPED Tensor *out = conv_apply (job, conv, in, flags);
  int shift = flags & CONV_DOUBLE_FIRST ? 1 : 0, cell = flags & CONV_POOL_AFTER ? 2 : 1;
  g_assert_cmpint (out->width, ==, (in->width << shift) / cell);
  g_assert_cmpint (out->height, ==, (in->height << shift) / cell);
  for (int position = 0; position < tensor_positions (out); position++)
    for (int c = 0; c < outputs; c++)
      {
        int x = position % out->width, y = position / out->width;
        float wanted = flags & CONV_RELU ? 0 : -INFINITY;
        for (int i = 0; i < cell * cell; i++)
          wanted = fmaxf (wanted, bias->values[c]
                                      + naive_at (in, tensor_at (weights, 0, c), x * cell + i % 2,
                                                  y * cell + i / 2, shift));
        g_assert_cmpfloat_with_epsilon (tensor_at (out, x, y)[c], wanted, 1e-3);
      }
}

static void
test_convolution (gconstpointer kernels)
{
  Job job = job_start (3, NULL);
  job.kernels = kernels;
  for (int i = 0; i < 32; i++)
    {
      ConvFlags flags = i % 8;
      int unit = flags & CONV_POOL_AFTER ? 2 : 1;
      SCOPED Tensor *in = random_tensor (&job, unit * g_test_rand_int_range (1, 14),
                                         unit * g_test_rand_int_range (1, 9), 16 << i / 8);
      in->wraps = g_test_rand_int_range (0, (WRAPS_ACROSS | WRAPS_DOWN) + 1);
      assert_convolution (&job, in, 16 << g_test_rand_int_range (0, 4), flags);
    }
}

/* The root mean square of the error, over that of the wanted values. */
static double
relative_error (const Tensor *got, const Tensor *wanted)
{
  double errors = 0, squares = 0;
  for (int i = 0; i < tensor_positions (got) * got->channels; i++)
    {
      errors += pow (got->values[i] - wanted->values[i], 2);
      squares += pow (wanted->values[i], 2);
    }
  return sqrt (errors / squares);
}

static void
test_bytes_agree_with_floats (gconstpointer kernels)
{
  static const ConvFlags kinds[] = { CONV_LINEAR, CONV_RELU, CONV_RELU | CONV_DOUBLE_FIRST,
                                     CONV_RELU | CONV_POOL_AFTER, CONV_TO_PIXELS };
  Job job = job_start (3, NULL);
  job.kernels = kernels;
  for (int i = 0; i < 20; i++)
    {
      ConvFlags flags = kinds[i % 5];
      int inputs = 16 << i / 5, outputs = flags == CONV_TO_PIXELS ? 3 : 16 << g_test_rand_int_range (0, 4);
      SCOPED Tensor *in =
          random_tensor (&job, 4 * g_test_rand_int_range (1, 12), 2 * g_test_rand_int_range (2, 12), inputs);
      SCOPED Tensor *weights = random_tensor (&job, 1, outputs, inputs * 9),
                    *bias = random_tensor (&job, 1, 1, outputs);
      SCOPED Conv *conv = conv_new (&job, weights->values, bias->values, inputs, outputs);
      SCOPED ByteConv *byte_conv =
          byte_conv_new (&job, weights->values, bias->values, inputs, outputs, flags);
      in->wraps = g_test_rand_int_range (0, (WRAPS_ACROSS | WRAPS_DOWN) + 1);
      in->values[g_test_rand_int_range (0, tensor_positions (in) * inputs)] = 3; /* not to be cut off */
      ChannelRange range = channel_range_of (&job, in);
      for (int c = 0; c < inputs; c++)
        {
          range.affine.gains[c] = g_test_rand_double_range (0.5, 2);
          range.affine.shifts[c] = g_test_rand_double_range (-1, 1);
        }
      SCOPED Tensor *meant = channel_range_apply_affine (&job, &(ChannelRange){ .affine = range.affine }, in);
      SCOPED Tensor *wanted = conv_apply (&job, conv, meant, flags),
                    *got = byte_conv_apply (&job, byte_conv, in, &range);
      g_assert_cmpint (tensor_positions (got), ==, tensor_positions (wanted));
      g_assert_cmpfloat (relative_error (got, wanted), <, 0.03);
      ChannelRange measured = channel_range_of (&job, got);
      g_assert_cmpmem (range.highs, sizeof range.highs, measured.highs, sizeof range.highs);
    }
}

static void
test_the_network_in_bytes (gconstpointer kernels)
{
  Kernels in_bytes = *(const Kernels *) kernels;
  in_bytes.is_quick_in_bytes = TRUE;
  Job job = job_start (0, NULL);
  job.kernels = &in_bytes;
  g_autoptr (Model) model = model_load (&job, WEIGHTS_PATH);
  model_prepare (&job, model, 0, 4, TRUE);
  model_prepare (&job, model, 4, 0, TRUE);
  model_prepare (&job, model, 4, 0, FALSE);
  SCOPED Tensor *pixels = fixture (&job, "content", 128, 96, 4);
  ChannelRange range = channel_range_of (&job, pixels);
  SCOPED Tensor *wanted = model_encode (&job, model, pixels, 0, 4),
                *got = model_run (&job, model, pixels, 0, 4, &range);
  SCOPED Tensor *wanted_back = model_run (&job, model, wanted, 4, 0, NULL),
                *back = model_run (&job, model, got, 4, 0, &range);
  g_assert_cmpfloat (relative_error (got, wanted), <, 0.03);
  g_assert_cmpfloat (mean_difference (back, wanted_back), <, 2.0 / 255);

  /* Doubling must leave no grid on a flat area. */
  SCOPED Tensor *flat = tensor_crop (&job, wanted, (MotleyRect){ -8, -8, 4, 4 });
  range = channel_range_of (&job, wanted);
  SCOPED Tensor *doubled = model_run (&job, model, flat, 4, 3, &range);
  SCOPED Tensor *corner = tensor_crop (&job, doubled, (MotleyRect){ -8, -8, 8, 8 });
  g_assert_cmpfloat (relative_error (doubled, corner), <, 1e-4);
}

static void
test_layers_match_pytorch (gconstpointer kernels)
{
  Job job = job_start (0, NULL);
  job.kernels = kernels;
  g_autoptr (Model) model = model_load (&job, WEIGHTS_PATH);
  model_prepare (&job, model, 0, TOP_LEVEL, FALSE);
  model_prepare (&job, model, TOP_LEVEL, 0, FALSE);
  SCOPED Tensor *x = fixture (&job, "layers.input", 48, 16, 4);
  for (int i = 0; i < LAYER_COUNT; i++)
    {
      SCOPED Tensor *before = x;
      x = model_apply_layer (&job, model, i, before, model_layers[i].flags);
      SCOPED Tensor *wanted = fixture (&job, model_layers[i].name, x->width, x->height, x->channels);
      /* The fixture is in half precision. */
      for (int k = 0; k < tensor_positions (x) * x->channels; k++)
        g_assert_cmpfloat_with_epsilon (x->values[k], wanted->values[k],
                                        1e-3 * (1 + fabsf (wanted->values[k])));
    }
}

/* The error from reading a 2-vector called "t" out of a file with this header and 4 bytes of data. */
static GError *
reading_error (const char *header, const char data[4])
{
  guint64 length = GUINT64_TO_LE (strlen (header));
  GString *text =
      g_string_append_len (g_string_append (g_string_new_len ((char *) &length, 8), header), data, 4);
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);
  Job job = job_start (1, NULL);
  g_autoptr (Safetensors) file = safetensors_new (&job, bytes, "file");
  SCOPED float *values = safetensors_read (&job, file, "t", (int[]){ 2, 0 });
  g_assert_true (values == NULL ? job.error != NULL : values[0] == 1 && values[1] == -0x1p-24f);
  return job.error;
}

static void
test_damaged_weights (void)
{
  const char *good = "{\"t\":{\"dtype\":\"F16\",\"shape\":[2],\"data_offsets\":[0,4]}}",
             *data = "\x00\x3c\x01\x80";
  g_assert_null (reading_error (good, data));
  g_autoptr (GError) infinite = reading_error (good, "\x00\x7c\x00\x00");
  g_assert_nonnull (strstr (infinite->message, "not a number"));

  static const char *const damages[][3] = {
    { "{\"t\"", "[\"t\"", "header" },
    { "}}", "}", "header" },
    { "\"t\"", "\"u\"", "missing" },
    { "F16", "I16", "type" },
    { "\"F16\"", "16", "type" },
    { "[2]", "[2,1]", "shape" },
    { "[2]", "2", "shape" },
    { "[2]", "[[2]]", "shape" },
    { "[2]", "[null]", "shape" },
    { "[0,4]", "[2,6]", "cut short" },
    { "[0,4]", "[-4,0]", "cut short" },
    { "[0,4]", "[]", "cut short" },
    { "}}", "},\"__metadata__\":{\"crc32\":\"0\"}}", "checksum" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (damages); i++)
    {
      g_autoptr (GString) header = g_string_new (good);
      g_string_replace (header, damages[i][0], damages[i][1], 1);
      g_autoptr (GError) error = reading_error (header->str, data);
      g_assert_error (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_WEIGHTS);
      g_assert_nonnull (strstr (error->message, damages[i][2]));
    }
}

static void
test_vision_matches_pytorch (gconstpointer kernels)
{
  Job job = job_start (1, NULL);
  job.kernels = kernels;
  g_autoptr (Vision) vision = vision_load (&job);
  SCOPED Tensor *picture = fixture (&job, "sight.input", 7 * TOKEN_SIDE, 6 * TOKEN_SIDE, 4);
  SCOPED Tensor *meanings = fixture (&job, "sight.meanings", 7, 6, MEANING_LENGTH);
  SCOPED Tensor *marks = fixture (&job, "sight.marks", 7 * MARKS_A_TOKEN, 6 * MARKS_A_TOKEN, 4);
  SCOPED Tensor *things = fixture (&job, "sight.things", 7 * MARKS_A_TOKEN, 6 * MARKS_A_TOKEN, 4);
  g_auto (Sight) sight = vision_look (&job, vision, picture, 7, 6);
  g_assert_true (job_finish (&job, NULL));
  g_test_message ("off by %.3f and %.3f", relative_error (sight.meanings, meanings),
                  relative_error (sight.marks, marks));
  /* PyTorch works in floats. Unrelated meanings would be off by 1.4. */
  g_assert_cmpfloat (relative_error (sight.meanings, meanings), <, 0.12);
  g_assert_cmpfloat (relative_error (sight.marks, marks), <, 0.12);
  g_assert_cmpfloat (relative_error (sight.things, things), <, 0.12);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  motley_init ();
  const Kernels *levels[KERNEL_LEVELS];
  kernels_available (levels);
  for (const Kernels **level = levels; *level != NULL; level++)
    {
      g_autofree char *convolution = g_strconcat ("/convolution/", (*level)->name, NULL);
      g_autofree char *layers = g_strconcat ("/layers-match-pytorch/", (*level)->name, NULL);
      g_autofree char *bytes = g_strconcat ("/bytes-agree-with-floats/", (*level)->name, NULL);
      g_autofree char *network = g_strconcat ("/the-network-in-bytes/", (*level)->name, NULL);
      g_autofree char *vision = g_strconcat ("/vision-matches-pytorch/", (*level)->name, NULL);
      g_test_add_data_func (vision, *level, test_vision_matches_pytorch);
      g_test_add_data_func (bytes, *level, test_bytes_agree_with_floats);
      g_test_add_data_func (network, *level, test_the_network_in_bytes);
      g_test_add_data_func (convolution, *level, test_convolution);
      g_test_add_data_func (layers, *level, test_layers_match_pytorch);
    }
  g_test_add_func ("/damaged-weights", test_damaged_weights);
  return g_test_run ();
}
