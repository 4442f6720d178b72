/* fminf() and fmaxf() are calls into the C library, for the sake of NaN. These are one instruction each. */
#pragma once

static inline float
lesser (float a, float b)
{
  return a < b ? a : b;
}

static inline float
greater (float a, float b)
{
  return a > b ? a : b;
}
