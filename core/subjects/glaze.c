#include "glaze.h"

#include <math.h>

#include "flow.h"
#include "image/resample.h"

#define GLAZE_SPAN 12     /* cells */
#define LETTERING_SPAN 16 /* pixels */
#define LIGHT_SLOPE 0.48f /* these three move a middle tone by a quarter of themselves at most */
#define LIGHT_KEY 0.27f
#define LIGHT_WARMTH 0.12f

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
      *own *= share / MAX ((*own)[3], 0.02f);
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
  SCOPED Tensor *change = evening (job, content, cells);
  if (change == NULL)
    return;
  /* Channel 0 becomes the content's luma in the style's contrast, and channel 1 the painting's. */
  float gain =
      (float) CLAMP (pairing->style->palette.spread.m[0][0] / content->palette.spread.m[0][0], 0.6, 1.3);
  for (int i = 0; i < tensor_positions (cells); i++)
    pixel_row (cells, 0)[i] =
        (Pixel){ gain * content->tones->values[i], pixel_luma (pixel_row (cells, 0)[i]) };
  SCOPED Tensor *around = resample_blur (job, cells, GLAZE_SPAN);
  for (int i = 0; around != NULL && i < tensor_positions (cells); i++)
    {
      Pixel forms = pixel_row (cells, 0)[i] - pixel_row (around, 0)[i], *own = &pixel_row (change, 0)[i];
      /* Only contrast that the content has and the painting lacks is added, so that its own marks stay. */
      float lack = (forms[0] - forms[1]) * ramp (fabsf (forms[0]), 0.02f, 0.12f);
      *own = (0.15f * *own + (lack * forms[0] > 0 ? 0.5f * lack : 0)) * pairing->things;
    }
  resample_add (job, painting, change);
}

void
grade (Job *job, const Pairing *pairing, Tensor *painting)
{
  const Tensor *care = job_stopped (job) ? NULL : pairing->content->care;
  SCOPED Tensor *shares = care != NULL ? tensor_new (job, care->width, care->height, 1, FALSE) : NULL;
  if (shares == NULL)
    return;
  for (int i = 0; i < tensor_positions (care); i++)
    {
      Pixel own = pixel_row (care, 0)[i];
      float person = MAX (own[CARE_SKIN], 0.3f * pairing->content->hair->values[i]);
      shares->values[i] =
          (1 - 0.9f * pairing->people * person) * (1 - 0.5f * pairing->things * own[CARE_PLAIN]);
    }
  /* Skin takes colours from outside the palette, which the rest then makes up for. */
  palette_match (job, painting, pairing->style->cells,
                 lerp (0.6f, 0.85f, ramp (pairing->content->parts[pairing->content->count - 1].area, 0, 0.2f))
                     * (1 - pairing->things * pairing->content->bareness),
                 shares);
}

void
reletter (Job *job, const Pairing *pairing, float amount, Tensor *painting)
{
  if (job_stopped (job) || pairing->content->lettering_box.width == 0)
    return;
  TIMED ("glazing", 0);
  const ContentSubjects *content = pairing->content;
  MotleyRect box = content->lettering_box;
  SCOPED Tensor *lettered = tensor_crop (job, painting, box);
  if (lettered == NULL)
    return;
  for (int y = 0; y < box.height; y++)
    for (int x = 0; x < box.width; x++)
      pixel_row (lettered, y)[x][3] = pixel_luma (pixel_row (content->sketch, box.y + y)[box.x + x]);
  SCOPED Tensor *ground = resample_blur (job, lettered, LETTERING_SPAN);
  if (ground == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < box.height; y++)
    for (int x = 0; x < box.width; x++)
      {
        Pixel *own = &pixel_row (painting, box.y + y)[box.x + x], around = pixel_row (ground, y)[x];
        /* The ground goes part of the way to its own tone, or white letters could end on white. */
        Pixel wanted = around
                       + (0.35f * (around[3] - pixel_luma (around))
                          + 1.1f * (pixel_row (lettered, y)[x][3] - around[3]));
        *own += (wanted - *own)
                * (0.9f * amount * pairing->things
                   * pixel_row (content->fine_care, box.y + y)[box.x + x][CARE_LETTERING]);
      }
}

void
relight (Job *job, const Pairing *pairing, Tensor *painting)
{
  if (job_stopped (job))
    return;
  TIMED ("glazing", 0);
  const Terms *terms = &pairing->terms;
  /* It shows most on a bare ground, so less does there. A high diversity makes it bolder. */
  float amount =
      (float) (MIN (1, terms->firmness) * (1 - terms->own_tones) * (1 - 0.5f * pairing->content->bareness)
               * CLAMP (terms->diversity.amount, 1, 1.3f));
  float slope = painting->wraps ? 0 : amount * LIGHT_SLOPE * (float) terms->freedom,
        angle = (float) (G_PI * terms->turn[0] + 2.4);
  float across = slope * cosf (angle), down = slope * sinf (angle);
  Pixel key = (0.08f * (float) terms->freedom + LIGHT_KEY * (float) terms->turn[2]
               + (Pixel){ 1, 0.15f, -1 } * (LIGHT_WARMTH * (float) terms->turn[1]))
              * amount;
  PARALLEL_FOR
  for (int y = 0; y < painting->height; y++)
    {
      Pixel *row = pixel_row (painting, y),
            start = key - across + down * ((2.0f * y + 1) / painting->height - 1);
      float step = 2 * across / painting->width;
      for (int x = 0; x < painting->width; x++)
        {
          Pixel middle = pixel_clamp (row[x]);
          row[x] += middle * (1 - middle) * (start + step * x);
        }
    }
}

Tensor *
crisp_places (Job *job, const Pairing *pairing, float amount)
{
  SCOPED Tensor *crisp = job_stopped (job) ? NULL : tensor_copy (job, pairing->content->care);
  if (crisp == NULL)
    return NULL;
  float small = pairing->people * (1 - ramp (pairing->content->face_width, 40, 110)), most = 0;
  for (int i = 0; i < tensor_positions (crisp); i++)
    {
      Pixel *own = &pixel_row (crisp, 0)[i];
      float face = small * (0.3f * (*own)[CARE_SKIN] + 0.5f * (*own)[CARE_FEATURES]);
      *own = (Pixel){ amount * MAX (pairing->things * (*own)[CARE_LETTERING], face) };
      most = MAX (most, (*own)[0]);
    }
  return most > 0.02f ? g_steal_pointer (&crisp) : NULL;
}
