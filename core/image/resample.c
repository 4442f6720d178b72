#include "resample.h"

#include <math.h>
#include <string.h>

#define TAPS_AT_ONCE 10

typedef struct
{
  int source;
  float weight;
} Tap;

/* One block. */
struct Filter
{
  int length;
  Tap taps[]; /* [output][length] */
};

/* Catmull-Rom. */
static double
cubic (double x)
{
  x = fabs (x);
  return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

static gboolean
only_copies (Sampling sampling)
{
  return sampling.step == 1 && sampling.origin == floor (sampling.origin);
}

static Filter *
filter_new (Job *job, Sampling sampling, int size, gboolean wraps)
{
  double stretch = MAX (1, sampling.step);
  gboolean copies = only_copies (sampling);
  int length = copies ? 1 : (int) ceil (4 * stretch);
  Filter *filter = job_alloc (job, 1, sizeof (Filter) + sizeof (Tap) * sampling.count * length);
  if (filter == NULL)
    return NULL;
  filter->length = length;
  for (int i = 0; i < sampling.count; i++)
    {
      Tap *taps = filter->taps + (gsize) i * length;
      double centre = sampling.origin + (i + 0.5) * sampling.step - 0.5, total = 0;
      int first = copies ? (int) centre : (int) floor (centre - 2 * stretch) + 1;
      for (int t = 0; t < length; t++)
        {
          taps[t] = (Tap){ inside (first + t, size, wraps), cubic ((first + t - centre) / stretch) };
          total += taps[t].weight;
        }
      for (int t = 0; t < length; t++)
        taps[t].weight /= total;
    }
  return filter;
}

/* Several rows share the reading of the taps. */
static inline __attribute__ ((always_inline)) void
filter_rows (const Filter *filter, const Pixel *in, gsize in_width, gsize rows, Pixel *row, gsize width)
{
  const Tap *tap = filter->taps;
  int length = filter->length;
  for (gsize x = 0; x < width; x++)
    {
      Pixel totals[ROWS_AT_ONCE] = { 0 };
      int t = 0;
      for (; t + 4 <= length; t += 4, tap += 4)
        for (gsize i = 0; i < rows; i++)
          {
            const Pixel *own = in + i * in_width;
            totals[i] += (own[tap[0].source] * tap[0].weight + own[tap[1].source] * tap[1].weight)
                         + (own[tap[2].source] * tap[2].weight + own[tap[3].source] * tap[3].weight);
          }
      for (; t < length; t++, tap++)
        for (gsize i = 0; i < rows; i++)
          totals[i] += in[i * in_width + tap->source] * tap->weight;
      for (gsize i = 0; i < rows; i++)
        row[i * width + x] = totals[i];
    }
}

static void
filter_across (const Filter *filter, const Pixel *rows, int from_width, int count, Tensor *out, int top)
{
  if (count == ROWS_AT_ONCE)
    filter_rows (filter, rows, from_width, ROWS_AT_ONCE, pixel_row (out, top), out->width);
  else
    for (int y = 0; y < count; y++)
      filter_rows (filter, rows + (gsize) y * from_width, from_width, 1, pixel_row (out, top + y),
                   out->width);
}

static Tensor *
resample_across (Job *job, const Tensor *picture, Sampling sampling)
{
  if (job_stopped (job))
    return NULL;
  SCOPED Filter *filter = filter_new (job, sampling, picture->width, picture->wraps & WRAPS_ACROSS);
  Tensor *out = picture_new (job, sampling.count, picture->height, picture->wraps);
  if (out == NULL)
    return NULL;
  PARALLEL_FOR
  for (int top = 0; top < out->height; top += ROWS_AT_ONCE)
    filter_across (filter, pixel_row (picture, top), picture->width, MIN (ROWS_AT_ONCE, out->height - top),
                   out, top);
  return out;
}

/* The strip's first row is row `top` of the input. */
static void
add_rows (Job *job, Tensor *out, gboolean clears, const Tensor *strip, int top, const Filter *filter)
{
  if (job_stopped (job) || filter == NULL)
    return;
  gsize length = (gsize) 4 * out->width;
  PARALLEL_FOR
  for (int first = 0; first < out->height; first += ROWS_A_PIECE)
    for (int y = first; y < MIN (first + ROWS_A_PIECE, out->height); y++)
      {
        float *row = tensor_at (out, 0, y), weights[TAPS_AT_ONCE] = { 1 };
        const float *terms[TAPS_AT_ONCE] = { row };
        int count = !clears;
        for (const Tap *tap = filter->taps + (gsize) y * filter->length, *end = tap + filter->length;
             tap < end; tap++)
          {
            if (tap->source < top || tap->source >= top + strip->height)
              continue;
            terms[count] = tensor_at (strip, 0, tap->source - top);
            weights[count++] = tap->weight;
            if (count < TAPS_AT_ONCE)
              continue;
            job->kernels->weighted_sum (terms, weights, count, row, length);
            terms[0] = row;
            weights[0] = count = 1;
          }
        if (count == 0)
          memset (row, 0, sizeof (float) * length);
        else if (count > 1 || terms[0] != row)
          job->kernels->weighted_sum (terms, weights, count, row, length);
      }
}

Scaler
scaler_new (Job *job, int from_width, int from_height, int width, int height, gboolean wraps_across)
{
  return (Scaler){ filter_new (job, sampling_whole (from_width, width), from_width, wraps_across),
                   filter_new (job, sampling_whole (from_height, height), from_height, FALSE) };
}

void
scaler_narrow (const Scaler *scaler, const Pixel *rows, int from_width, int count, Tensor *narrow, int y)
{
  filter_across (scaler->across, rows, from_width, count, narrow, y);
}

void
scaler_add (Job *job, const Scaler *scaler, Tensor *out, const Tensor *narrow, int top)
{
  add_rows (job, out, top == 0, narrow, top, scaler->down);
}

void
scaler_clear (Scaler *scaler)
{
  block_clear (&scaler->across);
  block_clear (&scaler->down);
}

static Tensor *
resample_down (Job *job, const Tensor *picture, Sampling sampling)
{
  if (job_stopped (job))
    return NULL;
  SCOPED Filter *filter = filter_new (job, sampling, picture->height, picture->wraps & WRAPS_DOWN);
  Tensor *out = picture_new (job, picture->width, sampling.count, picture->wraps);
  add_rows (job, out, TRUE, picture, 0, filter);
  return out;
}

Tensor *
resample (Job *job, const Tensor *picture, Sampling across, Sampling down)
{
  if (job_stopped (job))
    return NULL;
  TIMED_PASS ("resampling", tensor_bytes (picture) + sizeof (Pixel) * across.count * down.count);
  if (only_copies (across) && only_copies (down))
    {
      Tensor *copy = tensor_crop (
          job, picture, (MotleyRect){ (int) across.origin, (int) down.origin, across.count, down.count });
      if (copy != NULL)
        copy->wraps = picture->wraps;
      return copy;
    }
  /* Going across is the slower pass, so a picture is made lower first. The order changes the rounding, so it
   * must not depend on how much is asked for. */
  if (down.step > 1)
    {
      SCOPED Tensor *low = resample_down (job, picture, down);
      return resample_across (job, low, across);
    }
  SCOPED Tensor *wide = resample_across (job, picture, across);
  return resample_down (job, wide, down);
}

Tensor *
resample_to (Job *job, const Tensor *picture, int width, int height)
{
  if (job_stopped (job))
    return NULL;
  return resample (job, picture, sampling_whole (picture->width, width),
                   sampling_whole (picture->height, height));
}

Tensor *
resample_part (Job *job, const Tensor *picture, MotleyRect rect, double width, double height)
{
  if (job_stopped (job))
    return NULL;
  double across = picture->width / width, down = picture->height / height;
  Tensor *part = resample (job, picture, (Sampling){ rect.x * across, across, rect.width },
                           (Sampling){ rect.y * down, down, rect.height });
  if (part != NULL)
    part->wraps = FALSE;
  return part;
}

Stretch
stretch_new (Job *job, const Tensor *small, int width, int height)
{
  if (job_stopped (job))
    return (Stretch){ 0 };
  TIMED_PASS ("resampling", 3 * tensor_bytes (small));
  return (Stretch){ resample_across (job, small, sampling_whole (small->width, width)),
                    filter_new (job, sampling_whole (small->height, height), small->height,
                                small->wraps & WRAPS_DOWN) };
}

void
stretch_clear (Stretch *stretch)
{
  block_clear (&stretch->wide);
  block_clear (&stretch->filter);
}

void
stretch_row (const Kernels *kernels, const Stretch *stretch, int y, Pixel *row)
{
  const Filter *filter = stretch->filter;
  const float *terms[4];
  float weights[4];
  for (int t = 0; t < filter->length; t++)
    {
      terms[t] = tensor_at (stretch->wide, 0, filter->taps[y * filter->length + t].source);
      weights[t] = filter->taps[y * filter->length + t].weight;
    }
  kernels->weighted_sum (terms, weights, filter->length, (float *) row, (gsize) 4 * stretch->wide->width);
}

void
resample_add (Job *job, Tensor *picture, const Tensor *small)
{
  if (job_stopped (job))
    return;
  TIMED_PASS ("resampling", 2 * tensor_bytes (picture));
  g_auto (Stretch) stretch = stretch_new (job, small, picture->width, picture->height);
  add_rows (job, picture, FALSE, stretch.wide, 0, stretch.filter);
}

Tensor *
resample_blur (Job *job, const Tensor *picture, int factor)
{
  if (job_stopped (job))
    return NULL;
  SCOPED Tensor *small =
      resample_to (job, picture, divide_up (picture->width, factor), divide_up (picture->height, factor));
  return resample_to (job, small, picture->width, picture->height);
}

void
resample_take_low_frequencies (Job *job, Tensor *picture, const Tensor *other, int factor)
{
  if (job_stopped (job))
    return;
  int width = divide_up (picture->width, factor), height = divide_up (picture->height, factor);
  SCOPED Tensor *gap = resample_to (job, other, width, height);
  SCOPED Tensor *own = resample_to (job, picture, width, height);
  tensor_combine (job, gap, 1, own, -1);
  resample_add (job, picture, gap);
}
