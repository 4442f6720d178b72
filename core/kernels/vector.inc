/* The float kernels, written once for every vector width. The including file supplies:
 *   LANES, Vector, Whole    floats a register, and the types of such floats and of as many int32_t
 *   REGISTERS               how many vector registers there are
 *   splat, larger, smaller, store_bytes, patch_distance
 *   KERNELS, KERNELS_NAME   the table to define */
#include <math.h>
#include <string.h>

#define INLINE static inline __attribute__ ((always_inline))
#define UNROLLED _Pragma ("GCC unroll 36")
#define PANEL_VECTORS (PANEL / LANES)

INLINE Vector
load (const float *from)
{
  Vector value;
  memcpy (&value, from, sizeof value);
  return value;
}

INLINE void
store (float *to, Vector value)
{
  memcpy (to, &value, sizeof value);
}

INLINE void
keep_if_higher (Vector score, int index, Vector *best, Whole *best_index)
{
  Whole higher = score > *best;
  *best_index = (higher & index) | (~higher & *best_index);
  *best = larger (score, *best);
}

INLINE void
first_layer_pixels (const float *const rows[3], int x, int pixels, const float *weights, const float *bias,
                    float *out)
{
  for (size_t c = 0; c < PANEL; c += LANES)
    {
      Vector totals[8];
      UNROLLED
      for (int p = 0; p < pixels; p++)
        totals[p] = load (bias + c);
      for (size_t dy = 0; dy < 3; dy++)
        {
          const float *row = rows[dy] + (size_t) x * 4;
          _Pragma ("GCC unroll 1") for (size_t dx = 0; dx < 3; dx++)
          {
            UNROLLED
            for (size_t k = 0; k < 3; k++)
              {
                Vector weight = load (weights + (dy * 9 + dx * 3 + k) * PANEL + c);
                UNROLLED
                for (int p = 0; p < pixels; p++)
                  totals[p] += splat (row[(p + dx) * 4 + k]) * weight;
              }
          }
        }
      UNROLLED
      for (int p = 0; p < pixels; p++)
        store (out + (size_t) (x + p) * PANEL + c, larger (totals[p], splat (0)));
    }
}

static void
first_layer (const float *const rows[3], int width, const float *weights, const float *bias, float *out)
{
  int x = 0;
  for (; x + 8 <= width; x += 8)
    first_layer_pixels (rows, x, 8, weights, bias, out);
  for (; x < width; x++)
    first_layer_pixels (rows, x, 1, weights, bias, out);
}

INLINE void
into_winograd (const Vector d[6], Vector out[6])
{
  Vector even1 = d[4] - 4 * d[2], odd1 = d[3] - 4 * d[1], even2 = d[4] - d[2], odd2 = d[3] - d[1];
  out[0] = 4 * (d[0] - d[2]) + even2;
  out[1] = even1 + odd1;
  out[2] = even1 - odd1;
  out[3] = even2 + 2 * odd2;
  out[4] = even2 - 2 * odd2;
  out[5] = (d[5] - d[3]) - 4 * odd2;
}

static void
winograd_in (const float *const rows[6], const size_t columns[6], int channels, float *planes,
             size_t plane_stride)
{
  for (int c = 0; c < channels; c += LANES)
    {
      Vector across[6][6], line[6], transformed[6];
      UNROLLED
      for (int y = 0; y < 6; y++)
        {
          UNROLLED
          for (int x = 0; x < 6; x++)
            line[x] = load (rows[y] + columns[x] + c);
          into_winograd (line, across[y]);
        }
      UNROLLED
      for (int x = 0; x < 6; x++)
        {
          UNROLLED
          for (int y = 0; y < 6; y++)
            line[y] = across[y][x];
          into_winograd (line, transformed);
          UNROLLED
          for (int y = 0; y < 6; y++)
            store (planes + (y * 6 + x) * plane_stride + c, transformed[y]);
        }
    }
}

INLINE void
out_of_winograd (const Vector m[6], Vector out[4])
{
  Vector even1 = m[1] + m[2], odd1 = m[1] - m[2], even2 = m[3] + m[4], odd2 = m[3] - m[4];
  out[0] = m[0] + even1 + even2;
  out[1] = odd1 + 2 * odd2;
  out[2] = even1 + 4 * even2;
  out[3] = odd1 + 8 * odd2 + m[5];
}

static void
winograd_out (const float *planes, size_t plane_stride, int channels, const float *bias, float lowest,
              int pool, float *out, size_t row_stride)
{
  for (int c = 0; c < channels; c += LANES)
    {
      Vector across[6][4], line[6], tile[4][4]; /* tile is [x][y] */
      UNROLLED
      for (int y = 0; y < 6; y++)
        {
          UNROLLED
          for (int x = 0; x < 6; x++)
            line[x] = load (planes + (y * 6 + x) * plane_stride + c);
          out_of_winograd (line, across[y]);
        }
      UNROLLED
      for (int x = 0; x < 4; x++)
        {
          UNROLLED
          for (int y = 0; y < 6; y++)
            line[y] = across[y][x];
          out_of_winograd (line, tile[x]);
        }
      Vector shift = load (bias + c), floor = splat (lowest);
      if (pool)
        {
          UNROLLED
          for (size_t i = 0; i < 4; i++)
            {
              const Vector *left = &tile[i % 2 * 2][i / 2 * 2], *right = &tile[i % 2 * 2 + 1][i / 2 * 2];
              Vector highest = larger (larger (left[0], left[1]), larger (right[0], right[1]));
              store (out + i / 2 * row_stride + i % 2 * channels + c, larger (highest + shift, floor));
            }
          continue;
        }
      UNROLLED
      for (size_t i = 0; i < 16; i++)
        store (out + i / 4 * row_stride + i % 4 * channels + c, larger (tile[i % 4][i / 4] + shift, floor));
    }
}

/* One tile of the product, held in registers. `ahead` is the next part of b to be needed. */
INLINE void
product_tile (const float *a, const float *b, const float *ahead, float *out, int rows, int vectors,
              size_t depth, size_t columns)
{
  Vector totals[PRODUCT_ROWS][4] = { 0 };
  for (size_t k = 0; k < depth; k++)
    {
      Vector weights[4];
      __builtin_prefetch (ahead + k * PANEL, 0, 2);
      UNROLLED
      for (int v = 0; v < vectors; v++)
        weights[v] = load (b + (v / PANEL_VECTORS * depth + k) * PANEL + (size_t) v % PANEL_VECTORS * LANES);
      UNROLLED
      for (int row = 0; row < rows; row++)
        {
          Vector value = splat (a[row * depth + k]);
          UNROLLED
          for (int v = 0; v < vectors; v++)
            totals[row][v] += value * weights[v];
        }
    }
  UNROLLED
  for (int row = 0; row < rows; row++)
    {
      UNROLLED
      for (int v = 0; v < vectors; v++)
        store (out + row * columns + (size_t) v * LANES, totals[row][v]);
    }
}

INLINE void
product_tiled (const float *a, const float *b, float *out, size_t rows, size_t depth, size_t columns,
               int tile_rows, size_t tile_vectors)
{
  size_t step = tile_vectors * LANES;
  for (size_t column = 0; column < columns; column += step)
    for (size_t row = 0; row < rows; row += tile_rows)
      product_tile (a + row * depth, b + column * depth,
                    b + (column + step + row / tile_rows * PANEL % step) * depth,
                    out + row * columns + column, tile_rows, tile_vectors, depth, columns);
}

static void
product (const float *a, const float *b, float *out, int rows, int depth, int columns)
{
  if (REGISTERS < 32)
    product_tiled (a, b, out, rows, depth, columns, 6, 2);
  else if (columns % (4 * LANES) == 0)
    product_tiled (a, b, out, rows, depth, columns, LANES == 4 ? 4 : 6, 4);
  else if (columns % (2 * LANES) == 0)
    product_tiled (a, b, out, rows, depth, columns, 12, 2);
  else if (depth == PANEL) /* a known depth turns the row addresses into constants */
    product_tiled (a, b, out, rows, PANEL, columns, 12, 1);
  else
    product_tiled (a, b, out, rows, depth, columns, 12, 1);
}

INLINE Vector
sum_at (const float *const *terms, int term_count, size_t i)
{
  Vector total = load (terms[0] + i);
  for (int t = 1; t < term_count; t++)
    total += load (terms[t] + i);
  return total;
}

/* For the usual counts, the terms' addresses stay in registers. */
#define WITH_KNOWN_COUNT(statement)                                                                          \
  if (term_count == 3)                                                                                       \
    {                                                                                                        \
      const float *const own[] = { terms[0], terms[1], terms[2] };                                           \
      const int count = 3;                                                                                   \
      statement;                                                                                             \
    }                                                                                                        \
  else if (term_count == 5)                                                                                  \
    {                                                                                                        \
      const float *const own[] = { terms[0], terms[1], terms[2], terms[3], terms[4] };                       \
      const int count = 5;                                                                                   \
      statement;                                                                                             \
    }                                                                                                        \
  else                                                                                                       \
    {                                                                                                        \
      const float *const *own = terms;                                                                       \
      const int count = term_count;                                                                          \
      statement;                                                                                             \
    }

static void
sum (const float *const *terms, int term_count, float *out, size_t length)
{
  WITH_KNOWN_COUNT (for (size_t i = 0; i < length; i += LANES) store (out + i, sum_at (own, count, i)))
}

INLINE void
best_of_columns (const float *const *terms, int term_count, size_t stride, const float *factors, int rows,
                 int columns, float *best, int32_t *best_row)
{
  for (int column = 0; column < columns; column += LANES)
    {
      Vector highest = splat (-INFINITY);
      Whole where = (Whole){ 0 } - 1;
      for (int row = 0; row < rows; row++)
        if (factors[row] != 0)
          keep_if_higher (sum_at (terms, term_count, row * stride + column) * factors[row], row, &highest,
                          &where);
      store (best + column, highest);
      memcpy (best_row + column, &where, sizeof where);
    }
}

static void
column_best (const float *const *terms, int term_count, size_t stride, const float *factors, int rows,
             int columns, float *best, int32_t *best_row){
  WITH_KNOWN_COUNT (best_of_columns (own, count, stride, factors, rows, columns, best, best_row))
}

INLINE void nearest_among (const float *keys, const float *bias, int first, int count, const float *queries,
                           Vector *best, Whole *where)
{
  Vector scores[8];
  UNROLLED
  for (int i = 0; i < count; i++)
    scores[i] = splat (bias[first + i]);
  keys += (size_t) first * SKETCH;
  _Pragma ("GCC unroll 2") for (size_t k = 0; k < SKETCH; k++)
  {
    Vector query = load (queries + k * PANEL);
    UNROLLED
    for (int i = 0; i < count; i++)
      scores[i] += splat (keys[(size_t) i * SKETCH + k]) * query;
  }
  UNROLLED
  for (int i = 0; i < count; i++)
    keep_if_higher (scores[i], first + i, best, where);
}

static void
nearest (const float *keys, const float *bias, int count, const float *queries, int32_t *best_key)
{
  for (int lane = 0; lane < PANEL; lane += LANES)
    {
      Vector best = splat (-INFINITY);
      Whole where = { 0 };
      int key = 0;
      for (; key + 8 <= count; key += 8)
        nearest_among (keys, bias, key, 8, queries + lane, &best, &where);
      for (; key < count; key++)
        nearest_among (keys, bias, key, 1, queries + lane, &best, &where);
      memcpy (best_key + lane, &where, sizeof where);
    }
}

static void
quantise (const float *in, int positions, int channels, float scale, const float *offsets, uint8_t *out)
{
  for (int position = 0; position < positions; position++, in += channels, out += channels)
    for (int c = 0; c < channels; c += LANES)
      store_bytes (out + c,
                   smaller (larger (load (in + c) * scale + load (offsets + c), splat (0)), splat (127)));
}

const Kernels KERNELS = {
  KERNELS_NAME, first_layer, winograd_in, winograd_out, product,
  sum,          column_best, nearest,     quantise,     patch_distance,
};
