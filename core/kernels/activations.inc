/* The vision network's curves. Part of vector.inc. */

/* A power of two, built in the exponent's bits, times a series for the rest. */
INLINE Vector
exponential (Vector x)
{
  const float rounder = 0x1.8p23f; /* adding it leaves a whole number in the lowest bits */
  Vector power = smaller (larger (x, splat (-80)), splat (80)) * 1.44269504f, shifted = power + rounder;
  Vector rest = power - (shifted - rounder), series = rest * 0.00133336f + 0.00967078f;
  series = ((series * rest + 0.05550411f) * rest + 0.24022349f) * rest + 0.69314718f;
  return (series * rest + 1) * (Vector) ((((Whole) shifted + 127) & 255) << 23);
}

static void
gelu (float *values, const float *biases, int positions, int channels)
{
  for (int position = 0; position < positions; position++, values += channels)
    for (int c = 0; c < channels; c += LANES)
      {
        Vector x = load (values + c) + load (biases + c);
        store (values + c, x / (1 + exponential (x * (x * x * -GELU_CUBIC - GELU_LINEAR))));
      }
}

static float
soften (float *scores, int length)
{
  Vector highest = load (scores), totals = { 0 };
  for (int i = LANES; i < length; i += LANES)
    highest = larger (highest, load (scores + i));
  highest = splat (largest_lane (highest));
  for (int i = 0; i < length; i += LANES)
    {
      Vector weight = exponential (load (scores + i) - highest);
      totals += weight;
      store (scores + i, weight);
    }
  float total = 0;
  for (int lane = 0; lane < LANES; lane++)
    total += totals[lane];
  return total;
}
