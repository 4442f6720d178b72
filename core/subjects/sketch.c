#include "sketch.h"

#include "image/resample.h"

#define PORE_CONTRAST 0.04f
#define SHAPE_SPAN 6 /* pixels */
#define CLARITY 0.8f /* what faint shapes gain */

/* 0-1. A freckle is as strong as a line, but has no like detail beside it. `way` is a step along the
 * contours. */
static float
loneness (const Tensor *details, int x, int y, Pixel way)
{
  Pixel along = { 0 };
  for (int i = 0; i < 4; i++)
    {
      float tap = (Pixel){ -2, -1, 1, 2 }[i];
      int u = x + whole_step (way[0] * tap), v = y + whole_step (way[1] * tap);
      along += pixel_row (details, CLAMP (v, 0, details->height - 1))[CLAMP (u, 0, details->width - 1)];
    }
  float own = pixel_luma (pixel_row (details, y)[x]);
  return 1 - ramp (pixel_luma (along / 4) * own / (own * own + 1e-6f), 0.15f, 0.6f);
}

/* Faint and lone detail in the skin goes. Strong dark detail, such as a lid or a jaw, is drawn more firmly.
 */
static void
simplify_skin (Job *job, const ContentSubjects *subjects, Tensor *sketch)
{
  MotleyRect box = subjects->skin_box;
  if (job_stopped (job) || box.width == 0)
    return;
  SCOPED Tensor *details = tensor_crop (job, sketch, box);
  SCOPED Tensor *smooth = resample_blur (job, details, (int) CLAMP (subjects->face_width / 35, 2, 8));
  tensor_combine (job, details, 1, smooth, -1);
  if (smooth == NULL)
    return;
  /* In a small face, a lone spot is a nostril. */
  float reach = CLAMP (subjects->face_width / 90, 1, 3),
        clearing = 0.9f * ramp (subjects->face_width, 60, 120);
  PARALLEL_FOR
  for (int y = 0; y < box.height; y++)
    for (int x = 0; x < box.width; x++)
      {
        Pixel care = pixel_row (subjects->fine_care, box.y + y)[box.x + x],
              detail = pixel_row (details, y)[x];
        if (care[CARE_SKIN] == 0)
          continue;
        float faint = 1 / (1 + pixel_energy (detail) / (PORE_CONTRAST * PORE_CONTRAST)),
              cleared = clearing * (1 - care[CARE_FEATURES]);
        if (faint < cleared)
          {
            Pixel way =
                pixel_row (subjects->directions, (box.y + y) / SUBJECT_CELL)[(box.x + x) / SUBJECT_CELL];
            faint = greater (faint, cleared * loneness (details, x, y, way * reach));
          }
        float gain =
            (pixel_luma (detail) < 0 ? 0.5f * (1 - faint) : 0) - faint * (1 - 0.7f * care[CARE_FEATURES]);
        pixel_row (sketch, box.y + y)[box.x + x] += detail * (gain * care[CARE_SKIN]);
      }
}

/* The strokes would drown a figure's faint shapes, such as the folds of a dark coat. */
static void
clarify_figure (Job *job, const ContentSubjects *subjects, Tensor *sketch)
{
  SCOPED Tensor *around = resample_blur (job, sketch, SHAPE_SPAN);
  if (around == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < sketch->height; y++)
    for (int cell = 0; cell < subjects->figure->width; cell++)
      {
        float gain = CLARITY
                     * (*tensor_at (subjects->figure, cell, y / SUBJECT_CELL)
                        - pixel_row (subjects->care, y / SUBJECT_CELL)[cell][CARE_SKIN]);
        for (int x = SUBJECT_CELL * cell; gain > 0.01f && x < SUBJECT_CELL * (cell + 1); x++)
          {
            Pixel *own = &pixel_row (sketch, y)[x];
            float step = pixel_luma (*own - pixel_row (around, y)[x]);
            *own += (Pixel){ 1, 1, 1, 0 } * (gain * step / (1 + 10 * fabsf (step)));
          }
      }
}

Tensor *
sketch_new (Job *job, const ContentSubjects *subjects, const Tensor *picture)
{
  Tensor *sketch = tensor_copy (job, picture);
  simplify_skin (job, subjects, sketch);
  clarify_figure (job, subjects, sketch);
  return sketch;
}
