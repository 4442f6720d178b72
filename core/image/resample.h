/* Changing a picture's size: bicubic, and antialiased when shrinking. */
#pragma once

#include "pixel.h"

/* Output pixel i covers origin + i * step ... origin + (i + 1) * step of the input. */
typedef struct
{
  double origin, step;
  int count;
} Sampling;

static inline Sampling
sampling_whole (int from_size, int to_size)
{
  return (Sampling){ 0, (double) from_size / to_size, to_size };
}

/* For an input too large to hold: `out` gains what the input's rows from strip_top on contribute to it. */
void resample_add_strip (Job *job, Tensor *out, const Tensor *strip, int strip_top, int whole_height);

Tensor *resample (Job *job, const Tensor *picture, Sampling across, Sampling down);
Tensor *resample_to (Job *job, const Tensor *picture, int width, int height);

/* One rectangle of the picture as it would be at width x height. */
Tensor *resample_part (Job *job, const Tensor *picture, MotleyRect rect, double width, double height);

/* picture += small, enlarged */
void resample_add (Job *job, Tensor *picture, const Tensor *small);

/* What is left after shrinking by the factor and enlarging again. */
Tensor *resample_blur (Job *job, const Tensor *picture, int factor);
/* picture += blur (other - picture) */
void resample_take_low_frequencies (Job *job, Tensor *picture, const Tensor *other, int factor);
