#include "saliency.h"

#include <math.h>

#include "resample.h"

Tensor *
saliency_new (Job *job, const Tensor *picture)
{
  if (job_stopped (job))
    return NULL;
  SCOPED Tensor *contrast = resample_to (job, picture, picture->width / 2, picture->height / 2);
  SCOPED Tensor *smooth = resample_blur (job, contrast, 4);
  if (smooth == NULL)
    return NULL;
  double total = 0;
  for (int i = 0; i < tensor_positions (contrast); i++)
    {
      Pixel *pixel = &pixel_row (contrast, 0)[i];
      *pixel = (Pixel){ sqrtf (pixel_energy (*pixel - pixel_row (smooth, 0)[i])) };
      total += (*pixel)[0];
    }
  SCOPED Tensor *quarter = resample_to (job, contrast, picture->width / 4, picture->height / 4);
  SCOPED Tensor *near = resample_blur (job, quarter, 2);
  SCOPED Tensor *around = resample_blur (job, quarter, 16);
  Tensor *saliency = tensor_new (job, picture->width / 4, picture->height / 4, 1, picture->wraps);
  float mean = total / tensor_positions (contrast) + 0.004;
  for (int i = 0; saliency != NULL && i < tensor_positions (saliency); i++)
    {
      float own = MAX (0, pixel_row (near, 0)[i][0]),
            usual = 0.7f * MAX (0, pixel_row (around, 0)[i][0]) + 1.3f * mean;
      saliency->values[i] = own * own * own / (own * own * own + usual * usual * usual);
    }
  return saliency;
}
