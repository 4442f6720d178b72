#include "byte-rows.h"

#include <math.h>
#include <string.h>

struct ByteRows
{
  int channels, columns;
  guint8 *style;
  gint8 *query; /* each row as a ByteProduct's weights */
  gint32 *query_totals;
  float *style_scales, *query_scales, *zeros;
};

static void
pack_query_row (const Kernels *kernels, const ByteRows *rows, const Tensor *query, int y)
{
  int channels = rows->channels;
  for (int x = 0; x < query->width; x++)
    {
      gsize column = (gsize) y * rows->columns + x;
      guint8 bytes[MOST_CHANNELS];
      kernels->quantise_each (tensor_at (query, x, y), 1, channels, MOST_BYTE_PAIR / 2,
                              &rows->query_scales[column], bytes);
      gint32 total = 0;
      for (int c = 0; c < channels; c++)
        {
          total += bytes[c] - 128;
          bytes[c] ^= 128;
        }
      rows->query_totals[column] = total;
      gint8 *packed = rows->query + (column - x % PANEL) * channels + (gsize) (x % PANEL) * 4;
      for (gsize c = 0; c < (gsize) channels; c += 4)
        memcpy (packed + c * PANEL, bytes + c, 4);
    }
}

ByteRows *
byte_rows_new (Job *job, const Tensor *query, const Tensor *style)
{
  g_autoptr (ByteRows) rows = g_new0 (ByteRows, 1);
  rows->channels = query->channels;
  rows->columns = round_up (query->width, PANEL);
  gsize all_columns = (gsize) rows->columns * query->height;
  rows->style = job_alloc (job, tensor_positions (style), rows->channels);
  rows->style_scales = job_alloc (job, tensor_positions (style), sizeof (float));
  rows->query = job_alloc0 (job, all_columns, rows->channels);
  rows->query_totals = job_alloc0 (job, all_columns, sizeof (gint32));
  rows->query_scales = job_alloc0 (job, all_columns, sizeof (float));
  rows->zeros = job_alloc0 (job, rows->columns, sizeof (float));
  if (rows->zeros == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < MAX (query->height, style->height); y++)
    {
      gsize first = (gsize) y * style->width;
      if (y < style->height)
        job->kernels->quantise_each (tensor_at (style, 0, y), style->width, rows->channels, 127,
                                     rows->style_scales + first, rows->style + first * rows->channels);
      if (y < query->height)
        pack_query_row (job->kernels, rows, query, y);
    }
  return g_steal_pointer (&rows);
}

void
byte_rows_free (ByteRows *rows)
{
  block_free (rows->style);
  block_free (rows->query);
  block_free (rows->query_totals);
  block_free (rows->style_scales);
  block_free (rows->query_scales);
  block_free (rows->zeros);
  g_free (rows);
}

void
byte_rows_multiply (const Kernels *kernels, const ByteRows *rows, int query_y, int first, int count,
                    float *out, size_t stride)
{
  gsize column = (gsize) query_y * rows->columns;
  ByteProduct product = {
    .lines = { rows->style + (gsize) first * rows->channels },
    .line_count = 1,
    .length = rows->channels,
    .step = rows->channels,
    .columns = rows->columns,
    .weights = rows->query + column * rows->channels,
    .totals = rows->query_totals + column,
    .scales = rows->query_scales + column,
    .biases = rows->zeros,
    .lowest = -INFINITY,
  };
  kernels->byte_product (&product, count, rows->style_scales + first, out, stride);
}
