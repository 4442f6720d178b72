/* Counter-based random numbers: a draw depends on (seed, purpose, index) and on nothing else. */
#pragma once

#include <glib.h>
#include <math.h>

/* The values are part of every picture: add new ones at the end. */
typedef enum
{
  RANDOM_SIGMA,
  RANDOM_BASIS,
  RANDOM_NOISE,
  RANDOM_RANK,
  RANDOM_PATCH,
  RANDOM_ROWS,
  RANDOM_COLUMNS,
  RANDOM_ROTATION,
  RANDOM_PAIRING,
  RANDOM_SQUARE,
  RANDOM_PIECE,
  RANDOM_DAB,
  RANDOM_FINE_DAB,
  RANDOM_PASSAGE,
  RANDOM_OUTLINE,
} RandomPurpose;

/* SplitMix64's finaliser. */
static inline guint64
random_scramble (guint64 x)
{
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/* In -1 ... 1, for noise that needs no seed. */
static inline float
random_signed (guint64 index)
{
  return (float) (gint32) (random_scramble (index) >> 40) * 0x1p-23f - 1;
}

/* In (0, 1). */
static inline double
random_uniform (int seed, RandomPurpose purpose, guint64 index)
{
  guint64 stream = random_scramble ((guint64) seed << 8 | purpose);
  return ((double) (gint64) (random_scramble (stream ^ random_scramble (index)) >> 12) + 0.5) * 0x1p-52;
}

/* A seed's draws, part of the way towards another seed's. They keep their distribution all the way. */
typedef struct
{
  int seed, other_seed;
  double towards; /* 0-1 */
} Draws;

double draw_normal (const Draws *draws, RandomPurpose purpose, guint64 index);
double normal_to_uniform (double normal);

static inline double
draw_uniform (const Draws *draws, RandomPurpose purpose, guint64 index)
{
  if (draws->towards == 0)
    return random_uniform (draws->seed, purpose, index);
  return normal_to_uniform (draw_normal (draws, purpose, index));
}
