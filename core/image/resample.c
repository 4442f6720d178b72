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
typedef struct
{
  int length;
  Tap taps[]; /* [output][length] */
} Filter;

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
  for (int y = 0; y < out->height; y++)
    {
      const Pixel *in = pixel_row (picture, y);
      Pixel *row = pixel_row (out, y);
      const Tap *tap = filter->taps;
      for (int x = 0, width = out->width, length = filter->length; x < width; x++)
        {
          Pixel total = { 0 };
          int t = 0;
          for (; t + 4 <= length; t += 4, tap += 4)
            total += (in[tap[0].source] * tap[0].weight + in[tap[1].source] * tap[1].weight)
                     + (in[tap[2].source] * tap[2].weight + in[tap[3].source] * tap[3].weight);
          for (; t < length; t++, tap++)
            total += in[tap->source] * tap->weight;
          row[x] = total;
        }
    }
  return out;
}

/* The strip's first row is row `top` of the input. */
static void
add_rows (Job *job, Tensor *out, gboolean clears, const Tensor *strip, int top, const Filter *filter)
{
  if (job_stopped (job))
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

void
resample_add_strip (Job *job, Tensor *out, const Tensor *strip, int strip_top, int whole_height)
{
  if (job_stopped (job))
    return;
  SCOPED Tensor *narrow = resample_across (job, strip, sampling_whole (strip->width, out->width));
  SCOPED Filter *filter = filter_new (job, sampling_whole (whole_height, out->height), whole_height, FALSE);
  add_rows (job, out, strip_top == 0, narrow, strip_top, filter);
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
  TIMED ("resampling", 0);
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

void
resample_add (Job *job, Tensor *picture, const Tensor *small)
{
  if (job_stopped (job))
    return;
  TIMED ("resampling", 0);
  SCOPED Tensor *wide = resample_across (job, small, sampling_whole (small->width, picture->width));
  SCOPED Filter *filter = filter_new (job, sampling_whole (small->height, picture->height), small->height,
                                      small->wraps & WRAPS_DOWN);
  add_rows (job, picture, FALSE, wide, 0, filter);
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
