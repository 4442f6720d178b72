#include "glaze.h"

#include <math.h>
#include <string.h>

#include "edges.h"
#include "image/resample.h"

#define GLAZE_SPAN 12 /* cells */

/* What the painting's cells must gain for things to stand apart as they do in the content. */
static Tensor *
lost_forms (Job *job, const Pairing *pairing, const Tensor *cells)
{
  const ContentSubjects *content = pairing->content;
  Tensor *change = tensor_new_like (job, cells);
  SCOPED Tensor *tones = tensor_new_like (job, change);
  if (change == NULL || tones == NULL)
    return change;
  /* Channel 0 is the content's luma in the style's contrast, channel 1 the painting's, and channel 2 the
   * figure's things. */
  float gain =
      (float) CLAMP (pairing->style->palette.spread.m[0][0] / content->palette.spread.m[0][0], 0.6, 1.3);
  for (int i = 0; i < tensor_positions (cells); i++)
    pixel_row (tones, 0)[i] =
        (Pixel){ gain * pixel_luma (pixel_row (content->colours, 0)[i]), pixel_luma (pixel_row (cells, 0)[i]),
                 content->figure->values[i] - pixel_row (content->care, 0)[i][CARE_SKIN] };
  /* Behind a sitter the ground may be looser. */
  float on_ground = lerp (0.6f, 0.3f, ramp (skin_area (content), 0.02f, 0.15f));
  SCOPED Tensor *around = resample_blur (job, tones, GLAZE_SPAN);
  for (int i = 0; around != NULL && i < tensor_positions (cells); i++)
    {
      Pixel forms = pixel_row (tones, 0)[i] - pixel_row (around, 0)[i];
      /* Only contrast that the content has and the painting lacks is added, so that its own marks stay. */
      float lack = (forms[0] - forms[1]) * ramp (fabsf (forms[0]), 0.02f, 0.12f),
            share = lack * forms[0] > 0 ? lerp (on_ground, 0.85f, ramp (pixel_row (around, 0)[i][2], 0, 0.5f))
                                        : 0;
      /* Nor does it take a thing far past its own tone: a red fruit on white must not go black on grey. */
      float to_own = pixel_row (tones, 0)[i][0] / gain - pixel_row (tones, 0)[i][1];
      lack = share * CLAMP (lack, MIN (0, to_own) - 0.06f, MAX (0, to_own) + 0.06f);
      /* The figure keeps some of its own lights and darks, but not in a drawing. */
      lack = lerp (lack, to_own, 0.2f * pairing->style->colourfulness * MAX (0, pixel_row (tones, 0)[i][2]));
      /* It comes as light does, since grey would make the colour muddy. */
      Pixel colour = pixel_clamp (pixel_row (cells, 0)[i]), light = colour * (1 - colour) + 0.03f;
      pixel_row (change, 0)[i] = light * (pairing->things * lack / pixel_luma (light));
    }
  return change;
}

/* The part of each cell's gap to its underpainting that is to be closed. */
static Tensor *
gaps_to_close (Job *job, const Pairing *pairing, const Tensor *gaps)
{
  const ContentSubjects *content = pairing->content;
  SCOPED Tensor *on_plain = tensor_new_like (job, gaps), *on_hair = tensor_new_like (job, gaps);
  /* Channel 3 weighs the gaps, so that nothing from beside a ground or a head is blurred into it. */
  for (int i = 0; on_hair != NULL && i < tensor_positions (gaps); i++)
    {
      Pixel gap = pixel_row (gaps, 0)[i];
      gap[3] = 1;
      pixel_row (on_plain, 0)[i] = gap * (pixel_row (content->care, 0)[i][CARE_PLAIN] + 0.1f);
      pixel_row (on_hair, 0)[i] = gap * (content->hair->values[i] + 0.02f);
    }
  Tensor *broad = resample_blur (job, on_plain, GLAZE_SPAN);
  SCOPED Tensor *near = resample_blur (job, on_hair, 4);
  for (int i = 0; near != NULL && i < tensor_positions (broad); i++)
    {
      Pixel *own = &pixel_row (broad, 0)[i], hair = pixel_row (near, 0)[i];
      float plain = pixel_row (content->care, 0)[i][CARE_PLAIN],
            share = pairing->things * lerp (0.12f, 0.8f, plain);
      Pixel gap = *own / MAX ((*own)[3], 0.02f);
      /* Hues go further than tones, which carry the strokes. */
      *own = gap * share
             + (gap - pixel_luma (gap))
                   * (pairing->things * (1 - share) * lerp (0.3f, 0.7f, content->figure->values[i]));
      /* On a bare ground, a bold mark or another hue would be a blot. */
      Pixel stray = pixel_row (gaps, 0)[i] - *own;
      *own += (stray - tamed (stray, 0.06f, 0.35f)) * (share * lerp (0.05f, 1, content->bareness) * plain);
      *own += (hair / MAX (hair[3], 0.02f) - *own) * (pairing->people * 0.65f * content->hair->values[i]);
    }
  return broad;
}

void
glaze (Job *job, const Pairing *pairing, const Tensor *underpainting, const Tensor *tints, Tensor *painting)
{
  if (job_stopped (job))
    return;
  TIMED_PASS ("glazing", 5 * tensor_bytes (painting));
  SCOPED Tensor *cells = tensor_new_like (job, tints), *gaps = tensor_new_like (job, tints);
  if (gaps == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < cells->height; y++)
    for (int x = 0; x < cells->width; x++)
      {
        Pixel painted = { 0 }, under = { 0 };
        for (int v = SUBJECT_CELL * y; v < SUBJECT_CELL * (y + 1); v++)
          for (int u = SUBJECT_CELL * x; u < SUBJECT_CELL * (x + 1); u++)
            {
              painted += pixel_row (painting, v)[u];
              under += pixel_row (underpainting, v)[u];
            }
        pixel_row (cells, y)[x] = painted / (SUBJECT_CELL * SUBJECT_CELL) + pixel_row (tints, y)[x];
        pixel_row (gaps, y)[x] = (under - painted) / (SUBJECT_CELL * SUBJECT_CELL);
      }
  SCOPED Tensor *change = lost_forms (job, pairing, cells);
  tensor_combine (job, gaps, 1, change, -1);
  SCOPED Tensor *closed = gaps_to_close (job, pairing, gaps);
  tensor_combine (job, change, 1, closed, 1);
  tensor_combine (job, change, 1, tints, 1);
  edges_add (job, pairing->content->edges, change, painting);
}

void
redraw_figure (Job *job, const Pairing *pairing, const Tensor *recoloured, const Tensor *saliency,
               float amount, Tensor *painting)
{
  SCOPED Tensor *gaps = job_stopped (job)
                            ? NULL
                            : picture_new (job, painting->width / 2, painting->height / 2, painting->wraps);
  if (gaps == NULL)
    return;
  TIMED_PASS ("glazing", 2 * tensor_bytes (painting));
  const ContentSubjects *content = pairing->content;
  PARALLEL_FOR
  for (int y = 0; y < content->figure->height; y++)
    for (int x = 0; x < content->figure->width; x++)
      {
        float share = amount * pairing->things * *tensor_at (content->figure, x, y)
                      * (1 - pixel_row (content->care, y)[x][CARE_SKIN])
                      * lerp (0.12f, 0.55f, ramp (*tensor_at (saliency, x, y), 0.05f, 0.5f));
        /* The cell's quarters. A small gap is a stroke's own, and stays. */
        Pixel whole[4] = { 0 }, small[4];
        for (int v = 0; share > 0.005f && v < SUBJECT_CELL; v++)
          for (int u = 0; u < SUBJECT_CELL; u++)
            whole[v / 2 * 2 + u / 2] += (pixel_row (recoloured, SUBJECT_CELL * y + v)[SUBJECT_CELL * x + u]
                                         - pixel_row (painting, SUBJECT_CELL * y + v)[SUBJECT_CELL * x + u])
                                        / 4;
        tame_row (memcpy (small, whole, sizeof whole), 0.06f, 1);
        for (int i = 0; i < 4; i++)
          pixel_row (gaps, 2 * y + i / 2)[2 * x + i % 2] = (whole[i] - small[i]) * share;
      }
  resample_add (job, painting, gaps);
}
