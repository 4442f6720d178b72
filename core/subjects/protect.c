#include "protect.h"

#include "image/guided.h"
#include "image/resample.h"

#define SPAN 12             /* pixels; the shapes below this size are the content's */
#define BOLDEST_MARK 0.06f  /* on a smooth place ... */
#define FAINTEST_MARK 0.02f /* ... and beside an edge */

/* 0-1: whether a place with that squared contrast has an edge. */
static inline float
edginess (float variance)
{
  return ramp (variance, 0.0004f, 0.006f);
}

/* Channel 0 is the mean square of the detail round each pixel. */
static Tensor *
variances_of (Job *job, const Tensor *details)
{
  SCOPED Tensor *squares = tensor_new_like (job, details);
  for (int i = 0; squares != NULL && i < tensor_positions (squares); i++)
    pixel_row (squares, 0)[i] = (Pixel){ pixel_energy (pixel_row (details, 0)[i]) };
  return job_stopped (job)
             ? NULL
             : resample_to (job, squares, squares->width / SUBJECT_CELL, squares->height / SUBJECT_CELL);
}

Tensor *
protect_shapes (Job *job, const Pairing *pairing, Tensor *painting)
{
  if (job_stopped (job) || pairing->content->protection == NULL)
    return NULL;
  TIMED ("glazing", 0);
  const ContentSubjects *content = pairing->content;
  SCOPED Tensor *details = resample_blur (job, content->sketch, SPAN);
  tensor_combine (job, details, -1, content->sketch, 1);
  SCOPED Tensor *cells = variances_of (job, details);
  Tensor *crisp = tensor_new_like (job, content->protection);
  for (int i = 0; crisp != NULL && i < tensor_positions (crisp); i++)
    {
      float edge = edginess (pixel_row (cells, 0)[i][0]), protection = content->protection->values[i];
      pixel_row (cells, 0)[i] = (Pixel){ protection, lerp (BOLDEST_MARK, FAINTEST_MARK, edge) };
      crisp->values[i] = protection * lerp (0.3f, 0.9f, edge);
    }
  SCOPED Tensor *terms = resample_to (job, cells, painting->width, painting->height);
  g_auto (GuidedFit) fit = guided_fit (job, painting, content->sketch, SPAN, 0.002f);
  if (job_stopped (job))
    return crisp;
  float hues = 0.6f * pairing->style->colourfulness;
  PARALLEL_FOR
  for (int y = 0; y < painting->height; y++)
    for (int x = 0; x < painting->width; x++)
      {
        Pixel term = pixel_clamp (pixel_row (terms, y)[x]), *own = &pixel_row (painting, y)[x];
        if (term[0] == 0)
          continue;
        /* The painting's own change from dark to light is used, and the contrast that it lacks is added. */
        Pixel mean = pixel_row (fit.means, y)[x], slope = pixel_row (fit.slopes, y)[x],
              detail = pixel_row (details, y)[x];
        float step = pixel_luma (detail);
        Pixel shape = mean + (slope + MAX (0, 1 - pixel_luma (slope))) * step + (detail - step) * hues;
        shape[3] = (*own)[3];
        *own += (shape + tamed (*own - shape, MAX (term[1], FAINTEST_MARK), 0.8f) - *own) * term[0];
      }
  return crisp;
}
