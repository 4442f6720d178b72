#include "model.h"

#include <string.h>
#include <zlib.h>

#include "safetensors.h"

#define POOLING (CONV_RELU | CONV_POOL_AFTER)
#define DOUBLING (CONV_RELU | CONV_DOUBLE_FIRST)

/* In the order they run. weights/net.py defines the same network. */
const Layer model_layers[LAYER_COUNT] = {
  { "encoder.b.0.0", 1, 3, 16, CONV_RELU },    { "encoder.b.1.0", 2, 16, 16, POOLING },
  { "encoder.b.1.3", 2, 16, 32, CONV_RELU },   { "encoder.b.2.0", 3, 32, 32, POOLING },
  { "encoder.b.2.3", 3, 32, 64, CONV_RELU },   { "encoder.b.3.0", 4, 64, 64, CONV_RELU },
  { "encoder.b.3.2", 4, 64, 64, POOLING },     { "encoder.b.3.5", 4, 64, 128, CONV_RELU },
  { "encoder.b.4.0", 5, 128, 128, CONV_RELU }, { "encoder.b.4.2", 5, 128, 128, POOLING },
  { "encoder.b.4.5", 5, 128, 128, CONV_RELU }, { "decoder.b.4.0", 5, 128, 128, CONV_RELU },
  { "decoder.b.4.3", 5, 128, 128, DOUBLING },  { "decoder.b.4.5", 5, 128, 128, CONV_RELU },
  { "decoder.b.3.0", 4, 128, 128, CONV_RELU }, { "decoder.b.3.3", 4, 128, 64, DOUBLING },
  { "decoder.b.3.5", 4, 64, 64, CONV_RELU },   { "decoder.b.2.0", 3, 64, 64, CONV_RELU },
  { "decoder.b.2.3", 3, 64, 32, DOUBLING },    { "decoder.b.1.0", 2, 32, 32, CONV_RELU },
  { "decoder.b.1.3", 2, 32, 16, DOUBLING },    { "decoder.b.0", 1, 16, 3, CONV_TO_PIXELS },
};

struct Model
{
  float *weights[LAYER_COUNT], *biases[LAYER_COUNT];
  Conv *convs[LAYER_COUNT]; /* NULL until prepared: Brush never needs the largest */
  ByteConv *byte_convs[LAYER_COUNT];
  Conv *transposed[ENCODER_LAYERS];
  float first_weights[27 * PANEL];
};

/* The network reads 4 * rgb - 2 and writes the same; the outer layers take that over. */
static void
fold_pixel_scaling (Model *model)
{
  for (int output = 0; output < PANEL; output++)
    for (int i = 0; i < 27; i++)
      {
        float *weight = &model->weights[0][output * 27 + i];
        model->biases[0][output] -= 2 * *weight;
        *weight *= 4;
        model->first_weights[(i % 9 * 3 + i / 9) * PANEL + output] = *weight;
      }
  for (int i = 0; i < 3 * PANEL * 9; i++)
    model->weights[LAYER_COUNT - 1][i] /= 4;
  for (int output = 0; output < 3; output++)
    model->biases[LAYER_COUNT - 1][output] = model->biases[LAYER_COUNT - 1][output] / 4 + 0.5f;
}

static char *
weights_path (const char *given)
{
  return given != NULL ? g_strdup (given) : motley_data_path ("motley.safetensors");
}

char *
motley_model_hash (const MotleyParams *params, GError **error)
{
  g_autofree char *path = weights_path (params->model);
  g_autoptr (GBytes) bytes = map_weights (path, error);
  if (bytes == NULL)
    return NULL;
  return g_strdup_printf ("crc32:%08lx",
                          crc32_z (0, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)));
}

Model *
model_load (Job *job, const char *path)
{
  g_autofree char *found = weights_path (path);
  g_autoptr (Safetensors) file = safetensors_open (job, found);

  g_autoptr (Model) model = g_new0 (Model, 1);
  for (int i = 0; i < LAYER_COUNT; i++)
    {
      const Layer *layer = &model_layers[i];
      g_autofree char *weight_key = g_strconcat (layer->name, ".weight", NULL);
      g_autofree char *bias_key = g_strconcat (layer->name, ".bias", NULL);
      model->weights[i] =
          safetensors_read (job, file, weight_key, (int[]){ layer->outputs, layer->inputs, 3, 3, 0 });
      model->biases[i] = safetensors_read (job, file, bias_key, (int[]){ layer->outputs, 0 });
    }
  if (job_stopped (job))
    return NULL;
  fold_pixel_scaling (model);
  return g_steal_pointer (&model);
}

void
model_free (Model *model)
{
  for (int i = 0; i < LAYER_COUNT; i++)
    {
      block_free (model->weights[i]);
      block_free (model->biases[i]);
      block_free (model->convs[i]);
      block_free (model->byte_convs[i]);
    }
  for (int i = 0; i < ENCODER_LAYERS; i++)
    block_free (model->transposed[i]);
  g_free (model);
}

/* Three input channels are too few for Winograd's method to pay. */
static Tensor *
apply_first_layer (Job *job, const Model *model, const Tensor *pixels)
{
  TIMED ("convolution", 2.0 * 27 * PANEL * tensor_positions (pixels));
  SCOPED Tensor *padded =
      tensor_crop (job, pixels, (MotleyRect){ -1, -1, pixels->width + 2, pixels->height + 2 });
  Tensor *out = tensor_new (job, pixels->width, pixels->height, PANEL, pixels->wraps);
  if (out == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < out->height; y++)
    {
      const float *rows[] = { tensor_at (padded, 0, y), tensor_at (padded, 0, y + 1),
                              tensor_at (padded, 0, y + 2) };
      job->kernels->first_layer (rows, out->width, model->first_weights, model->biases[0],
                                 tensor_at (out, 0, y));
    }
  return out;
}

static gboolean
lies_between (int index, int from_level, int to_level)
{
  int level = model_layers[index].level;
  return index < ENCODER_LAYERS ? from_level < level && level <= to_level
                                : to_level < level && level <= from_level;
}

void
model_prepare (Job *job, Model *model, int from_level, int to_level, gboolean with_range)
{
  gboolean in_bytes = with_range && job->kernels->is_quick_in_bytes;
  for (int i = 0; i < LAYER_COUNT && !job_stopped (job); i++)
    {
      const Layer *layer = &model_layers[i];
      if (!lies_between (i, from_level, to_level))
        continue;
      if (in_bytes && model->byte_convs[i] == NULL)
        model->byte_convs[i] = byte_conv_new (job, model->weights[i], model->biases[i], layer->inputs,
                                              layer->outputs, layer->flags);
      if (!in_bytes && i > 0 && model->convs[i] == NULL)
        model->convs[i] = conv_new (job, model->weights[i], model->biases[i], layer->inputs, layer->outputs);
    }
}

void
model_prepare_gradients (Job *job, Model *model, int top_level)
{
  model_prepare (job, model, 0, top_level, FALSE);
  for (int index = 0; lies_between (index, 0, top_level) && !job_stopped (job); index++)
    {
      int inputs = model_layers[index].inputs, outputs = model_layers[index].outputs;
      SCOPED float *flipped = model->transposed[index] == NULL
                                  ? job_alloc (job, (gsize) inputs * outputs, sizeof (float[9]))
                                  : NULL;
      if (flipped == NULL)
        continue;
      for (int i = 0; i < inputs * outputs * 9; i++)
        flipped[i] = model->weights[index][(i / 9 % outputs * inputs + i / 9 / outputs) * 9 + 8 - i % 9];
      model->transposed[index] = conv_new (job, flipped, NULL, outputs, inputs);
    }
}

Tensor *
model_apply_layer (Job *job, const Model *model, int index, const Tensor *in, ConvFlags flags)
{
  if (job_stopped (job))
    return NULL;
  return index == 0 ? apply_first_layer (job, model, in) : conv_apply (job, model->convs[index], in, flags);
}

const Conv *
model_transposed_layer (const Model *model, int index)
{
  return model->transposed[index];
}

Tensor *
model_run (Job *job, const Model *model, const Tensor *features, int from_level, int to_level,
           ChannelRange *range)
{
  if (job_stopped (job))
    return NULL;
  gboolean in_bytes = range != NULL && job->kernels->is_quick_in_bytes;
  Tensor *out = range != NULL && !in_bytes ? channel_range_apply_affine (job, range, features) : NULL;
  for (int i = 0; i < LAYER_COUNT; i++)
    if (lies_between (i, from_level, to_level))
      {
        SCOPED Tensor *before = out;
        const Tensor *in = before != NULL ? before : features;
        out = in_bytes ? byte_conv_apply (job, model->byte_convs[i], in, range)
                       : model_apply_layer (job, model, i, in, model_layers[i].flags);
      }
  return out;
}

Tensor *
model_encode (Job *job, Model *model, const Tensor *features, int from_level, int to_level)
{
  model_prepare (job, model, from_level, to_level, FALSE);
  return model_run (job, model, features, from_level, to_level, NULL);
}
