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

typedef struct Filter Filter;

#define ROWS_AT_ONCE 4 /* are the quickest to narrow */

/* Scales an input that is too large to hold, strip by strip. */
typedef struct
{
  Filter *across, *down;
} Scaler;

Scaler scaler_new (Job *job, int from_width, int from_height, int width, int height, gboolean wraps_across);
/* Takes rows of the input to the new width, as those of `narrow` from y on. */
void scaler_narrow (const Scaler *scaler, const Pixel *rows, int from_width, int count, Tensor *narrow,
                    int y);
/* `out` gains what those contribute to it, which are the input's rows from `top` on. The first strip clears
 * it. */
void scaler_add (Job *job, const Scaler *scaler, Tensor *out, const Tensor *narrow, int top);
void scaler_clear (Scaler *scaler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scaler, scaler_clear)

Tensor *resample (Job *job, const Tensor *picture, Sampling across, Sampling down);
Tensor *resample_to (Job *job, const Tensor *picture, int width, int height);

/* One rectangle of the picture as it would be at width x height. */
Tensor *resample_part (Job *job, const Tensor *picture, MotleyRect rect, double width, double height);

/* A larger copy of a picture that is read row by row, for a pass that would only use it up. */
typedef struct
{
  Tensor *wide;
  Filter *filter;
} Stretch;

Stretch stretch_new (Job *job, const Tensor *small, int width, int height);
void stretch_row (const Kernels *kernels, const Stretch *stretch, int y, Pixel *row);
void stretch_clear (Stretch *stretch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stretch, stretch_clear)

/* picture += small, enlarged */
void resample_add (Job *job, Tensor *picture, const Tensor *small);

/* What is left after shrinking by the factor and enlarging again. */
Tensor *resample_blur (Job *job, const Tensor *picture, int factor);
/* picture += blur (other - picture) */
void resample_take_low_frequencies (Job *job, Tensor *picture, const Tensor *other, int factor);
