#include "swatches.h"

#include <math.h>
#include <string.h>

#include "image/grain.h"
#include "image/resample.h"

#define TONE_WEIGHT 2
#define HUE_WEIGHT 0.4f
#define GRAIN_SPAN 16          /* pixels */
#define FAINTEST_GRAIN 1.5e-4f /* a squared step of luma */
#define LEAST_TONE_SPAN 4      /* pixels, which is more than the lines of hatching lie apart */
/* With this in every position, the nearest patch by angle is also about the nearest by distance. */
#define CONSTANT 2

/* For each position, in channels 0 and 1. It is 0 where there are no lines, or they cross. */
static Tensor *
grain_new (Job *job, const Tensor *picture, int cell)
{
  SCOPED Tensor *cells = grain_measure (job, picture, cell);
  Tensor *grain = resample_blur (job, cells, GRAIN_SPAN / cell);
  for (int i = 0; grain != NULL && i < tensor_positions (grain); i++)
    pixel_row (grain, 0)[i] /= fabsf (pixel_row (grain, 0)[i][2]) + FAINTEST_GRAIN;
  return grain;
}

Tensor *
swatches_new (Job *job, const Tensor *picture, const Tensor *directions, int level)
{
  if (job_stopped (job))
    return NULL;
  int cell = (1 << level) / 2, width = picture->width / cell, height = picture->height / cell;
  SCOPED Tensor *quarters = resample_to (job, picture, 2 * width, 2 * height);
  SCOPED Tensor *tones = resample_blur (job, quarters, MAX (2, 2 * LEAST_TONE_SPAN / cell));
  SCOPED Tensor *grain =
      directions != NULL ? resample_to (job, directions, width, height) : grain_new (job, picture, cell);
  Tensor *swatches = tensor_new (job, width, height, level == COARSEST_SWATCHES ? 32 : 12, picture->wraps);
  if (swatches == NULL)
    return NULL;
  memset (swatches->values, 0, sizeof (float) * swatches->channels * width * height);
  PARALLEL_FOR
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        Pixel tone = { 0 }, *own = swatch_at (swatches, x, y);
        for (int i = 0; i < 4; i++)
          {
            Pixel broad = pixel_row (tones, 2 * y + i / 2)[2 * x + i % 2];
            own[SWATCH_MARKS][i] = pixel_luma (pixel_row (quarters, 2 * y + i / 2)[2 * x + i % 2] - broad);
            tone += broad / 4;
          }
        float luma = pixel_luma (tone);
        own[SWATCH_TONE] = (Pixel){ TONE_WEIGHT * (luma - 0.5f), HUE_WEIGHT * (tone[0] - luma),
                                    HUE_WEIGHT * (tone[2] - luma), CONSTANT };
        own[SWATCH_GRAIN] = pixel_row (grain, y)[x] * (Pixel){ GRAIN_WEIGHT, GRAIN_WEIGHT };
      }
  return swatches;
}
