#include "tensor.h"

#include <string.h>

const ChannelMap same_channels = { .gains = { [0 ... MOST_CHANNELS - 1] = 1 } };

Tensor *
tensor_new (Job *job, int width, int height, int channels, Wraps wraps)
{
  Tensor *tensor = job_alloc (job, 1, sizeof (Tensor) + (gsize) width * height * channels * sizeof (float));
  if (tensor != NULL)
    *tensor = (Tensor){ width, height, channels, wraps };
  return tensor;
}

Tensor *
tensor_new_like (Job *job, const Tensor *model)
{
  return job_stopped (job) ? NULL
                           : tensor_new (job, model->width, model->height, model->channels, model->wraps);
}

Tensor *
tensor_copy (Job *job, const Tensor *tensor)
{
  if (job_stopped (job))
    return NULL;
  Tensor *copy = tensor_crop (job, tensor, (MotleyRect){ 0, 0, tensor->width, tensor->height });
  if (copy != NULL)
    copy->wraps = tensor->wraps;
  return copy;
}

Tensor *
tensor_crop (Job *job, const Tensor *tensor, MotleyRect rect)
{
  Tensor *crop =
      job_stopped (job) ? NULL : tensor_new (job, rect.width, rect.height, tensor->channels, FALSE);
  if (crop == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < rect.height; y++)
    for (int x = 0, run; x < rect.width; x += run)
      {
        run = rect.x + x < 0 ? 1 : MAX (1, MIN (rect.width - x, tensor->width - rect.x - x));
        memcpy (tensor_at (crop, x, y), tensor_near (tensor, rect.x + x, rect.y + y),
                sizeof (float) * run * tensor->channels);
      }
  return crop;
}

Tensor *
tensor_pooled (Job *job, const Tensor *map)
{
  Tensor *pooled =
      job_stopped (job) ? NULL : tensor_new (job, map->width / 2, map->height / 2, map->channels, map->wraps);
  if (pooled == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < pooled->height; y++)
    job->kernels->pool (tensor_at (map, 0, 2 * y), tensor_at (map, 0, 2 * y + 1), pooled->width,
                        map->channels, tensor_at (pooled, 0, y));
  return pooled;
}

void
tensor_combine (Job *job, Tensor *tensor, float own_share, const Tensor *other, float other_share)
{
  if (job_stopped (job))
    return;
  PARALLEL_FOR
  for (int y = 0; y < tensor->height; y++)
    job->kernels->weighted_sum ((const float *[]){ tensor_at (tensor, 0, y), tensor_at (other, 0, y) },
                                (float[]){ own_share, other_share }, 2, tensor_at (tensor, 0, y),
                                (gsize) tensor->width * tensor->channels);
}
