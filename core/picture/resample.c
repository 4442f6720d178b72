#include "resample.h"

#include <math.h>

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

static Filter *
filter_new (Job *job, Sampling sampling, int size, gboolean wraps)
{
  double stretch = MAX (1, sampling.step);
  gboolean copies = sampling.step == 1 && sampling.origin == floor (sampling.origin);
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
  SCOPED Filter *filter = filter_new (job, sampling, picture->width, picture->wraps);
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
          for (int t = 0; t < length; t++, tap++)
            total += in[tap->source] * tap->weight;
          row[x] = total;
        }
    }
  return out;
}

/* The strip's first row is row `top` of the input. The strip that starts at 0 also clears the output. */
static void
add_rows (Job *job, Tensor *out, const Tensor *strip, int top, const Filter *filter)
{
  if (job_stopped (job))
    return;
  int width = out->width;
  PARALLEL_FOR
  for (int y = 0; y < out->height; y++)
    {
      Pixel *row = pixel_row (out, y);
      for (int x = 0; top == 0 && x < width; x++)
        row[x] = (Pixel){ 0 };
      for (int t = 0; t < filter->length; t++)
        {
          Tap tap = filter->taps[(gsize) y * filter->length + t];
          if (tap.source < top || tap.source >= top + strip->height)
            continue;
          const Pixel *in = pixel_row (strip, tap.source - top);
          for (int x = 0; x < width; x++)
            row[x] += in[x] * tap.weight;
        }
    }
}

void
resample_add_strip (Job *job, Tensor *out, const Tensor *strip, int strip_top, int whole_height)
{
  if (job_stopped (job))
    return;
  SCOPED Tensor *narrow = resample_across (job, strip, sampling_whole (strip->width, out->width));
  SCOPED Filter *filter = filter_new (job, sampling_whole (whole_height, out->height), whole_height, FALSE);
  add_rows (job, out, narrow, strip_top, filter);
}

static Tensor *
resample_down (Job *job, const Tensor *picture, Sampling sampling)
{
  if (job_stopped (job))
    return NULL;
  SCOPED Filter *filter = filter_new (job, sampling, picture->height, picture->wraps);
  Tensor *out = picture_new (job, picture->width, sampling.count, picture->wraps);
  add_rows (job, out, picture, 0, filter);
  return out;
}

Tensor *
resample (Job *job, const Tensor *picture, Sampling across, Sampling down)
{
  if (job_stopped (job))
    return NULL;
  PROFILED ("resampling", 0);
  /* Going across is the slower pass, so it gets the fewer rows. */
  if (down.count < picture->height)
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
  SCOPED Tensor *enlarged = resample_to (job, gap, picture->width, picture->height);
  tensor_combine (job, picture, 1, enlarged, 1);
}
