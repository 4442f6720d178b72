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
check_column_best (const Kernels *level)
{
  int good = 1;
  for (int rows = 1; rows <= 40; rows++)
    {
      const float *terms[5], *factors = random_floats (rows, COARSE);
      for (int t = 0; t < COUNT (terms); t++)
        terms[t] = random_floats (rows * 48 - 16, COARSE);
      float best[2][32] = { { 1 }, { 2 } };
      int32_t where[2][32] = { { 1 }, { 2 } };
      BOTH k->column_best (terms, 1 + rows % 5, 48, factors, rows, 32, OWN (best), OWN (where));
      for (int i = 0; i < 32; i++)
        good &= best[0][i] == best[1][i] && where[0][i] == where[1][i];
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
      BOTH k->quantise (in, 18, channels, 256, offsets, OWN (codes));
      BOTH OWN (distance) =
          k->patch_distance (codes[0], (size_t) 4 * channels, codes[0] + (size_t) 5 * channels,
                             (size_t) 5 * channels, 3 * channels);
      good &= memcmp (codes[0], codes[1], count) == 0 && distance[0] == distance[1] && distance[0] > 0;
    }
  return good;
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
    { "column_best", check_column_best },
    { "nearest", check_nearest },
    { "codes", check_codes },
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
