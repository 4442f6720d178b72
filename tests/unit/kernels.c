/* Each kernel against its plain twin, at every level this processor runs. It needs only the C library, so
 * that it can be cross-compiled. Buffers have their exact size, for AddressSanitizer. */
#include "kernels.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) ((int) (sizeof (array) / sizeof *(array)))

static const int channel_counts[] = { 16, 32, 48, 64, 128 };
static void *buffers[4096];
static int buffer_count;

static void *
zeroed (unsigned count, size_t size)
{
  return buffers[buffer_count++] = calloc (count, size);
}

static int
random_below (int end)
{
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (int) (state >> 33) % end;
}

/* In -1 ... 1. With few steps, sums are exact and ties are common. */
static float *
random_floats (int count, int steps)
{
  float *values = zeroed (count, sizeof (float));
  for (int i = 0; i < count; i++)
    values[i] = (float) (random_below (2 * steps + 1) - steps) / steps;
  return values;
}

#define FINE 1000003
#define COARSE 2

/* Whether two results agree as far as the rounding of sums of this size allows. */
static int
near (const float *a, const float *b, int count, float magnitude)
{
  for (int i = 0; i < count; i++)
    if (!(fabsf (a[i] - b[i]) <= 4 * FLT_EPSILON * magnitude))
      return 0;
  return 1;
}

#define BOTH for (const Kernels *k = level; k != NULL; k = k == level ? &kernels_plain : NULL)
#define OWN(pair) (pair)[k == level]

static int
check_first_layer (const Kernels *level)
{
  int good = 1;
  for (int width = 1; width <= 19; width++)
    {
      const float *rows[3], *weights = random_floats (27 * PANEL, FINE), *bias = random_floats (PANEL, FINE);
      for (int y = 0; y < 3; y++)
        rows[y] = random_floats ((width + 2) * 4, FINE);
      float *out[] = { random_floats (width * PANEL, FINE), random_floats (width * PANEL, FINE) };
      BOTH k->first_layer (rows, width, weights, bias, OWN (out));
      good &= near (out[0], out[1], width * PANEL, 27);
    }
  return good;
}

static int
check_winograd (const Kernels *level)
{
  int good = 1;
  for (int i = 0; i < 4 * COUNT (channel_counts); i++)
    {
      int channels = channel_counts[i / 4], pool = i % 2, outputs = (pool ? 4 : 16) * channels;
      const float *rows[6], *bias = random_floats (channels, FINE), *in = random_floats (36 * channels, FINE);
      size_t columns[6];
      for (int j = 0; j < 6; j++)
        {
          rows[j] = random_floats (6 * channels, FINE);
          columns[j] = (size_t) random_below (6) * channels;
        }
      float *planes[] = { random_floats (36 * channels, FINE), random_floats (36 * channels, FINE) };
      float *out[] = { random_floats (outputs, FINE), random_floats (outputs, FINE) };
      BOTH k->winograd_in (rows, columns, channels, OWN (planes), channels);
      BOTH k->winograd_out (in, channels, channels, bias, i / 2 % 2 ? 0 : -INFINITY, pool, OWN (out),
                            (size_t) (pool ? 2 : 4) * channels);
      good &= near (planes[0], planes[1], 36 * channels, 100) && near (out[0], out[1], outputs, 361);
    }
  return good;
}

static int
check_product (const Kernels *level)
{
  int good = 1;
  for (int i = 0; i < 50; i++)
    {
      int rows = (1 + i / 25) * PRODUCT_ROWS, depth = channel_counts[i % 5],
          columns = channel_counts[i / 5 % 5];
      const float *a = random_floats (rows * depth, FINE), *b = random_floats (depth * columns, FINE);
      float *out[] = { random_floats (rows * columns, FINE), random_floats (rows * columns, FINE) };
      BOTH k->product (a, b, OWN (out), rows, depth, columns);
      good &= near (out[0], out[1], rows * columns, depth);
    }
  return good;
}

static int
check_sum (const Kernels *level)
{
  int good = 1;
  const float *terms[9];
  for (int count = 1; count <= COUNT (terms); count++)
    {
      terms[count - 1] = random_floats (48, FINE);
      float *out[] = { random_floats (48, FINE), random_floats (48, FINE) };
      BOTH k->sum (terms, count, OWN (out), 48);
      good &= near (out[0], out[1], 48, 0);
    }
  return good;
}

static int
same (const float *a, const float *b, int count)
{
  int good = 1;
  for (int i = 0; i < count; i++)
    good &= a[i] == b[i];
  return good;
}

static int
check_weighted_sum (const Kernels *level)
{
  int good = 1;
  for (int length = 1; length < 140; length += 3)
    {
      int count = 1 + length % 5;
      float *out[] = { random_floats (length, FINE), zeroed (length, sizeof (float)) };
      const float *weights = random_floats (count, FINE), *other = random_floats (length + 4, FINE);
      memcpy (out[1], out[0], sizeof (float) * length);
      BOTH k->weighted_sum ((const float *[]){ OWN (out), other, other + 1, other + 3, other + 4 }, weights,
                            count, OWN (out), length);
      good &= near (out[0], out[1], length, count);
    }
  return good;
}

static int
check_paste (const Kernels *level)
{
  int good = 1;
  for (int i = 0; i < 20; i++)
    {
      int channels = channel_counts[i % 5];
      int32_t *patches = zeroed (3 * (i + 2), sizeof (int32_t));
      for (int j = 0; j < 3 * (i + 2); j++)
        patches[j] = (1 + random_below (4)) * 7 + 1 + random_below (5);
      const int32_t *rows[] = { patches, patches + i + 2, patches + i + 2 + i + 2 };
      const float *style = random_floats (7 * 6 * channels, FINE), *weights = random_floats (9 * PANEL, FINE);
      float *out[] = { random_floats (i * channels, FINE), random_floats (i * channels, FINE) };
      BOTH k->paste (rows, i, style, 7, channels, weights, OWN (out));
      good &= near (out[0], out[1], i * channels, 9);
    }
  return good;
}

static int
check_row_passes (const Kernels *level)
{
  int good = 1;
  for (int i = 0; i < 20; i++)
    {
      int channels = channel_counts[i % 5], positions = 1 + i / 5, count = positions * channels;
      const float *upper = random_floats (2 * count, FINE), *lower = random_floats (2 * count, FINE),
                  *maps[4];
      float *out[] = { random_floats (count, FINE), random_floats (count, FINE) };
      BOTH k->pool (upper, lower, positions, channels, OWN (out));
      good &= same (out[0], out[1], count);

      for (int m = 0; m < 4; m++)
        maps[m] = random_floats (channels, FINE);
      BOTH k->blend (OWN (out), upper, maps, lower, positions, channels);
      good &= near (out[0], out[1], count, 4);

      float partials[2][3][128] = { 0 };
      BOTH k->extremes (upper, positions, channels, OWN (partials)[0], OWN (partials)[1], OWN (partials)[2]);
      good &= same (partials[0][0], partials[1][0], channels)
              && same (partials[0][1], partials[1][1], channels)
              && near (partials[0][2], partials[1][2], channels, positions);
    }
  return good;
}

/* The extremes are frequent, since that is where 16-bit sums would saturate. */
static int
random_extreme (int lowest, int highest)
{
  int value = 2 * lowest - highest + random_below (3 * (highest - lowest));
  return value < lowest ? lowest : value > highest ? highest : value;
}

static int
check_byte_product (const Kernels *level)
{
  static const int steps[] = { 4, 16, 32, 48, 64, 128, 288, 384 };
  int good = 1;
  for (int i = 0; i < 150; i++)
    {
      int positions = 1 + random_below (40), columns = channel_counts[i % 5], step = steps[i % COUNT (steps)];
      ByteProduct product = { .line_count = 1 + random_below (3),
                              .length = step * (1 + random_below (3)),
                              .step = step,
                              .columns = columns,
                              .scales = random_floats (columns, COARSE),
                              .biases = random_floats (columns, COARSE),
                              .lowest = i % 4 ? -INFINITY : 0 };
      for (int line = 0, size = (positions - 1) * step + product.length; line < product.line_count; line++)
        {
          uint8_t *bytes = zeroed (size, 1);
          for (int j = 0; j < size; j++)
            bytes[j] = random_extreme (0, 255);
          product.lines[line] = bytes;
        }
      int panel_size = product.line_count * product.length * PANEL, size = panel_size * columns / PANEL;
      int8_t *weights = zeroed (size, 1);
      int32_t *totals = zeroed (columns, sizeof (int32_t));
      for (int j = 0; j < size; j++)
        {
          int room = j % 2 == 0 ? 127 : MOST_BYTE_PAIR - abs (weights[j - 1]);
          weights[j] = (int8_t) random_extreme (room > 127 ? -127 : -room, room > 127 ? 127 : room);
          totals[j / panel_size * PANEL + j / 4 % PANEL] += weights[j];
        }
      product.weights = weights;
      product.totals = totals;
      const float *position_scales = i % 7 < 3 ? random_floats (positions, COARSE) : NULL;
      int count = 2 * positions * columns - columns;
      float *out[] = { zeroed (count, sizeof (float)), zeroed (count, sizeof (float)) };
      BOTH k->byte_product (&product, positions, position_scales, OWN (out), (size_t) 2 * columns);
      good &= same (out[0], out[1], count);
    }
  return good;
}

static int
check_column_best (const Kernels *level)
{
  int good = 1;
  for (int rows = 1; rows <= 40; rows++)
    {
      const float *terms[5], *factors = random_floats (rows, COARSE);
      for (int t = 0; t < COUNT (terms); t++)
        terms[t] = random_floats (rows * 48 - 32, COARSE);
      float best[2][PANEL] = { { 1 }, { 2 } }, second[2][PANEL] = { { 1 }, { 2 } };
      int32_t where[2][PANEL] = { { 1 }, { 2 } };
      const float *penalties = random_floats (3 * PANEL, COARSE);
      uint8_t *labels = rows % 2 ? zeroed (rows, 1) : NULL;
      for (int row = 0; labels != NULL && row < rows; row++)
        labels[row] = random_below (3);
      BOTH k->column_best (terms, 1 + rows % 5, 48, factors, labels, penalties, rows, OWN (best), OWN (where),
                           OWN (second));
      good &= same (best[0], best[1], PANEL) && same (second[0], second[1], PANEL)
              && memcmp (where[0], where[1], sizeof where[0]) == 0;
    }
  return good;
}

static int
check_nearest (const Kernels *level)
{
  int good = 1;
  for (int count = 1; count <= 40; count++)
    {
      const float *keys = random_floats (count * SKETCH, COARSE), *bias = random_floats (count, COARSE);
      const float *queries = random_floats (SKETCH * PANEL, COARSE);
      int32_t found[2][PANEL];
      BOTH k->nearest (keys, bias, count, queries, OWN (found));
      good &= memcmp (found[0], found[1], sizeof found[0]) == 0;
    }
  return good;
}

static int
check_codes (const Kernels *level)
{
  int good = 1;
  for (int i = 0; i < COUNT (channel_counts); i++)
    {
      int channels = channel_counts[i], count = 18 * channels;
      const float *in = random_floats (count, 1024), *offsets = random_floats (channels, 1024);
      uint8_t *codes[] = { zeroed (count, 1), zeroed (count, 1) };
      int32_t distance[2] = { 0 };
      float *scales = random_floats (channels, 4), found[2][18];
      for (int c = 0; c < channels; c++)
        scales[c] *= 512;
      BOTH k->quantise_each (in, 18, channels, i % 2 ? 64 : 127, OWN (found), OWN (codes));
      good &= same (found[0], found[1], 18);
      for (int j = 0; j < count; j++)
        good &= abs (codes[0][j] - codes[1][j])
                <= (fabsf (fabsf (remainderf (in[j] / found[0][j / channels], 1)) - 0.5f) < 1e-3f);
      BOTH k->quantise (in, 18, channels, scales, offsets, 255, OWN (codes));
      good &= memcmp (codes[0], codes[1], count) == 0;
      BOTH k->quantise (in, 18, channels, scales, offsets, MOST_CODE, OWN (codes));
      BOTH OWN (distance) =
          k->patch_distance (codes[0], (size_t) 4 * channels, codes[0] + (size_t) 5 * channels,
                             (size_t) 5 * channels, 3 * channels);
      good &= memcmp (codes[0], codes[1], count) == 0 && distance[0] == distance[1] && distance[0] > 0;
    }
  return good;
}

static int
check_activations (const Kernels *level)
{
  int good = 1;
  for (int i = 0; i < 2 * COUNT (channel_counts); i++)
    {
      int channels = channel_counts[i / 2], count = 3 * channels;
      const float *biases = random_floats (channels, FINE), *in = random_floats (count, FINE);
      float span = i % 2 ? 4 : 200, totals[2] = { 0 };
      float *curved[] = { zeroed (count, sizeof (float)), zeroed (count, sizeof (float)) };
      float *soft[] = { zeroed (count, sizeof (float)), zeroed (count, sizeof (float)) };
      for (int j = 0; j < count; j++)
        curved[0][j] = curved[1][j] = soft[0][j] = soft[1][j] = span * in[j];
      BOTH k->gelu (OWN (curved), biases, 3, channels);
      BOTH OWN (totals) = k->soften (OWN (soft), count);
      good &= near (curved[0], curved[1], count, 2 * span) && near (soft[0], soft[1], count, 8)
              && near (totals, totals + 1, 1, 16 * totals[0]) && totals[0] >= 1;
    }
  return good;
}

/* A pixel on the border of two bristles may round to either, so a few may differ by more. */
static int
check_lay_dab (const Kernels *level)
{
  uint32_t *bristles = zeroed (BRISTLE_TABLE, sizeof *bristles);
  for (int i = 0; i < BRISTLE_TABLE; i++)
    bristles[i] = random_below (1 << 3 * BRISTLE_BITS);
  int painted = 0, unlike = 0;
  for (int width = 1; width <= 40; width++)
    {
      int stride = width + PANEL, height = 20, count = height * BAND_PLANES * stride;
      float *values[] = { random_floats (count, FINE), zeroed (count, sizeof (float)) };
      for (int i = 0; i < count; i++)
        values[0][i] = values[1][i] = i / stride % BAND_PLANES < BAND_LAID ? 0.5f + 0.1f * values[0][i] : 0;
      for (int i = 0; i < 6; i++)
        {
          const float *draw = random_floats (12, FINE);
          float angle = i == 0 ? 0 : 3.2f * draw[0];
          Dab dab = { { 700 + width * fabsf (draw[1]), -30 + 10 * draw[2], cosf (angle), sinf (angle),
                        14 + 6 * draw[3], 5 + 3 * draw[4], 0.8f * draw[5], 2.5f,
                        random_below (BRISTLE_TABLE) },
                      { 0.5f + 0.1f * draw[6], 0.4f, 0.6f },
                      { 0.05f, 0.05f * draw[7], -0.02f },
                      { 0.02f, -0.03f, 0.05f * draw[8] },
                      0.8f + 0.2f * draw[9],
                      fabsf (draw[10]),
                      1 + draw[11],
                      0.3f };
          BOTH k->lay_dab (&dab, bristles, &(DabBand){ 700, -40, width, height, stride, OWN (values) });
        }
      for (int i = 0; i < count; i++)
        {
          int is_paint = i / stride % BAND_PLANES >= BAND_LAID && i % stride < width;
          if (!is_paint && values[0][i] != values[1][i])
            return 0;
          painted += is_paint && values[0][i] != 0;
          unlike += !near (values[0] + i, values[1] + i, 1, 100);
        }
    }
  return painted > 20000 && unlike < painted / 1000;
}

int
main (void)
{
  static const struct
  {
    const char *name;
    int (*run) (const Kernels *);
  } checks[] = {
    { "first_layer", check_first_layer },
    { "winograd", check_winograd },
    { "product", check_product },
    { "sum", check_sum },
    { "weighted_sum", check_weighted_sum },
    { "paste", check_paste },
    { "row_passes", check_row_passes },
    { "byte_product", check_byte_product },
    { "column_best", check_column_best },
    { "nearest", check_nearest },
    { "codes", check_codes },
    { "activations", check_activations },
    { "lay_dab", check_lay_dab },
  };
  const Kernels *levels[KERNEL_LEVELS];
  kernels_available (levels);
  int number = 0, failures = 0;
  for (const Kernels **level = levels + 1; *level != NULL; level++)
    for (int i = 0; i < COUNT (checks); i++)
      {
        int good = checks[i].run (*level);
        printf ("%s %d %s %s\n", good ? "ok" : "not ok", ++number, (*level)->name, checks[i].name);
        failures += !good;
        while (buffer_count > 0)
          free (buffers[--buffer_count]);
      }
  printf ("1..%d\n", number);
  return failures > 0;
}
