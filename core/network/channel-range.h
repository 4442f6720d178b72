/* The range of each channel of a map, which says how to put it into bytes with nothing cut off. */
#pragma once

#include "base/tensor.h"

/* A picture's 4 channels stand here 4 times, to fill a PANEL. */
typedef struct
{
  float lows[MOST_CHANNELS], highs[MOST_CHANNELS], means[MOST_CHANNELS];
  ChannelMap affine; /* a convolution applies this to the map as it reads it, at no cost */
} ChannelRange;

/* A picture's width is a multiple of 4. */
ChannelRange channel_range_of (Job *job, const Tensor *map);

/* For convolutions in floats: a copy of the map with range->affine applied, or NULL if that would change
 * nothing. It resets range->affine. */
Tensor *channel_range_apply_affine (Job *job, ChannelRange *range, const Tensor *map);

/* Measures a map while it is made: each piece of the work adds its rows to a PartialRange of its own. */
typedef struct
{
  float lows[MOST_CHANNELS], highs[MOST_CHANNELS], sums[MOST_CHANNELS];
} PartialRange;

void partial_range_start (PartialRange *partial);
void partial_range_add_row (const Kernels *kernels, PartialRange *partial, const Tensor *map, int y);
ChannelRange partial_ranges_join (const PartialRange *partials, int count, const Tensor *map);
