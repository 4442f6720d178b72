#include "model.h"

#include <string.h>
#include <zlib.h>

#include "preload.h"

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
  Safetensors *file;
  float *weights[LAYER_COUNT], *biases[LAYER_COUNT]; /* NULL until needed, but for the outer layers' */
  Conv *convs[LAYER_COUNT];                          /* NULL until prepared: Brush never needs the largest */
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
  return given != NULL ? g_strdup (given) : motley_data_path (PAINTING_WEIGHTS);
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

/* Only checks the layer, unless it is to be kept. */
static void
read_layer (Job *job, Model *model, int index, gboolean keeps)
{
  const Layer *layer = &model_layers[index];
  g_autofree char *weight_key = g_strconcat (layer->name, ".weight", NULL);
  g_autofree char *bias_key = g_strconcat (layer->name, ".bias", NULL);
  const int shape[] = { layer->outputs, layer->inputs, 3, 3, 0 };
  if (!keeps)
    safetensors_check (job, model->file, weight_key, shape);
  else if (model->weights[index] == NULL)
    model->weights[index] = safetensors_read (job, model->file, weight_key, shape);
  if (model->biases[index] == NULL)
    model->biases[index] = safetensors_read (job, model->file, bias_key, (int[]){ layer->outputs, 0 });
}

Model *
model_load (Job *job, const char *path)
{
  g_autoptr (Model) model = g_new0 (Model, 1);
  model->file = path != NULL ? safetensors_open (job, path) : own_weights_open (job, PAINTING_WEIGHTS);
  for (int i = 0; i < LAYER_COUNT; i++)
    read_layer (job, model, i, i == 0 || i == LAYER_COUNT - 1);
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
  g_clear_pointer (&model->file, safetensors_free);
  g_free (model);
}

typedef struct
{
  const Kernels *kernels;
  const Model *model;
  const Tensor *pixels;
} FirstLayer;

/* Three input channels are too few for Winograd's method to pay. */
static void
make_first_row (gconstpointer data, int y, float *row)
{
  const FirstLayer *layer = data;
  const Tensor *pixels = layer->pixels;
  for (int x = 0, run; x < pixels->width; x += run)
    {
      /* The pixel at each end gets a copy of its neighbours. */
      float ends[3][3][4];
      const float *rows[3];
      run = x == 1 ? MAX (1, pixels->width - 2) : 1;
      for (int dy = 0; dy < 3; dy++)
        {
          for (int dx = 0; dx < 3; dx++)
            memcpy (ends[dy][dx], tensor_near (pixels, x + dx - 1, y + dy - 1), sizeof ends[dy][dx]);
          rows[dy] = run > 1 ? tensor_near (pixels, 0, y + dy - 1) : ends[dy][0];
        }
      layer->kernels->first_layer (rows, run, layer->model->first_weights, layer->model->biases[0],
                                   row + (gsize) x * PANEL);
    }
}

static Tensor *
apply_first_layer (Job *job, const Model *model, const Tensor *pixels)
{
  TIMED ("convolution", 2.0 * 27 * PANEL * tensor_positions (pixels));
  Tensor *out = tensor_new (job, pixels->width, pixels->height, PANEL, pixels->wraps);
  if (out == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < out->height; y++)
    make_first_row (&(FirstLayer){ job->kernels, model, pixels }, y, tensor_at (out, 0, y));
  return out;
}

/* Level 1 is the largest map of all, and this way it is never held. */
static Tensor *
apply_first_two_layers (Job *job, const Model *model, const Tensor *pixels)
{
  TIMED ("convolution", 2.0 * 27 * PANEL * tensor_positions (pixels));
  RowMaker maker = { pixels->width, pixels->height, pixels->wraps, make_first_row,
                     &(FirstLayer){ job->kernels, model, pixels } };
  return conv_apply_to_rows (job, model->convs[1], &maker, model_layers[1].flags);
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
      read_layer (job, model, i, TRUE);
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
        if (!in_bytes && i == 0 && to_level > 1)
          {
            out = apply_first_two_layers (job, model, in);
            i++;
            continue;
          }
        out = in_bytes ? byte_conv_apply (job, model->byte_convs[i], in, range)
                       : model_apply_layer (job, model, i, in, model_layers[i].flags);
      }
  return out;
}

ChannelRange
model_input_range (Job *job, const Tensor *features)
{
  return job->kernels->is_quick_in_bytes ? channel_range_of (job, features)
                                         : (ChannelRange){ .affine = same_channels };
}

Tensor *
model_encode (Job *job, Model *model, const Tensor *features, int from_level, int to_level)
{
  model_prepare (job, model, from_level, to_level, FALSE);
  return model_run (job, model, features, from_level, to_level, NULL);
}
