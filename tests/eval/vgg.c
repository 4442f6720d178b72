/* VGG16 on the engine's convolutions, for scoring.py: it takes a third of PyTorch's time. */
#include <string.h>

#include "network/conv.h"

/* As conv_new(). The layer lives as long as the process. */
Conv *
vgg_layer (const float *weights, const float *bias, int inputs, int outputs)
{
  Job job = job_start (0, NULL);
  return conv_new (&job, weights, bias, inputs, outputs);
}

static void
clear_border (Tensor *tensor)
{
  gsize position = sizeof (float) * tensor->channels;
  memset (tensor_at (tensor, 0, 0), 0, position * (tensor->width + 1));
  for (int y = 1; y < tensor->height - 1; y++)
    memset (tensor_at (tensor, tensor->width - 1, y), 0, 2 * position);
  memset (tensor_at (tensor, 0, tensor->height - 1), 0, position * tensor->width);
}

/* Runs layers with zero padding and ReLU, from and to [height][width][channels]. False if memory runs out. */
gboolean
vgg_block (Conv *const *layers, int count, const float *in, int width, int height, float *out)
{
  Job job = job_start (0, NULL);
  SCOPED Tensor *x = tensor_new (&job, width + 2, height + 2, layers[0]->inputs, FALSE);
  for (int y = 0; x != NULL && y < height; y++)
    memcpy (tensor_at (x, 1, y + 1), in + (gsize) y * width * x->channels,
            sizeof (float) * width * x->channels);
  for (int i = 0; x != NULL && i < count; i++)
    {
      SCOPED Tensor *before = x;
      clear_border (before);
      x = conv_apply (&job, layers[i], before, CONV_RELU);
    }
  for (int y = 0; x != NULL && y < height; y++)
    memcpy (out + (gsize) y * width * x->channels, tensor_at (x, 1, y + 1),
            sizeof (float) * width * x->channels);
  return job_finish (&job, NULL);
}
