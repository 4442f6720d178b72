#include "grade.h"

#include "image/resample.h"

#define MEAN_STEP 61 /* between the pixels that give the mean colour */
/* Light is a Pixel, and a middle tone moves by about 0.3 of it. */
#define MOST_CAST 0.85f
#define LIGHT_SLOPE 0.74f /* from the middle to an edge */
#define LIGHT_KEY 0.24f
#define LIGHT_WARMTH 0.12f
#define MOST_LIGHT_ON_SKIN 0.5f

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
      float person = MAX (own[CARE_SKIN], MAX (0.55f * pairing->content->hair->values[i],
                                               0.4f * pairing->content->figure->values[i]));
      shares->values[i] =
          (1 - 0.9f * pairing->people * person) * (1 - 0.5f * pairing->things * own[CARE_PLAIN]);
    }
  /* Skin takes colours from outside the palette, which the rest then makes up for. */
  palette_match (job, painting, pairing->style->cells,
                 lerp (0.45f, 0.95f, ramp (skin_area (pairing->content), 0, 0.2f))
                     * (1 - pairing->things * pairing->content->bareness),
                 shares);
}

void
match_contrast (Job *job, const Pairing *pairing, Tensor *painting)
{
  SCOPED Tensor *shares = job_stopped (job) ? NULL : tensor_copy (job, pairing->content->care);
  if (shares == NULL)
    return;
  for (int i = 0; i < tensor_positions (shares); i++)
    {
      Pixel *own = &pixel_row (shares, 0)[i];
      float amount = pairing->things * (1 - 0.8f * pairing->content->bareness);
      /* Fine detail, then broad. */
      *own = (Pixel){ 1 - 0.1f * (*own)[CARE_SKIN],
                      (1 - 0.3f * (*own)[CARE_SKIN]) * (1 - 0.3f * (*own)[CARE_PLAIN]) }
             * amount;
    }
  bands_match (job, painting, &pairing->style->bands, shares);
  spectrum_match (job, painting, &pairing->style->spectrum, shares);
}

/* The light that brings the painting's mean colour towards the style's. */
static Pixel
cast_of (const Pairing *pairing, const Tensor *painting)
{
  Pixel total = { 0 };
  for (int i = 0; i < tensor_positions (painting); i += MEAN_STEP)
    total += pixel_row (painting, 0)[i];
  Pixel gap = palette_mean_colour (&pairing->style->palette)
              - total / (float) divide_up (tensor_positions (painting), MEAN_STEP);
  return tamed (gap * 6.5f, MOST_CAST, 0.7f)
         * (pairing->things * (1 - pairing->content->bareness) * (float) (1 - pairing->terms.own_tones));
}

/* The light on each cell. Channel 3 is what the lights gain and the darks lose, so that a brighter picture is
 * not washed out, nor a dimmer one dull. */
static Tensor *
light_cells (Job *job, const Pairing *pairing, const Tensor *painting)
{
  const ContentSubjects *content = pairing->content;
  Tensor *lights = tensor_new_like (job, content->care);
  if (lights == NULL)
    return NULL;
  const Terms *terms = &pairing->terms;
  /* It shows most on a bare ground, so less does there. A high diversity makes it bolder. */
  float amount = (float) (MIN (1, terms->firmness) * (1 - terms->own_tones) * (1 - 0.65f * content->bareness)
                          * CLAMP (terms->diversity.amount, 1, 1.3f));
  float slope = painting->wraps ? 0 : amount * LIGHT_SLOPE * (float) terms->freedom,
        angle = (float) (G_PI * terms->turn[0] + 2.4), across = slope * cosf (angle),
        down = slope * sinf (angle);
  /* A dark style is lifted, unless the content is a night, or a face already lights it. */
  float unlit = 1 - ramp (skin_area (content), 0.02f, 0.15f),
        lift = 0.08f
               + 0.3f * unlit * (1 - ramp ((float) pairing->style->palette.mean[0], 0.25f, 0.5f))
                     * ramp ((float) content->palette.mean[0], 0.1f, 0.3f);
  Pixel cast = cast_of (pairing, painting),
        key = (lift * (float) terms->freedom + LIGHT_KEY * (float) terms->turn[2]
               + (Pixel){ 1, 0.15f, -1 } * (LIGHT_WARMTH * (float) terms->turn[1]))
              * amount;
  PARALLEL_FOR
  for (int y = 0; y < lights->height; y++)
    for (int x = 0; x < lights->width; x++)
      {
        Pixel light =
            key
            + (across * ((2.0f * x + 1) / lights->width - 1) + down * ((2.0f * y + 1) / lights->height - 1));
        float contrast = 0.55f * lerp (0.3f, 1, unlit) * fabsf (light[1]),
              skin = pixel_row (content->care, y)[x][CARE_SKIN];
        light += cast * (1 - 0.6f * *tensor_at (content->figure, x, y)) * (1 - 0.5f * skin);
        light += (tamed (light, MOST_LIGHT_ON_SKIN, 1) - light) * skin;
        light[3] = contrast * (1 - 0.5f * skin);
        pixel_row (lights, y)[x] = light * 1.25f;
      }
  return lights;
}

void
relight (Job *job, const Pairing *pairing, Tensor *painting)
{
  if (job_stopped (job))
    return;
  TIMED ("glazing", 0);
  SCOPED Tensor *cells = light_cells (job, pairing, painting);
  SCOPED Tensor *lights = resample_to (job, cells, painting->width, painting->height);
  if (lights == NULL)
    return;
  const Palette *palette = &pairing->style->palette;
  float pivot = (float) palette->mean[0], steepness = 0.3f / (float) palette->spread.m[0][0];
  PARALLEL_FOR
  for (int y = 0; y < painting->height; y++)
    {
      Pixel *row = pixel_row (painting, y);
      const Pixel *row_lights = pixel_row (lights, y);
      for (int x = 0; x < painting->width; x++)
        {
          Pixel own = pixel_clamp (row[x]), side = pixel_clamp ((own - pivot) * steepness + 0.5f) * 2 - 1,
                light = row_lights[x] + side * row_lights[x][3];
          /* Strong light rolls off, so that nothing burns out. */
          PixelMask brightens = light > 0;
          Pixel excess = (Pixel) ((brightens & (PixelMask) (light * own))
                                  | (~brightens & (PixelMask) (light * (own - 1))));
          row[x] += own * (1 - own) * light / (1 + 0.65f * excess);
        }
    }
}
