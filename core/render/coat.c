#include "coat.h"

#include "image/guided.h"
#include "image/resample.h"

#define SPAN 6 /* pixels over which the painting is compared with the content */
#define LEAST_VARIANCE 4e-4f

/* The slope of the painting's colours over the content's luma, within bounds. */
static Tensor *
slopes_new (Job *job, const Tensor *painting, const Tensor *content)
{
  g_auto (GuidedFit) fit = guided_fit (job, painting, content, SPAN, LEAST_VARIANCE);
  for (int i = 0; fit.slopes != NULL && i < tensor_positions (fit.slopes); i++)
    pixel_row (fit.slopes, 0)[i] = pixel_clamp (pixel_row (fit.slopes, 0)[i] / 3 + 0.5f) * 3 - 1.5f;
  return g_steal_pointer (&fit.slopes);
}

Coat
coat_new (Job *job, const Painted *painted, const Tensor *content)
{
  if (job_stopped (job) || painted->strokes == NULL)
    return (Coat){ 0 };
  const Tensor *pixels = painted->pixels;
  SCOPED Tensor *crisp =
      painted->crisp != NULL ? resample_to (job, painted->crisp, pixels->width, pixels->height) : NULL;
  Coat coat = { tensor_new_like (job, pixels), crisp != NULL ? slopes_new (job, pixels, content) : NULL };
  for (int i = 0; coat.added != NULL && i < tensor_positions (pixels); i++)
    {
      float hidden = crisp != NULL ? pixel_clamp (pixel_row (crisp, 0)[i])[0] : 0;
      Pixel added = pixel_row (pixels, 0)[i] - pixel_row (painted->strokes, 0)[i] * (1 - hidden);
      if (coat.gains != NULL)
        {
          Pixel *gain = &pixel_row (coat.gains, 0)[i];
          *gain *= hidden;
          (*gain)[3] = pixel_luma (pixel_row (content, 0)[i]);
        }
      added[3] = hidden;
      pixel_row (coat.added, 0)[i] = added;
    }
  return coat;
}

void
coat_clear (Coat *coat)
{
  block_clear (&coat->added);
  block_clear (&coat->gains);
}

void
coat_apply (Job *job, const Coat *coat, Tensor *pixels, const Tensor *content, MotleyRect rect, int width,
            int height)
{
  if (coat->added == NULL)
    return;
  SCOPED Tensor *added = resample_part (job, coat->added, rect, width, height);
  SCOPED Tensor *gains = coat->gains != NULL ? resample_part (job, coat->gains, rect, width, height) : NULL;
  if (job_stopped (job))
    return;
  PARALLEL_FOR
  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      {
        Pixel own = pixel_row (added, y)[x], *pixel = &pixel_row (pixels, y)[x];
        *pixel = *pixel * (1 - own[3]) + own;
        if (gains == NULL)
          continue;
        /* Colour that is hidden by transparency must not show. */
        Pixel gain = pixel_row (gains, y)[x], original = pixel_clamp (pixel_row (content, y)[x]);
        *pixel += gain * ((pixel_luma (original) - gain[3]) * original[3]);
      }
}
