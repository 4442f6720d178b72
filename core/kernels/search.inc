/* Adding up scores, and picking the best. Part of vector.inc. */
INLINE void
keep_if_higher (Vector score, int index, Vector *best, Whole *best_index)
{
  Whole higher = score > *best;
  *best_index = (higher & index) | (~higher & *best_index);
  *best = larger (score, *best);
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
best_of_columns (const float *const *terms, int term_count, size_t stride, const float *factors,
                 const uint8_t *labels, const float *penalties, int rows, float *best, int32_t *best_row,
                 float *second)
{
  Vector highest[PANEL_VECTORS], next[PANEL_VECTORS];
  Whole where[PANEL_VECTORS] = { 0 };
  for (int v = 0; v < PANEL_VECTORS; v++)
    highest[v] = next[v] = splat (-INFINITY);
  for (int row = 0; row < rows; row++)
    if (factors[row] != 0)
      {
        UNROLLED
        for (size_t v = 0; v < PANEL_VECTORS; v++)
          {
            Vector score = sum_at (terms, term_count, row * stride + v * LANES) * factors[row];
            if (labels != NULL)
              score -= load (penalties + (size_t) labels[row] * PANEL + v * LANES);
            next[v] = larger (next[v], smaller (score, highest[v]));
            keep_if_higher (score, row, &highest[v], &where[v]);
          }
      }
  memcpy (best, highest, sizeof highest);
  memcpy (best_row, where, sizeof where);
  memcpy (second, next, sizeof next);
}

static void
column_best (const float *const *terms, int term_count, size_t stride, const float *factors,
             const uint8_t *labels, const float *penalties, int rows, float *best, int32_t *best_row,
             float *second)
{
  WITH_KNOWN_COUNT (
      best_of_columns (own, count, stride, factors, labels, penalties, rows, best, best_row, second));
}

#define KEYS_AT_ONCE (8 / PANEL_VECTORS)

INLINE void
nearest_among (const float *keys, const float *bias, int first, size_t count, const float *queries,
               Vector *best, Whole *where)
{
  Vector scores[KEYS_AT_ONCE][PANEL_VECTORS];
  UNROLLED
  for (size_t i = 0; i < count * PANEL_VECTORS; i++)
    scores[i / PANEL_VECTORS][i % PANEL_VECTORS] = splat (bias[first + i / PANEL_VECTORS]);
  keys += (size_t) first * SKETCH;
  _Pragma ("GCC unroll 2") for (size_t k = 0; k < SKETCH; k++)
  {
    UNROLLED
    for (size_t i = 0; i < count * PANEL_VECTORS; i++)
      scores[i / PANEL_VECTORS][i % PANEL_VECTORS] +=
          splat (keys[i / PANEL_VECTORS * SKETCH + k])
          * load (queries + k * PANEL + i % PANEL_VECTORS * LANES);
  }
  UNROLLED
  for (size_t i = 0; i < count * PANEL_VECTORS; i++)
    keep_if_higher (scores[i / PANEL_VECTORS][i % PANEL_VECTORS], first + (int) (i / PANEL_VECTORS),
                    &best[i % PANEL_VECTORS], &where[i % PANEL_VECTORS]);
}

static void
nearest (const float *keys, const float *bias, int count, const float *queries, int32_t *best_key)
{
  Vector best[PANEL_VECTORS];
  Whole where[PANEL_VECTORS] = { 0 };
  for (int v = 0; v < PANEL_VECTORS; v++)
    best[v] = splat (-INFINITY);
  int key = 0;
  for (; key + KEYS_AT_ONCE <= count; key += KEYS_AT_ONCE)
    nearest_among (keys, bias, key, KEYS_AT_ONCE, queries, best, where);
  for (; key < count; key++)
    nearest_among (keys, bias, key, 1, queries, best, where);
  memcpy (best_key, where, sizeof where);
}
