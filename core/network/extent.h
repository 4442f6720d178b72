/* The range of each channel of a map, which says how to put it into bytes with nothing cut off. */
#pragma once

#include "base/tensor.h"

/* A picture's 4 channels stand here 4 times, to fill a PANEL. */
typedef struct
{
  float lows[MOST_CHANNELS], highs[MOST_CHANNELS], means[MOST_CHANNELS];
  ChannelMap meaning; /* a convolution reads the map through this, at no cost */
} Extent;

/* A picture's width is a multiple of 4. */
Extent extent_of (Job *job, const Tensor *map);

/* For work in floats: the map read through the meaning, which is then reset. NULL if that changes nothing. */
Tensor *extent_take_meaning (Job *job, Extent *extent, const Tensor *map);

/* To measure a map while it is made: each piece starts its own tally, and adds rows to it. */
typedef struct
{
  float lows[MOST_CHANNELS], highs[MOST_CHANNELS], sums[MOST_CHANNELS];
} Tally;

void tally_start (Tally *tally);
void tally_add_row (const Kernels *kernels, Tally *tally, const Tensor *map, int y);
Extent tally_finish (const Tally *tallies, int count, const Tensor *map);
