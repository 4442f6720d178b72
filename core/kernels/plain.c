/* The definition of every kernel. */
#include <math.h>

#include "kernels.h"

static const float into_winograd[6][6] = {
  { 4, 0, -5, 0, 1, 0 },  { 0, -4, -4, 1, 1, 0 }, { 0, 4, -4, -1, 1, 0 },
  { 0, -2, -1, 2, 1, 0 }, { 0, 2, -1, -2, 1, 0 }, { 0, 4, 0, -5, 0, 1 },
};

static const float out_of_winograd[4][6] = {
  { 1, 1, 1, 1, 1, 0 },
  { 0, 1, -1, 2, -2, 0 },
  { 0, 1, 1, 4, 4, 0 },
  { 0, 1, -1, 8, -8, 1 },
};

static void
first_layer (const float *const rows[3], int width, const float *weights, const float *bias, float *out)
{
  for (int x = 0; x < width; x++)
    for (int c = 0; c < PANEL; c++)
      {
        float total = bias[c];
        for (int tap = 0; tap < 27; tap++)
          total += rows[tap / 9][(x + tap / 3 % 3) * 4 + tap % 3] * weights[tap * PANEL + c];
        out[x * PANEL + c] = total > 0 ? total : 0;
      }
}

/* out[size][size] = matrix * in * transpose (matrix) */
static void
sandwich (const float matrix[][6], int size, float in[6][6], float out[6][6])
{
  float half[6][6] = { 0 };
  for (int i = 0; i < size; i++)
    for (int k = 0; k < 6; k++)
      for (int j = 0; j < 6; j++)
        half[i][j] += matrix[i][k] * in[k][j];
  for (int i = 0; i < size; i++)
    for (int j = 0; j < size; j++)
      {
        out[i][j] = 0;
        for (int k = 0; k < 6; k++)
          out[i][j] += half[i][k] * matrix[j][k];
      }
}

static void
winograd_in (const float *const rows[6], const size_t columns[6], int channels, float *planes,
             size_t plane_stride)
{
  for (int c = 0; c < channels; c++)
    {
      float tile[6][6], transformed[6][6];
      for (int i = 0; i < 36; i++)
        tile[i / 6][i % 6] = rows[i / 6][columns[i % 6] + c];
      sandwich (into_winograd, 6, tile, transformed);
      for (int i = 0; i < 36; i++)
        planes[i * plane_stride + c] = transformed[i / 6][i % 6];
    }
}

static void
winograd_out (const float *planes, size_t plane_stride, int channels, const float *bias, float lowest,
              int pool, float *out, size_t row_stride)
{
  int cell = pool ? 2 : 1;
  for (int c = 0; c < channels; c++)
    {
      float transformed[6][6], tile[6][6];
      for (int i = 0; i < 36; i++)
        transformed[i / 6][i % 6] = planes[i * plane_stride + c];
      sandwich (out_of_winograd, 4, transformed, tile);
      for (int y = 0; y < 4 / cell; y++)
        for (int x = 0; x < 4 / cell; x++)
          {
            float highest = lowest;
            for (int i = 0; i < cell * cell; i++)
              highest = fmaxf (highest, tile[y * cell + i / 2][x * cell + i % 2] + bias[c]);
            out[y * row_stride + (size_t) x * channels + c] = highest;
          }
    }
}

static void
product (const float *a, const float *b, float *out, int rows, int depth, int columns)
{
  for (int row = 0; row < rows; row++)
    for (int first = 0; first < columns; first += PANEL)
      {
        float totals[PANEL] = { 0 };
        for (int k = 0; k < depth; k++)
          for (int c = 0; c < PANEL; c++)
            totals[c] += a[row * depth + k] * b[first * depth + k * PANEL + c];
        for (int c = 0; c < PANEL; c++)
          out[row * columns + first + c] = totals[c];
      }
}

static void
sum (const float *const *terms, int term_count, float *out, size_t length)
{
  for (size_t i = 0; i < length; i++)
    {
      out[i] = terms[0][i];
      for (int t = 1; t < term_count; t++)
        out[i] += terms[t][i];
    }
}

static void
column_best (const float *const *terms, int term_count, size_t stride, const float *factors, int rows,
             int columns, float *best, int32_t *best_row)
{
  for (int column = 0; column < columns; column++)
    {
      best[column] = -INFINITY;
      best_row[column] = -1;
      for (int row = 0; row < rows; row++)
        {
          float score = terms[0][row * stride + column];
          for (int t = 1; t < term_count; t++)
            score += terms[t][row * stride + column];
          if (factors[row] != 0 && score * factors[row] > best[column])
            {
              best[column] = score * factors[row];
              best_row[column] = row;
            }
        }
    }
}

static void
nearest (const float *keys, const float *bias, int count, const float *queries, int32_t *best_key)
{
  for (int query = 0; query < PANEL; query++)
    {
      float best = -INFINITY;
      best_key[query] = 0;
      for (int key = 0; key < count; key++)
        {
          float score = bias[key];
          for (int k = 0; k < SKETCH; k++)
            score += keys[key * SKETCH + k] * queries[k * PANEL + query];
          if (score > best)
            {
              best = score;
              best_key[query] = key;
            }
        }
    }
}

static void
quantise (const float *in, int positions, int channels, float scale, const float *offsets, uint8_t *out)
{
  for (int i = 0; i < positions * channels; i++)
    out[i] = (uint8_t) fminf (fmaxf (in[i] * scale + offsets[i % channels], 0), 127);
}

static int32_t
patch_distance (const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride, int length)
{
  int32_t total = 0;
  for (int row = 0; row < 3; row++)
    for (int i = 0; i < length; i++)
      {
        int difference = a[row * a_stride + i] - b[row * b_stride + i];
        total += difference * difference;
      }
  return total;
}

const Kernels kernels_plain = {
  "plain", first_layer, winograd_in, winograd_out, product,
  sum,     column_best, nearest,     quantise,     patch_distance,
};
