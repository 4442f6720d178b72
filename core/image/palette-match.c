/* Sliced optimal transport on a sample of the colours, spread to all of them through a lattice. */
#include <math.h>
#include <string.h>

#include "palette.h"

#define SAMPLES 4096
#define BINS 64
#define DIRECTIONS 32
#define LATTICE_ROUNDS 3
#define NODES 9 /* along each axis of the lattice */

typedef Pixel Lattice[NODES][NODES][NODES];

/* An even sample, by weight if `weighed`. */
static void
sample_colours (const Tensor *picture, gboolean weighed, Pixel *samples)
{
  const Pixel *pixels = pixel_row (picture, 0);
  int count = tensor_positions (picture), step = count / (8 * SAMPLES) | 1, taken = 0;
  double total = 0, reached = 0;
  for (int i = 0; i < count; i += step)
    total += weighed ? pixels[i][3] + 1e-9 : 1;
  for (int i = 0; i < count; i += step)
    for (reached += weighed ? pixels[i][3] + 1e-9 : 1;
         taken < SAMPLES && (taken + 0.5) * total < reached * SAMPLES;)
      samples[taken++] = pixel_clamp (pixels[i]);
}

/* Where a colour falls along a unit direction, in 0 ... BINS. */
static inline float
place_along (Pixel colour, Pixel direction)
{
  Pixel parts = (colour - 0.5f) * direction;
  float place = (parts[0] + parts[1] + parts[2] + 1) * (BINS / 2.0f);
  return CLAMP (place, 0, BINS - 1e-3f);
}

/* below[i] is the number of samples before bin i. */
static void
count_along (const Pixel *samples, Pixel direction, float below[BINS + 1])
{
  memset (below, 0, sizeof (float) * (BINS + 1));
  for (int i = 0; i < SAMPLES; i++)
    below[(int) place_along (samples[i], direction) + 1]++;
  for (int bin = 0; bin < BINS; bin++)
    below[bin + 1] += below[bin] + 1e-2f;
}

static void
transport_along (Pixel *own, const Pixel *wanted, Pixel direction)
{
  float own_below[BINS + 1], wanted_below[BINS + 1], shifts[BINS + 1];
  count_along (own, direction, own_below);
  count_along (wanted, direction, wanted_below);
  for (int edge = 0, bin = 0; edge <= BINS; edge++)
    {
      float rank = CLAMP (own_below[edge], 2, SAMPLES - 2);
      while (bin + 1 < BINS && wanted_below[bin + 1] < rank)
        bin++;
      shifts[edge] = (bin + (rank - wanted_below[bin]) / (wanted_below[bin + 1] - wanted_below[bin]) - edge)
                     / (BINS / 2.0f);
    }
  for (int i = 0; i < SAMPLES; i++)
    {
      float place = place_along (own[i], direction);
      int bin = (int) place;
      own[i] += direction * (0.7f * (shifts[bin] + (shifts[bin + 1] - shifts[bin]) * (place - bin)));
    }
}

/* Spread over a hemisphere by the golden angle. */
static Pixel
direction_of (int index)
{
  double height = (index * 7 % DIRECTIONS + 0.5) / DIRECTIONS, angle = 2.39996 * (index * 7 % DIRECTIONS),
         radius = sqrt (1 - height * height);
  return (Pixel){ radius * cos (angle), height, radius * sin (angle), 0 };
}

/* The lattice node below a colour; `rest` gets the way on from it. */
static inline Pixel *
node_below (Lattice lattice, Pixel colour, Pixel *rest)
{
  Pixel place = pixel_clamp (colour) * (NODES - 1.001f);
  PixelMask node = __builtin_convertvector(place, PixelMask);
  *rest = place - __builtin_convertvector(node, Pixel);
  return &lattice[node[0]][node[1]][node[2]];
}

static inline Pixel
between (Pixel a, Pixel b, float way)
{
  return a + (b - a) * way;
}

static inline Pixel
shift_at (Lattice lattice, Pixel colour)
{
  Pixel rest, sides[2];
  const Pixel *node = node_below (lattice, colour, &rest);
  for (int r = 0; r < 2; r++, node += (gsize) NODES * NODES)
    sides[r] = between (between (node[0], node[1], rest[2]), between (node[NODES], node[NODES + 1], rest[2]),
                        rest[1]);
  return between (sides[0], sides[1], rest[0]);
}

/* Each node gains the mean shift that the samples round it still lack. */
static void
refine_lattice (Lattice lattice, const Pixel *before, const Pixel *after, float share)
{
  Lattice sums = { 0 };
  for (int i = 0; i < SAMPLES; i++)
    {
      Pixel rest, *node = node_below (sums, before[i], &rest),
                  shift = (after[i] - before[i]) * share - shift_at (lattice, before[i]);
      shift[3] = 1;
      for (int r = 0; r < 2; r++)
        for (int g = 0; g < 2; g++)
          for (int b = 0; b < 2; b++)
            node[(r * NODES + g) * NODES + b] +=
                shift
                * ((r ? rest[0] : 1 - rest[0]) * (g ? rest[1] : 1 - rest[1]) * (b ? rest[2] : 1 - rest[2]));
    }
  for (int r = 0; r < NODES; r++)
    for (int g = 0; g < NODES; g++)
      for (int b = 0; b < NODES; b++)
        lattice[r][g][b] += sums[r][g][b] * (Pixel){ 1, 1, 1, 0 } / (sums[r][g][b][3] + 0.1f);
}

void
palette_match (Job *job, Tensor *picture, const Tensor *style, float share, const Tensor *shares)
{
  SCOPED Pixel *samples = job_alloc (job, 3, sizeof (Pixel[SAMPLES]));
  if (samples == NULL)
    return;
  TIMED_PASS ("palette", 2 * tensor_bytes (picture));
  Pixel *before = samples, *after = before + SAMPLES, *wanted = after + SAMPLES;
  sample_colours (picture, FALSE, before);
  sample_colours (style, TRUE, wanted);
  memcpy (after, before, sizeof (Pixel[SAMPLES]));
  for (int i = 0; i < DIRECTIONS; i++)
    transport_along (after, wanted, direction_of (i));
  Lattice lattice = { 0 };
  for (int i = 0; i < LATTICE_ROUNDS; i++)
    refine_lattice (lattice, before, after, share);

  int run = shares != NULL ? picture->width / shares->width : picture->width;
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    for (int left = 0; left < picture->width; left += run)
      {
        float own = shares != NULL ? *tensor_at (shares, left / run, y / run) : 1;
        for (Pixel *pixel = pixel_row (picture, y) + left, *end = pixel + run; pixel < end; pixel++)
          *pixel += shift_at (lattice, *pixel) * own;
      }
}
