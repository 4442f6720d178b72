#include "random.h"

double
normal_to_uniform (double normal)
{
  return CLAMP (0.5 * erfc (-normal / G_SQRT2), 0x1p-53, 1 - 0x1p-53);
}

/* Newton's method on the logarithm of the nearer tail, which is concave, so it cannot run away. */
static double
uniform_to_normal (double uniform)
{
  double wanted = log (MIN (uniform, 1 - uniform)), x = sqrt (-2 * wanted) - 1;
  for (int i = 0; i < 3; i++)
    {
      double tail = 0.5 * erfc (x / G_SQRT2), density = exp (-x * x / 2) / sqrt (2 * G_PI);
      x += (log (tail) - wanted) * tail / density;
    }
  return uniform < 0.5 ? -x : x;
}

double
draw_normal (const Draws *draws, RandomPurpose purpose, guint64 index)
{
  double own = uniform_to_normal (random_uniform (draws->seed, purpose, index));
  if (draws->towards == 0)
    return own;
  double other = uniform_to_normal (random_uniform (draws->other_seed, purpose, index));
  return own * cos (G_PI_2 * draws->towards) + other * sin (G_PI_2 * draws->towards);
}
