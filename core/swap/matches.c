#include "matches.h"

#include <string.h>

#define FEWEST_PATCHES 4

static Matches *
allocate (Job *job, int width, int height, gboolean wraps)
{
  Matches *matches = job_alloc (job, 1, sizeof (Matches) + sizeof (gint32) * width * height);
  if (matches != NULL)
    *matches = (Matches){ width, height, wraps };
  return matches;
}

Matches *
matches_new (Job *job, const Tensor *query)
{
  return job_stopped (job) ? NULL : allocate (job, query->width, query->height, query->wraps);
}

Matches *
matches_copy (Job *job, const Matches *matches)
{
  Matches *copy = job_stopped (job) ? NULL : allocate (job, matches->width, matches->height, matches->wraps);
  if (copy != NULL)
    memcpy (copy->patches, matches->patches, sizeof (gint32) * matches->width * matches->height);
  return copy;
}

Matches *
matches_doubled (Job *job, const Matches *matches, int style_width)
{
  Matches *big =
      job_stopped (job) ? NULL : allocate (job, 2 * matches->width, 2 * matches->height, matches->wraps);
  if (big == NULL)
    return NULL;
  for (int y = 0; y < matches->height; y++)
    for (int x = 0; x < matches->width; x++)
      {
        int patch = matches->patches[y * matches->width + x], corner = 4 * patch - 2 * (patch % style_width);
        for (int i = 0; i < 4; i++)
          big->patches[(2 * y + i / 2) * big->width + 2 * x + i % 2] =
              corner + i / 2 * 2 * style_width + i % 2;
      }
  return big;
}

Tensor *
matches_paste (Job *job, const Matches *matches, const Tensor *style, int size)
{
  Tensor *out = job_stopped (job)
                    ? NULL
                    : tensor_new (job, matches->width, matches->height, style->channels, matches->wraps);
  if (out == NULL)
    return NULL;
  PROFILED ("pasting", 0);
  int reach = size / 2, channels = out->channels;
  PARALLEL_FOR
  for (int y = 0; y < out->height; y++)
    for (int x = 0; x < out->width; x++)
      {
        const float *terms[LARGEST_PATCH * LARGEST_PATCH];
        int count = 0;
        for (int dy = -reach; dy <= reach; dy++)
          for (int dx = -reach; dx <= reach; dx++)
            {
              int patch = matches_near (matches, x - dx, y - dy);
              if (patch >= 0)
                terms[count++] = tensor_at (style, patch + dy * style->width + dx, 0);
            }
        float *values = tensor_at (out, x, y), share = 1.0f / count;
        job->kernels->sum (terms, count, values, channels);
        for (int c = 0; c < channels; c++)
          values[c] *= share;
      }
  return out;
}

Tensor *
patch_weights_new (Job *job, const Tensor *cell_weights, int size)
{
  Tensor *weights = tensor_new_like (job, cell_weights);
  if (weights == NULL)
    return NULL;
  memset (weights->values, 0, sizeof (float) * tensor_positions (weights));
  int reach = size / 2, usable = 0;
  for (int y = reach; y < weights->height - reach; y++)
    for (int x = reach; x < weights->width - reach; x++)
      {
        float lowest = G_MAXFLOAT;
        for (int dy = -reach; dy <= reach; dy++)
          for (int dx = -reach; dx <= reach; dx++)
            lowest = MIN (lowest, *tensor_at (cell_weights, x + dx, y + dy));
        *tensor_at (weights, x, y) = lowest;
        usable += lowest > 0;
      }
  for (int y = reach; usable < FEWEST_PATCHES && y < weights->height - reach; y++)
    for (int x = reach; x < weights->width - reach; x++)
      *tensor_at (weights, x, y) = 1;
  return weights;
}
