/* Arithmetic on bytes. Part of vector.inc. */
static void
quantise (const float *in, int positions, int channels, const float *scales, const float *offsets, int most,
          uint8_t *out)
{
  for (int position = 0; position < positions; position++, in += channels, out += channels)
    for (int c = 0; c < channels; c += LANES)
      store_bytes (
          out + c,
          smaller (larger (load (in + c) * load (scales + c) + load (offsets + c), splat (0)), splat (most)));
}

static void
quantise_each (const float *in, int positions, int channels, int most, float *scales, uint8_t *out)
{
  for (int position = 0; position < positions; position++, in += channels, out += channels)
    {
      Vector magnitudes = splat (1e-20f);
      for (int c = 0; c < channels; c += LANES)
        magnitudes = larger (larger (load (in + c), -load (in + c)), magnitudes);
      float largest = largest_lane (magnitudes);
      scales[position] = largest / most;
      for (int c = 0; c < channels; c += LANES)
        store_bytes (out + c, larger (load (in + c) * (most / largest) + 128.5f, splat (0)));
    }
}

INLINE Whole
load_whole (const void *from)
{
  Whole value;
  memcpy (&value, from, sizeof value);
  return value;
}

/* One tile of the product, held in registers. */
INLINE void
byte_tile (const ByteProduct *product, size_t step, size_t position, size_t column, size_t rows,
           size_t vectors, const float *position_scales, float *out, size_t out_stride)
{
  size_t length = product->length, panel_size = product->line_count * length * PANEL;
  const int8_t *weights = product->weights + column / PANEL * panel_size;
  Whole totals[16][4];
  UNROLLED
  for (size_t i = 0; i < rows * vectors; i++)
    totals[i / vectors][i % vectors] =
        load_whole (product->totals + column + i % vectors * LANES) * (BYTE_ZERO - 128);
  UNROLLED
  for (size_t i = 0; i < rows * vectors; i += PANEL_VECTORS)
    __builtin_prefetch (out + (position + i / vectors) * out_stride + column + i % vectors * LANES, 1);
  int line = 0;
  do
    {
      const uint8_t *in = product->lines[line] + position * step, *end = in + length;
      do
        {
          Whole own[4];
          UNROLLED
          for (size_t v = 0; v < vectors; v++)
            own[v] = load_whole (weights + v / PANEL_VECTORS * panel_size + v % PANEL_VECTORS * LANES * 4);
          UNROLLED
          for (size_t row = 0; row < rows; row++)
            {
              Whole bytes = splat_bytes (in + row * step);
              UNROLLED
              for (size_t v = 0; v < vectors; v++)
                totals[row][v] = add_dots (totals[row][v], bytes, own[v]);
            }
          weights += (size_t) 4 * PANEL;
        }
      while ((in += 4) < end);
    }
  while (++line < product->line_count);

  Vector lowest = splat (product->lowest);
  UNROLLED
  for (size_t v = 0; v < vectors; v++)
    {
      size_t first = column + v * LANES;
      Vector scale = load (product->scales + first), bias = load (product->biases + first);
      UNROLLED
      for (size_t row = 0; row < rows; row++)
        {
          Vector value = larger (__builtin_convertvector(totals[row][v], Vector) * scale + bias, lowest);
          if (position_scales != NULL)
            value *= position_scales[position + row];
          store (out + (position + row) * out_stride + first, value);
        }
    }
}

INLINE void
byte_tiles (const ByteProduct *product, size_t step, size_t positions, size_t rows, size_t vectors,
            const float *position_scales, float *out, size_t out_stride)
{
  size_t ahead = 0,
         ahead_step = product->ahead_size * rows * vectors * LANES / (positions * product->columns);
  for (size_t column = 0, fetched = 0; column < (size_t) product->columns; column += vectors * LANES)
    {
      /* The last tile overlaps the one before. */
      for (size_t position = 0; rows <= positions && position < positions; position += rows)
        {
          for (ahead += ahead_step; fetched < ahead; fetched += 64)
            __builtin_prefetch (product->ahead + fetched, 0, 2);
          byte_tile (product, step, position + rows < positions ? position : positions - rows, column, rows,
                     vectors, position_scales, out, out_stride);
        }
      for (size_t position = 0; rows > positions && position < positions; position++)
        byte_tile (product, step, position, column, 1, vectors, position_scales, out, out_stride);
    }
}

INLINE void
byte_product_by (const ByteProduct *product, size_t step, int positions, const float *position_scales,
                 float *out, size_t out_stride)
{
  if (LANES < PANEL)
    byte_tiles (product, step, positions, LANES == 8 && HAS_DOTS ? 6 : 4, PANEL_VECTORS, position_scales, out,
                out_stride);
  else if (product->columns % (2 * PANEL) == 0)
    byte_tiles (product, step, positions, 8, 2, position_scales, out, out_stride);
  else if (step == 288) /* whole patches come a few at a time */
    byte_tiles (product, step, positions, 8, 1, position_scales, out, out_stride);
  else
    byte_tiles (product, step, positions, 16, 1, position_scales, out, out_stride);
}

HOT static void
byte_product (const ByteProduct *product, int positions, const float *position_scales, float *out,
              size_t out_stride)
{
  /* A known step turns the rows' addresses into constants. */
  switch (product->step)
    {
#define KNOWN_STEP(step)                                                                                     \
  case step:                                                                                                 \
    byte_product_by (product, step, positions, position_scales, out, out_stride);                            \
    break;
      KNOWN_STEP (4)
      KNOWN_STEP (16)
      KNOWN_STEP (32)
      KNOWN_STEP (64)
      KNOWN_STEP (128)
      KNOWN_STEP (384)
      KNOWN_STEP (288)
    default:
      byte_tiles (product, product->step, positions, 1, PANEL_VECTORS, position_scales, out, out_stride);
    }
}
