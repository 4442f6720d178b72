/* Passes over a row of a map. Part of vector.inc. */
INLINE void
weighted_vectors (const float *const *terms, const float *weights, int term_count, float *out, size_t first,
                  size_t vectors)
{
  Vector totals[4];
  UNROLLED
  for (size_t v = 0; v < vectors; v++)
    totals[v] = load (terms[0] + first + v * LANES) * weights[0];
  for (int t = 1; t < term_count; t++)
    {
      UNROLLED
      for (size_t v = 0; v < vectors; v++)
        totals[v] += load (terms[t] + first + v * LANES) * weights[t];
    }
  UNROLLED
  for (size_t v = 0; v < vectors; v++)
    store (out + first + v * LANES, totals[v]);
}

static void
weighted_sum (const float *const *terms, const float *weights, int term_count, float *out, size_t length)
{
  size_t i = 0;
  for (; i + 4 * (size_t) LANES <= length; i += 4 * (size_t) LANES)
    weighted_vectors (terms, weights, term_count, out, i, 4);
  for (; i + 2 * (size_t) LANES <= length; i += 2 * (size_t) LANES)
    weighted_vectors (terms, weights, term_count, out, i, 2);
  for (; i < length; i++)
    {
      float total = terms[0][i] * weights[0];
      for (int t = 1; t < term_count; t++)
        total = fmaf (terms[t][i], weights[t], total);
      out[i] = total;
    }
}

INLINE void
paste_of (const int32_t *const rows[3], int count, const float *style, int style_width, size_t channels,
          const float *weights, float *out)
{
  for (int x = 0; x < count; x++, out += channels)
    {
      const float *terms[9];
      UNROLLED
      for (int tap = 0; tap < 9; tap++)
        terms[tap] =
            style + (rows[tap / 3][x + tap % 3] + (1 - tap / 3) * style_width + 1 - tap % 3) * channels;
      /* The lowest row is the one that reads new parts of the style. */
      const float *ahead = style + rows[2][x + 8 < count ? x + 8 : x] * channels;
      for (size_t c = 0; c < channels; c += LANES)
        {
          Vector totals[3] = { 0 };
          __builtin_prefetch (ahead - style_width * channels + c);
          __builtin_prefetch (ahead + style_width * channels + c, 0, 2);
          UNROLLED
          for (size_t tap = 0; tap < 9; tap++)
            totals[tap % 3] += load (terms[tap] + c) * load (weights + tap * PANEL + c % PANEL);
          store (out + c, totals[0] + totals[1] + totals[2]);
        }
    }
}

static void
paste (const int32_t *const rows[3], int count, const float *style, int style_width, int channels,
       const float *weights, float *out)
{
  const int32_t *const own[] = { rows[0], rows[1], rows[2] };
  if (channels == PANEL)
    paste_of (own, count, style, style_width, PANEL, weights, out);
  else if (channels == 2 * PANEL)
    paste_of (own, count, style, style_width, (size_t) 2 * PANEL, weights, out);
  else
    paste_of (own, count, style, style_width, channels, weights, out);
}

static void
pool (const float *upper, const float *lower, int positions, int channels, float *out)
{
  for (size_t left = 0, end = (size_t) 2 * positions * channels; left < end;
       left += (size_t) 2 * channels, out += channels)
    for (int c = 0; c < channels; c += LANES)
      store (out + c, larger (larger (load (upper + left + c), load (upper + left + channels + c)),
                              larger (load (lower + left + c), load (lower + left + channels + c))));
}

static void
extremes (const float *in, int positions, int channels, float *lows, float *highs, float *sums)
{
  for (int c = 0; c < channels; c += LANES)
    {
      Vector low = load (lows + c), high = load (highs + c), total = load (sums + c);
      const float *at = in + c;
      /* Two at a time, since each step waits for the one before. */
      for (int position = 1; position < positions; position += 2, at += (size_t) 2 * channels)
        {
          Vector one = load (at), other = load (at + channels);
          low = smaller (low, smaller (one, other));
          high = larger (high, larger (one, other));
          total += one + other;
        }
      if (positions % 2 == 1)
        {
          low = smaller (low, load (at));
          high = larger (high, load (at));
          total += load (at);
        }
      store (lows + c, low);
      store (highs + c, high);
      store (sums + c, total);
    }
}

static void
blend (float *own, const float *other, const float *const maps[4], const float *shares, int positions,
       int channels)
{
  const float *own_gains = maps[0], *own_shifts = maps[1], *gains = maps[2], *shifts = maps[3];
  for (int position = 0; position < positions; position++, own += channels, other += channels)
    for (int c = 0; c < channels; c += LANES)
      {
        Vector a = load (own + c) * load (own_gains + c) + load (own_shifts + c);
        Vector b = load (other + c) * load (gains + c) + load (shifts + c);
        store (own + c, a + (b - a) * shares[position]);
      }
}
