#include "gradient.h"

#include <string.h>

static Tensor *
pooled (Job *job, const Tensor *in)
{
  Tensor *out =
      job_stopped (job) ? NULL : tensor_new (job, in->width / 2, in->height / 2, in->channels, in->wraps);
  if (out == NULL)
    return NULL;
  int channels = in->channels;
  PARALLEL_FOR
  for (int y = 0; y < out->height; y++)
    for (int x = 0; x < out->width; x++)
      {
        const float *top = tensor_at (in, 2 * x, 2 * y), *bottom = tensor_at (in, 2 * x, 2 * y + 1);
        float *highest = tensor_at (out, x, y);
        for (int c = 0; c < channels; c++)
          highest[c] = MAX (MAX (top[c], top[channels + c]), MAX (bottom[c], bottom[channels + c]));
      }
  return out;
}

Tape
tape_record (Job *job, const Model *model, const Tensor *pixels, int top_level)
{
  Tape tape = { .levels = { pixels } };
  for (int i = 0; i < ENCODER_LAYERS && model_layers[i].level <= top_level; i++)
    {
      const Tensor *in = i == 0 ? pixels : tape.activations[i - 1];
      SCOPED Tensor *small = i > 0 && model_layers[i - 1].flags & CONV_POOL_AFTER ? pooled (job, in) : NULL;
      tape.activations[tape.layer_count++] =
          model_apply_layer (job, model, i, small != NULL ? small : in, CONV_RELU);
      tape.levels[model_layers[i].level] = tape.activations[i];
    }
  return tape;
}

void
tape_clear (Tape *tape)
{
  for (int i = 0; i < tape->layer_count; i++)
    block_clear (&tape->activations[i]);
}

/* Pooling passes a gradient to the first of its highest inputs, if the ReLU let that one through. */
static inline void
unpool (const float *restrict gradient, const float *restrict top, const float *restrict bottom, int channels,
        float *restrict top_out, float *restrict bottom_out)
{
  for (int c = 0; c < channels; c++)
    {
      float a = top[c], b = top[channels + c], d = bottom[c], e = bottom[channels + c];
      float upper = MAX (a, b), lower = MAX (d, e), passed = gradient[c];
      passed = MAX (upper, lower) > 0 ? passed : 0;
      float to_top = upper >= lower ? passed : 0, to_bottom = passed - to_top;
      top_out[c] = a >= b ? to_top : 0;
      top_out[channels + c] = a >= b ? 0 : to_top;
      bottom_out[c] = d >= e ? to_bottom : 0;
      bottom_out[channels + c] = d >= e ? 0 : to_bottom;
    }
}

/* The gradient before a layer's ReLU, inside a border of zeros. The given one has a border `margin` wide. */
static Tensor *
before_relu (Job *job, const Tensor *gradient, int margin, const Tensor *activation, gboolean was_pooled)
{
  if (job_stopped (job))
    return NULL;
  g_assert (gradient != NULL);
  int width = activation->width, height = activation->height, channels = activation->channels;
  Tensor *out = tensor_new (job, width + 2, height + 2, channels, FALSE);
  if (out == NULL)
    return NULL;
  memset (tensor_at (out, 0, 0), 0, sizeof (float) * channels * (width + 3));
  memset (tensor_at (out, 0, height + 1), 0, sizeof (float) * channels * (width + 2));
  PARALLEL_FOR
  for (int y = 0; y < height; y++)
    {
      float *row = tensor_at (out, 1, y + 1);
      const float *active = tensor_at (activation, 0, y);
      const float *in = tensor_at (gradient, margin, margin + (was_pooled ? y / 2 : y));
      memset (tensor_at (out, width + 1, y + 1), 0, sizeof (float) * channels * 2);
      for (int i = 0; !was_pooled && i < width * channels; i++)
        {
          float passed = in[i];
          row[i] = active[i] > 0 ? passed : 0;
        }
      for (int x = 0; was_pooled && y % 2 == 0 && x < width; x += 2, in += channels)
        unpool (in, tensor_at (activation, x, y), tensor_at (activation, x, y + 1), channels,
                tensor_at (out, x + 1, y + 1), tensor_at (out, x + 1, y + 2));
    }
  return out;
}

/* The border stood for positions inside, so they get its gradient. */
static void
fold_border (Tensor *bordered, Wraps wraps)
{
  int width = bordered->width - 2, height = bordered->height - 2;
  for (int y = -1; y <= height; y++)
    for (int x = -1; x <= width; x += y < 0 || y == height ? 1 : width + 1)
      {
        float *to = tensor_at (bordered, inside (x, width, wraps & WRAPS_ACROSS) + 1,
                               inside (y, height, wraps & WRAPS_DOWN) + 1);
        for (int c = 0; c < bordered->channels; c++)
          to[c] += tensor_at (bordered, x + 1, y + 1)[c];
      }
}

static void
add_inside (Tensor *bordered, const Tensor *more)
{
  for (int y = 0; y < more->height; y++)
    {
      float *row = tensor_at (bordered, 1, y + 1);
      const float *other = tensor_at (more, 0, y);
      for (int i = 0; i < more->width * more->channels; i++)
        row[i] += other[i];
    }
}

Tensor *
tape_backward (Job *job, const Model *model, const Tape *tape, Tensor *const gradients[TOP_LEVEL + 1])
{
  SCOPED Tensor *bordered = NULL;
  for (int i = tape->layer_count - 1; i >= 0 && !job_stopped (job); i--)
    {
      const Layer *layer = &model_layers[i];
      const Tensor *own = tape->levels[layer->level] == tape->activations[i] ? gradients[layer->level] : NULL;
      if (own != NULL && bordered != NULL)
        add_inside (bordered, own);
      SCOPED Tensor *masked = before_relu (job, bordered != NULL ? bordered : own, bordered != NULL,
                                           tape->activations[i], layer->flags & CONV_POOL_AFTER);
      block_free (bordered);
      bordered =
          conv_apply (job, model_transposed_layer (model, i), masked, i == 0 ? CONV_TO_PIXELS : CONV_LINEAR);
      if (bordered != NULL)
        fold_border (bordered, tape->levels[0]->wraps);
    }
  return job_stopped (job)
             ? NULL
             : tensor_crop (job, bordered,
                            (MotleyRect){ 1, 1, tape->levels[0]->width, tape->levels[0]->height });
}
