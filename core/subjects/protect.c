#include "protect.h"

#include "image/resample.h"
#include "image/stencil.h"

#define SPAN 12 /* pixels; the shapes below this size are the content's */
#define LEAST_VARIANCE 0.002f
#define BOLDEST_MARK 0.1f    /* on a smooth place ... */
#define FAINTEST_MARK 0.035f /* ... and beside a strong edge */
#define FEATHER 6            /* rounds; the protection fades over about half as many cells */

/* Each cell becomes the mean of its neighbourhood. Unlike a bicubic blur it never overshoots. */
static void
soften (Job *job, Tensor *cells)
{
  SCOPED Tensor *before = tensor_copy (job, cells);
  for (int y = 0; before != NULL && y < cells->height; y++)
    for (int x = 0; x < cells->width; x++)
      for (int c = 0; c < cells->channels; c++)
        {
          float total = 0;
          for (int k = 0; k < 9; k++)
            total += tensor_near (before, x + k % 3 - 1, y + k / 3 - 1)[c];
          tensor_at (cells, x, y)[c] = total / 9;
        }
}

void
protection_read (Job *job, const MotleyStencil *mask, Tensor *cells)
{
  if (job_stopped (job))
    return;
  stencil_read (mask, (MotleyRect){ 0, 0, cells->width, cells->height }, cells->width, cells->height,
                cells->values);
  SCOPED Tensor *marked = tensor_copy (job, cells);
  for (int round = 0; marked != NULL && round < FEATHER; round++)
    {
      soften (job, cells);
      for (int i = 0; i < tensor_positions (cells); i++)
        cells->values[i] = MAX (cells->values[i], marked->values[i]);
    }
}

static Tensor *
details_of (Job *job, const Tensor *picture)
{
  Tensor *details = resample_blur (job, picture, SPAN);
  tensor_combine (job, details, -1, picture, 1);
  return details;
}

/* For each cell, how the marks' colours follow the luma of the content's details. Channel 3 is 0-1: how
 * strong those details are. */
static Tensor *
slopes_of (Job *job, const Tensor *marks, const Tensor *details)
{
  SCOPED Tensor *products = job_stopped (job) ? NULL : tensor_new_like (job, details);
  if (products == NULL)
    return NULL;
  for (int i = 0; i < tensor_positions (products); i++)
    {
      Pixel mark = pixel_row (marks, 0)[i];
      mark[3] = pixel_luma (pixel_row (details, 0)[i]);
      pixel_row (products, 0)[i] = mark * mark[3];
    }
  Tensor *cells =
      resample_to (job, products, products->width / SUBJECT_CELL, products->height / SUBJECT_CELL);
  soften (job, cells);
  soften (job, cells);
  for (int i = 0; !job_stopped (job) && i < tensor_positions (cells); i++)
    {
      Pixel *own = &pixel_row (cells, 0)[i];
      float variance = MAX (0, (*own)[3]);
      *own /= variance + LEAST_VARIANCE;
      (*own)[3] = ramp (sqrtf (variance), 0.04f, 0.15f);
    }
  return cells;
}

Tensor *
protect_shapes (Job *job, const Pairing *pairing, Tensor *painting)
{
  const ContentSubjects *content = job_stopped (job) ? NULL : pairing->content;
  if (content == NULL || content->protection == NULL)
    return NULL;
  TIMED ("glazing", 0);
  SCOPED Tensor *details = details_of (job, content->sketch), *marks = details_of (job, painting);
  SCOPED Tensor *cells = slopes_of (job, marks, details);
  SCOPED Tensor *slopes = resample_to (job, cells, painting->width, painting->height);
  SCOPED Tensor *crisp = tensor_new_like (job, content->protection);
  for (int i = 0; !job_stopped (job) && i < tensor_positions (crisp); i++)
    {
      Pixel *own = &pixel_row (cells, 0)[i];
      crisp->values[i] = content->protection->values[i] * lerp (0.15f, 0.9f, (*own)[3]);
      *own = (Pixel){ content->protection->values[i] };
    }
  SCOPED Tensor *shares = resample_to (job, cells, painting->width, painting->height);
  if (job_stopped (job))
    return NULL;
  float hues = 0.6f * pairing->style->colourfulness;
  PARALLEL_FOR
  for (int y = 0; y < painting->height; y++)
    for (int x = 0; x < painting->width; x++)
      {
        float share = pixel_clamp (pixel_row (shares, y)[x])[0];
        if (share == 0)
          continue;
        /* The painting's own change from dark to light is used, and the contrast that it lacks is added. */
        Pixel slope = pixel_row (slopes, y)[x], detail = pixel_row (details, y)[x];
        float step = pixel_luma (detail), most = lerp (BOLDEST_MARK, FAINTEST_MARK, pixel_clamp (slope)[3]);
        Pixel stray = pixel_row (marks, y)[x] - slope * step;
        Pixel change = tamed (stray, most, 0.9f) - stray + MAX (0, 1 - pixel_luma (slope)) * step
                       + (detail - step) * hues;
        change[3] = 0;
        pixel_row (painting, y)[x] += change * share;
      }
  return g_steal_pointer (&crisp);
}
