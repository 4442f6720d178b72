/* The definition of every kernel. */
#include <math.h>
#include <string.h>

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
weighted_sum (const float *const *terms, const float *weights, int term_count, float *out, size_t length)
{
  for (size_t i = 0; i < length; i++)
    {
      float total = terms[0][i] * weights[0];
      for (int t = 1; t < term_count; t++)
        total += terms[t][i] * weights[t];
      out[i] = total;
    }
}

static void
paste (const int32_t *const rows[3], int count, const float *style, int style_width, int channels,
       const float *weights, float *out)
{
  for (int x = 0; x < count; x++, out += channels)
    {
      memset (out, 0, sizeof (float) * channels);
      for (int tap = 0; tap < 9; tap++)
        {
          size_t position = rows[tap / 3][x + tap % 3] + (1 - tap / 3) * style_width + 1 - tap % 3;
          for (int c = 0; c < channels; c++)
            out[c] += style[position * channels + c] * weights[tap * PANEL + c % PANEL];
        }
    }
}

static void
byte_product (const ByteProduct *product, int positions, const float *position_scales, float *out,
              size_t out_stride)
{
  for (size_t position = 0; position < (size_t) positions; position++)
    {
      const int8_t *weights = product->weights;
      for (int first = 0; first < product->columns; first += PANEL)
        {
          int32_t totals[PANEL] = { 0 };
          for (int line = 0; line < product->line_count; line++)
            for (int k = 0; k < product->length; k += 4)
              {
                const uint8_t *in = product->lines[line] + position * product->step + k;
                for (int c = 0; c < PANEL; c++, weights += 4)
                  totals[c] += (int16_t) ((in[0] - 128) * weights[0] + (in[1] - 128) * weights[1])
                               + (int16_t) ((in[2] - 128) * weights[2] + (in[3] - 128) * weights[3]);
              }
          for (int c = 0; c < PANEL; c++)
            {
              float value = totals[c] * product->scales[first + c] + product->biases[first + c];
              out[position * out_stride + first + c] =
                  (value > product->lowest ? value : product->lowest)
                  * (position_scales != NULL ? position_scales[position] : 1);
            }
        }
    }
}

static void
pool (const float *upper, const float *lower, int positions, int channels, float *out)
{
  for (int i = 0; i < positions * channels; i++)
    {
      int left = 2 * i - i % channels, right = left + channels;
      out[i] = fmaxf (fmaxf (upper[left], upper[right]), fmaxf (lower[left], lower[right]));
    }
}

static void
extremes (const float *in, int positions, int channels, float *lows, float *highs, float *sums)
{
  for (int position = 0; position < positions; position++, in += channels)
    for (int c = 0; c < channels; c++)
      {
        lows[c] = in[c] < lows[c] ? in[c] : lows[c];
        highs[c] = in[c] > highs[c] ? in[c] : highs[c];
        sums[c] += in[c];
      }
}

static void
blend (float *own, const float *other, const float *const maps[4], const float *shares, int positions,
       int channels)
{
  for (int position = 0; position < positions; position++, own += channels, other += channels)
    for (int c = 0; c < channels; c++)
      {
        float a = own[c] * maps[0][c] + maps[1][c], b = other[c] * maps[2][c] + maps[3][c];
        own[c] = a + (b - a) * shares[position];
      }
}

static void
column_best (const float *const *terms, int term_count, size_t stride, const float *factors,
             const uint8_t *labels, const float *penalties, int rows, float *best, int32_t *best_row,
             float *second)
{
  for (int column = 0; column < PANEL; column++)
    {
      best[column] = second[column] = -INFINITY;
      best_row[column] = 0;
      for (int row = 0; row < rows; row++)
        {
          float score = terms[0][row * stride + column];
          for (int t = 1; t < term_count; t++)
            score += terms[t][row * stride + column];
          score = factors[row] != 0 ? score * factors[row] : -INFINITY;
          if (labels != NULL)
            score -= penalties[labels[row] * PANEL + column];
          if (score > best[column])
            {
              second[column] = best[column];
              best[column] = score;
              best_row[column] = row;
            }
          else if (score > second[column])
            second[column] = score;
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
quantise (const float *in, int positions, int channels, const float *scales, const float *offsets, int most,
          uint8_t *out)
{
  for (int position = 0; position < positions; position++, in += channels, out += channels)
    for (int c = 0; c < channels; c++)
      {
        float value = in[c] * scales[c] + offsets[c];
        out[c] = value > most ? most : value > 0 ? (uint8_t) value : 0;
      }
}

static void
quantise_each (const float *in, int positions, int channels, int most, float *scales, uint8_t *out)
{
  for (int position = 0; position < positions; position++, in += channels, out += channels)
    {
      float largest = 1e-20f;
      for (int c = 0; c < channels; c++)
        largest = fmaxf (largest, fabsf (in[c]));
      scales[position] = largest / most;
      for (int c = 0; c < channels; c++)
        out[c] = (uint8_t) fmaxf (in[c] * (most / largest) + 128.5f, 0);
    }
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

static void
gelu (float *values, const float *biases, int positions, int channels)
{
  for (int position = 0; position < positions; position++, values += channels)
    for (int c = 0; c < channels; c++)
      {
        float x = values[c] + biases[c];
        values[c] = x / (1 + expf (-GELU_LINEAR * x - GELU_CUBIC * x * x * x));
      }
}

static float
soften (float *scores, int length)
{
  float highest = scores[0], total = 0;
  for (int i = 1; i < length; i++)
    highest = fmaxf (highest, scores[i]);
  for (int i = 0; i < length; i++)
    {
      scores[i] = expf (fmaxf (scores[i] - highest, -80));
      total += scores[i];
    }
  return total;
}

static void
lay_pixel (const Dab *dab, Touch touch, float *at, size_t stride)
{
  const Stroke *stroke = &dab->stroke;
  float load = bristle_part (touch.bristle, BRISTLE_LOAD), gaps[3], squares = 0;
  for (size_t c = 0; c < 3; c++)
    {
      gaps[c] = dab->colour[c] + dab->drift[c] * touch.along + dab->streak[c] * load
                - at[(BAND_UNDER + c) * stride];
      squares += gaps[c] * gaps[c];
    }
  /* Each bristle goes its own way into another colour, so an edge is dragged and not blurred. */
  float fit = 3 - squares / 3 * dab->fussiness * (230 - 170 * bristle_part (touch.bristle, BRISTLE_REACH)),
        cover = (1 - at[BAND_COVER * stride]) * greater (0, lesser (lesser (touch.depth + 0.5f, fit), 1)),
        light_along = LIGHT_RIGHT * stroke->cosine + LIGHT_BELOW * stroke->sine,
        light_aside = LIGHT_BELOW * stroke->cosine - LIGHT_RIGHT * stroke->sine,
        ridge = greater (0, 1 - touch.depth / stroke->bristle) * (0.8f - 0.5f * touch.along),
        shade = dab->relief
                * (0.26f * (1 + 0.6f * touch.along * load) * bristle_part (touch.bristle, BRISTLE_SLOPE)
                       * (light_aside + copysignf (0.4f, light_aside))
                   + 0.24f * ridge * (touch.side * light_aside + lesser (0, touch.along) * light_along));
  for (size_t c = 0; c < 3; c++)
    {
      float colour = at[(BAND_UNDER + c) * stride] + gaps[c] * dab->body;
      colour += shade * (0.35f * colour + 0.36f);
      colour -= colour * (1 - colour) * (dab->rim * ridge);
      at[(BAND_LAID + c) * stride] += colour * cover;
    }
  at[BAND_COVER * stride] += cover;
}

static void
lay_dab (const Dab *dab, const uint32_t *bristles, const DabBand *band)
{
  int rows[2], span[2];
  stroke_rows (&dab->stroke, band->y, band->height, rows);
  for (int y = rows[0]; y < rows[1]; y++)
    {
      float *row = band->values + (size_t) y * BAND_PLANES * band->stride;
      stroke_span (&dab->stroke, band->x, band->width, band->y + y, span);
      for (int x = span[0]; x < span[1]; x++)
        if (1 - row[BAND_COVER * band->stride + x] >= LEAST_ROOM)
          lay_pixel (dab, stroke_touch (&dab->stroke, bristles, band->x + x, band->y + y), row + x,
                     band->stride);
    }
}

const Kernels kernels_plain = {
  "plain",      0,        first_layer,   winograd_in,    winograd_out, product, sum,
  weighted_sum, paste,    byte_product,  pool,           extremes,     blend,   column_best,
  nearest,      quantise, quantise_each, patch_distance, gelu,         soften,  lay_dab,
};
