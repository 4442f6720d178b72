#include "glaze.h"

#include <math.h>
#include <string.h>

#include "flow.h"
#include "image/resample.h"

#define GLAZE_SPAN 12 /* cells */

void
glaze (Job *job, const Pairing *pairing, const Tensor *recoloured, Tensor *painting)
{
  if (job_stopped (job))
    return;
  TIMED ("glazing", 0);
  const ContentSubjects *content = pairing->content;
  SCOPED Tensor *on_plain = tensor_new_like (job, content->care),
                *on_hair = tensor_new_like (job, content->care);
  if (on_hair == NULL)
    return;
  /* Channel 3 weighs the gaps, so that nothing from beside a ground or a head is blurred into it. */
  PARALLEL_FOR
  for (int y = 0; y < on_plain->height; y++)
    for (int x = 0; x < on_plain->width; x++)
      {
        Pixel gap = { 0 };
        for (int v = SUBJECT_CELL * y; v < SUBJECT_CELL * (y + 1); v++)
          for (int u = SUBJECT_CELL * x; u < SUBJECT_CELL * (x + 1); u++)
            gap += pixel_row (recoloured, v)[u] - pixel_row (painting, v)[u];
        gap /= SUBJECT_CELL * SUBJECT_CELL;
        gap[3] = 1;
        pixel_row (on_plain, y)[x] = gap * (pixel_row (content->care, y)[x][CARE_PLAIN] + 0.1f);
        pixel_row (on_hair, y)[x] = gap * (*tensor_at (content->hair, x, y) + 0.02f);
      }
  SCOPED Tensor *broad = resample_blur (job, on_plain, GLAZE_SPAN), *near = resample_blur (job, on_hair, 4);
  for (int i = 0; near != NULL && i < tensor_positions (broad); i++)
    {
      Pixel *own = &pixel_row (broad, 0)[i], hair = pixel_row (near, 0)[i];
      float share = pairing->things * lerp (0.12f, 0.8f, pixel_row (content->care, 0)[i][CARE_PLAIN]);
      Pixel gap = *own / MAX ((*own)[3], 0.02f);
      /* Hues go further than tones, which carry the strokes. */
      *own = gap * share
             + (gap - pixel_luma (gap))
                   * (pairing->things * (1 - share) * lerp (0.3f, 0.7f, content->figure->values[i]));
      /* On a bare ground, a bold mark or another hue would be a blot. */
      Pixel stray = pixel_row (on_plain, 0)[i] / pixel_row (on_plain, 0)[i][3] - *own;
      *own += (stray - tamed (stray, 0.06f, 0.35f))
              * (share * lerp (0.05f, 1, content->bareness) * pixel_row (content->care, 0)[i][CARE_PLAIN]);
      *own += (hair / MAX (hair[3], 0.02f) - *own) * (pairing->people * 0.65f * content->hair->values[i]);
    }
  resample_add (job, painting, broad);
}

/* What the cells lose when each surface of the content is evened out, less its fine detail. */
static Tensor *
evening (Job *job, const ContentSubjects *content, const Tensor *cells)
{
  SCOPED Tensor *change = tensor_copy (job, cells);
  flow (job, change, content->links, 1);
  tensor_combine (job, change, 1, cells, -1);
  return resample_blur (job, change, 4);
}

void
keep_forms (Job *job, const Pairing *pairing, Tensor *painting)
{
  if (job_stopped (job))
    return;
  TIMED ("glazing", 0);
  const ContentSubjects *content = pairing->content;
  SCOPED Tensor *cells = resample_to (job, painting, content->care->width, content->care->height);
  SCOPED Tensor *change = evening (job, content, cells), *tones = tensor_new_like (job, change);
  if (tones == NULL)
    return;
  /* Channel 0 is the content's luma in the style's contrast, channel 1 the painting's, and channel 2 the
   * figure's things. */
  float gain =
      (float) CLAMP (pairing->style->palette.spread.m[0][0] / content->palette.spread.m[0][0], 0.6, 1.3);
  for (int i = 0; i < tensor_positions (cells); i++)
    pixel_row (tones, 0)[i] =
        (Pixel){ gain * content->tones->values[i], pixel_luma (pixel_row (cells, 0)[i]),
                 content->figure->values[i] - pixel_row (content->care, 0)[i][CARE_SKIN] };
  /* Behind a sitter the ground may be looser. */
  float on_ground = lerp (0.6f, 0.3f, ramp (skin_area (content), 0.02f, 0.15f));
  SCOPED Tensor *around = resample_blur (job, tones, GLAZE_SPAN);
  for (int i = 0; around != NULL && i < tensor_positions (cells); i++)
    {
      Pixel forms = pixel_row (tones, 0)[i] - pixel_row (around, 0)[i], *own = &pixel_row (change, 0)[i];
      /* Only contrast that the content has and the painting lacks is added, so that its own marks stay. */
      float lack = (forms[0] - forms[1]) * ramp (fabsf (forms[0]), 0.02f, 0.12f),
            share = lack * forms[0] > 0 ? lerp (on_ground, 0.85f, ramp (pixel_row (around, 0)[i][2], 0, 0.5f))
                                        : 0;
      /* Nor does it take a thing far past its own tone: a red fruit on white must not go black on grey. */
      float to_own = content->tones->values[i] - pixel_row (tones, 0)[i][1];
      lack = CLAMP (lack, MIN (0, to_own) - 0.06f, MAX (0, to_own) + 0.06f);
      /* It comes as light does, since grey would make the colour muddy. */
      Pixel colour = pixel_clamp (pixel_row (cells, 0)[i]), light = colour * (1 - colour) + 0.03f;
      *own = (0.15f * *own + light * (share * lack / pixel_luma (light))) * pairing->things;
    }
  resample_add (job, painting, change);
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
  TIMED ("glazing", 0);
  const ContentSubjects *content = pairing->content;
  PARALLEL_FOR
  for (int y = 0; y < content->figure->height; y++)
    for (int x = 0; x < content->figure->width; x++)
      {
        float share = amount * pairing->things * *tensor_at (content->figure, x, y)
                      * (1 - pixel_row (content->care, y)[x][CARE_SKIN])
                      * lerp (0.3f, 0.6f, ramp (*tensor_at (saliency, x, y), 0.05f, 0.5f));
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
