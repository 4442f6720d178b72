/* The float convolution. Part of vector.inc. */

/* As many as leave room in the registers for the weights. */
#define PIXELS_AT_ONCE (LANES == 16 ? 8 : LANES == 8 ? 6 : 4)

INLINE void
first_layer_pixels (const float *const rows[3], size_t x, size_t pixels, const float *weights,
                    const float *bias, float *out)
{
  Vector totals[PIXELS_AT_ONCE][PANEL_VECTORS];
  UNROLLED
  for (size_t i = 0; i < pixels * PANEL_VECTORS; i++)
    totals[i / PANEL_VECTORS][i % PANEL_VECTORS] = load (bias + i % PANEL_VECTORS * LANES);
  /* In one flat loop, or GCC keeps the overlapping pixels of the taps and runs out of registers. */
  _Pragma ("GCC unroll 1") for (unsigned tap = 0; tap < 9; tap++)
  {
    const float *row = rows[tap / 3] + (x + tap % 3) * 4;
    UNROLLED
    for (size_t k = 0; k < 3; k++, weights += PANEL)
      {
        UNROLLED
        for (size_t i = 0; i < pixels * PANEL_VECTORS; i++)
          totals[i / PANEL_VECTORS][i % PANEL_VECTORS] +=
              splat (row[i / PANEL_VECTORS * 4 + k]) * load (weights + i % PANEL_VECTORS * LANES);
      }
  }
  UNROLLED
  for (size_t i = 0; i < pixels * PANEL_VECTORS; i++)
    store (out + x * PANEL + i * LANES, larger (totals[i / PANEL_VECTORS][i % PANEL_VECTORS], splat (0)));
}

static void
first_layer (const float *const rows[3], int width, const float *weights, const float *bias, float *out)
{
  int x = 0;
  for (; x + PIXELS_AT_ONCE <= width; x += PIXELS_AT_ONCE)
    first_layer_pixels (rows, x, PIXELS_AT_ONCE, weights, bias, out);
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

HOT static void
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
