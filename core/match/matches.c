#include "matches.h"

#include <string.h>

#define SAMPLES_A_PIECE 256
#define FEWEST_PATCHES 4
#define MOST_DETAIL 0.8f /* see paste_cell() */

static Matches *
allocate (Job *job, int width, int height, Wraps wraps)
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

Parts *
matches_parts (Job *job, const Matches *matches, const Parts *style_parts)
{
  if (job_stopped (job) || style_parts == NULL)
    return NULL;
  Parts *parts = parts_new (job, matches->width, matches->height, matches->wraps, style_parts->count);
  for (int i = 0; parts != NULL && i < matches->width * matches->height; i++)
    parts->labels[i] = style_parts->labels[matches->patches[i]];
  return parts;
}

/* Any position, and any size of patch. */
static void
paste_position (const Kernels *kernels, const Matches *matches, const Tensor *style, int size, int x, int y,
                float *out)
{
  const float *terms[LARGEST_PATCH * LARGEST_PATCH];
  float shares[LARGEST_PATCH * LARGEST_PATCH];
  int reach = size / 2, count = 0;
  for (int dy = -reach; dy <= reach; dy++)
    for (int dx = -reach; dx <= reach; dx++)
      {
        int patch = matches_near (matches, x - dx, y - dy);
        if (patch >= 0)
          terms[count++] = tensor_at (style, patch + dy * style->width + dx, 0);
      }
  for (int i = 0; i < count; i++)
    shares[i] = 1.0f / count;
  kernels->weighted_sum (terms, shares, count, out, style->channels);
}

void
matches_paste_row (const Kernels *kernels, const Matches *matches, const Tensor *style, int size, int y,
                   float *out)
{
  static const float even[9 * PANEL] = { [0 ... 9 * PANEL - 1] = 1.0f / 9 };
  int width = matches->width, quick = size == 3 && y > 0 && y < matches->height - 1 ? MAX (0, width - 2) : 0;
  const gint32 *row = matches->patches + (gsize) y * width;
  if (quick > 0)
    kernels->paste ((const gint32 *[]){ row - width, row, row + width }, quick, style->values, style->width,
                    style->channels, even, out + style->channels);
  for (int x = 0; x < width; x += x == 0 ? 1 + quick : 1)
    paste_position (kernels, matches, style, size, x, y, out + (gsize) x * style->channels);
}

Tensor *
matches_paste (Job *job, const Matches *matches, const Tensor *style, int size)
{
  Tensor *out = job_stopped (job)
                    ? NULL
                    : tensor_new (job, matches->width, matches->height, style->channels, matches->wraps);
  if (out == NULL)
    return NULL;
  TIMED_PASS ("pasting", 2 * tensor_bytes (out));
  PARALLEL_FOR
  for (int top = 0; top < out->height; top += ROWS_A_PIECE)
    for (int y = top; y < MIN (top + ROWS_A_PIECE, out->height); y++)
      matches_paste_row (job->kernels, matches, style, size, y, tensor_at (out, 0, y));
  return out;
}

Tensor *
matches_paste_samples (Job *job, const Matches *matches, const Tensor *style, int step)
{
  Tensor *out = job_stopped (job) ? NULL
                                  : tensor_new (job, divide_up (matches->width * matches->height, step), 1,
                                                style->channels, FALSE);
  if (out == NULL)
    return NULL;
  PARALLEL_FOR
  for (int first = 0; first < out->width; first += SAMPLES_A_PIECE)
    for (int i = first; i < MIN (first + SAMPLES_A_PIECE, out->width); i++)
      paste_position (job->kernels, matches, style, 3, i * step % matches->width, i * step / matches->width,
                      tensor_at (out, i, 0));
  return out;
}

/* The 2 x 2 positions under one. Where patches repeat, their detail would be a grid, so it counts only as far
 * as they continue each other. */
static void
paste_cell (const Kernels *kernels, const Matches *matches, const Tensor *style, int size, int x, int y,
            Tensor *out)
{
  const float *terms[2][LARGEST_PATCH * LARGEST_PATCH];
  float shares[LARGEST_PATCH * LARGEST_PATCH];
  int reach = size / 2, count = 0, width = style->width / 2, own = matches_near (matches, x, y), agreeing = 0;
  for (int dy = -reach; dy <= reach; dy++)
    for (int dx = -reach; dx <= reach; dx++)
      {
        int patch = matches_near (matches, x - dx, y - dy), position = patch + dy * width + dx;
        if (patch < 0)
          continue;
        agreeing += position == own;
        terms[0][count] = tensor_at (style, 2 * (position % width), 2 * (position / width));
        terms[1][count] = terms[0][count] + (gsize) style->width * style->channels;
        count++;
      }
  g_assert (count > 0);
  for (int i = 0; i < count; i++)
    shares[i] = 1.0f / count;
  _Alignas(BLOCK_ALIGNMENT) float means[4 * MOST_CHANNELS];
  gsize channels = style->channels;
  for (gsize row = 0; row < 2; row++)
    kernels->weighted_sum (terms[row], shares, count, means + 2 * row * channels, 2 * channels);
  float detail = MOST_DETAIL * (agreeing - 1) / MAX (1, count - 1);
  for (int i = 0; i < 4; i++)
    {
      float weights[] = { [0 ... 3] = (1 - detail) / 4 };
      weights[i] += detail;
      kernels->weighted_sum (
          (const float *[]){ means, means + channels, means + 2 * channels, means + 3 * channels }, weights,
          4, tensor_at (out, 2 * x + i % 2, 2 * y + i / 2), channels);
    }
}

Tensor *
matches_paste_below (Job *job, const Matches *matches, const Tensor *style, int size)
{
  Tensor *out = job_stopped (job) ? NULL
                                  : tensor_new (job, 2 * matches->width, 2 * matches->height, style->channels,
                                                matches->wraps);
  if (out == NULL)
    return NULL;
  TIMED_PASS ("pasting", 2 * tensor_bytes (out));
  PARALLEL_FOR
  for (int y = 0; y < matches->height; y++)
    for (int x = 0; x < matches->width; x++)
      paste_cell (job->kernels, matches, style, size, x, y, out);
  return out;
}

Tensor *
patch_weights_new (Job *job, const Tensor *cell_weights, int size)
{
  Tensor *weights = tensor_new_like (job, cell_weights);
  if (weights == NULL)
    return NULL;
  memset (weights->values, 0, sizeof (float) * tensor_positions (weights));
  int reach = size / 2, usable = 0, width = weights->width;
  for (int y = reach; y < weights->height - reach; y++)
    {
      float *restrict row = tensor_at (weights, 0, y);
      for (int k = 0; k < size * size; k++)
        {
          const float *cells = tensor_at (cell_weights, 0, y + k / size - reach) + k % size;
          for (int x = reach; x < width - reach; x++)
            row[x] = k == 0 ? cells[x - reach] : MIN (row[x], cells[x - reach]);
        }
      for (int x = reach; x < width - reach; x++)
        usable += row[x] > 0;
    }
  for (int y = reach; usable < FEWEST_PATCHES && y < weights->height - reach; y++)
    for (int x = reach; x < weights->width - reach; x++)
      *tensor_at (weights, x, y) = 1;
  return weights;
}
