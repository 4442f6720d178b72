#include "guided.h"

#include "resample.h"

GuidedFit
guided_fit (Job *job, const Tensor *picture, const Tensor *guide, int span, float least_variance)
{
  SCOPED Tensor *both = tensor_copy (job, picture), *products = tensor_new_like (job, picture);
  for (int i = 0; products != NULL && i < tensor_positions (picture); i++)
    {
      float luma = pixel_row (both, 0)[i][3] = pixel_luma (pixel_row (guide, 0)[i]);
      pixel_row (products, 0)[i] = pixel_row (both, 0)[i] * luma;
    }
  GuidedFit fit = { .means = resample_blur (job, both, span) };
  fit.slopes = resample_blur (job, products, span);
  for (int i = 0; fit.slopes != NULL && i < tensor_positions (picture); i++)
    {
      Pixel mean = pixel_row (fit.means, 0)[i], covariance = pixel_row (fit.slopes, 0)[i] - mean * mean[3];
      pixel_row (fit.slopes, 0)[i] = covariance / (MAX (0, covariance[3]) + least_variance);
    }
  return fit;
}

void
guided_fit_clear (GuidedFit *fit)
{
  block_clear (&fit->means);
  block_clear (&fit->slopes);
}
