#include "grade.h"

#include "edges.h"
#include "image/resample.h"

#define MEAN_STEP 61 /* between the pixels that give the mean colour */
/* Light is a Pixel, and a middle tone moves by about 0.3 of it. */
#define MOST_CAST 0.85f
#define LIGHT_SLOPE 0.84f /* from the middle to an edge */
#define LIGHT_KEY 0.27f
#define LIGHT_WARMTH 0.12f
#define MOST_LIGHT_ON_SKIN 0.5f

/* One channel for each pixel: how far it is graded. In a drawing only the skin is spared much, since its
 * tones must be those of the pencil. */
static Tensor *
grading_shares (Job *job, const Pairing *pairing)
{
  const ContentSubjects *content = pairing->content;
  SCOPED Tensor *shares = tensor_new_like (job, content->figure);
  float on_hair = lerp (0.4f, 0.8f, pairing->style->colourfulness),
        on_figure = 0.5f * pairing->style->colourfulness;
  for (int i = 0; shares != NULL && i < tensor_positions (shares); i++)
    {
      Pixel care = pixel_row (content->care, 0)[i];
      float spared = greater (care[CARE_SKIN], greater (on_hair * content->hair->values[i],
                                                        on_figure * content->figure->values[i]));
      shares->values[i] =
          (1 - 0.86f * pairing->people * spared)
          * (1 - 0.5f * pairing->things * MAX (care[CARE_PLAIN], 1.2f * content->sky->values[i]))
          * (1 - directed_at (content, i));
    }
  return edges_enlarge (job, content->edges, shares);
}

/* The weights of the style's parts keep only zone 0's share of the whole, and the zones add what they use. */
static void
add_zones (const Pairing *pairing, float *weights)
{
  const ContentSubjects *content = pairing->content;
  const StyleSubjects *style = pairing->style;
  float total = 1e-20f, left = 0;
  for (int r = 0; r < style->count; r++)
    {
      weights[r] *= style->group_count == 0 || style->shares[style->parts[r].group] > 0;
      total += weights[r] * style->parts[r].area;
    }
  for (int k = 0; k < content->count; k++)
    left += content->parts[k].area * (1 - content->parts[k].directed);
  for (int r = 0; r < style->count; r++)
    {
      weights[r] *= left / total;
      for (int k = 0; k < content->count; k++)
        weights[r] +=
            content->parts[k].area * content->parts[k].directed * pairing->plan[k][r] / style->parts[r].area;
    }
}

/* The style's cells, weighed a little by their use, or a picture that is all sky would be stained with the
 * land. */
static Tensor *
wanted_colours (Job *job, const Pairing *pairing)
{
  const StyleSubjects *style = pairing->style;
  Tensor *wanted = tensor_copy (job, style->cells);
  float weights[MOST_PARTS], power = 0.3f * (1 - ramp (skin_area (pairing->content), 0.02f, 0.2f));
  for (int r = 0; r < style->count; r++)
    weights[r] = powf (pairing->use[r] + 0.05f, power);
  if (pairing->content->directed != NULL)
    add_zones (pairing, weights);
  for (int i = 0; wanted != NULL && i < tensor_positions (wanted); i++)
    pixel_row (wanted, 0)[i][3] *= weights[style->labels->labels[i]];
  return wanted;
}

void
grade (Job *job, const Pairing *pairing, Tensor *painting)
{
  if (job_stopped (job))
    return;
  SCOPED Tensor *shares = grading_shares (job, pairing), *wanted = wanted_colours (job, pairing);
  /* Skin takes colours from outside the palette, which the rest then makes up for. */
  palette_match (job, painting, wanted,
                 lerp (0.45f, 1, ramp (skin_area (pairing->content), 0, 0.2f))
                     * (1 - pairing->things * pairing->content->bareness),
                 shares);
}

void
match_contrast (Job *job, const Pairing *pairing, Tensor *painting)
{
  SCOPED Tensor *shares = job_stopped (job) ? NULL : tensor_copy (job, pairing->content->care);
  if (shares == NULL)
    return;
  float amount = pairing->things * (1 - 0.8f * pairing->content->bareness),
        room = face_room (pairing->content);
  for (int i = 0; i < tensor_positions (shares); i++)
    {
      Pixel *own = &pixel_row (shares, 0)[i];
      /* Fine detail, then broad. */
      *own = (Pixel){ 1 - lerp (0.6f, 0.1f, room) * (*own)[CARE_SKIN],
                      (1 - lerp (0.8f, 0.2f, room) * (*own)[CARE_SKIN]) * (1 - 0.3f * (*own)[CARE_PLAIN]) }
             * (1 - 0.5f * pairing->content->sky->values[i]) * amount;
    }
  bands_match (job, painting, &pairing->style->bands, shares);
  spectrum_match (job, painting, &pairing->style->spectrum, shares);
}

/* The light that brings the painting's mean colour towards the style's. */
static Pixel
cast_of (const Pairing *pairing, const Tensor *painting)
{
  const ContentSubjects *content = pairing->content;
  Pixel total = { 0 };
  float count = 0;
  for (int i = 0; i < tensor_positions (painting); i += MEAN_STEP)
    {
      int x = i % painting->width / SUBJECT_CELL, y = i / painting->width / SUBJECT_CELL;
      float weight = 1 - 0.999f * directed_at (content, y * content->care->width + x);
      total += pixel_row (painting, 0)[i] * weight;
      count += weight;
    }
  Pixel gap = palette_mean_colour (&pairing->style->palette) - total / count;
  return tamed (gap * lerp (4, 6.5f, ramp (skin_area (pairing->content), 0.02f, 0.2f)), MOST_CAST, 0.7f)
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
  float amount = (float) (MIN (1, terms->firmness) * (1 - terms->own_tones) * (1 - 0.75f * content->bareness)
                          * CLAMP (terms->diversity.amount, 1, 1.3f));
  float slope = amount * LIGHT_SLOPE * (float) terms->freedom, angle = (float) (G_PI * terms->turn[0] + 2.4),
        across = painting->wraps & WRAPS_ACROSS ? 0 : slope * cosf (angle),
        down = painting->wraps & WRAPS_DOWN ? 0 : slope * sinf (angle);
  /* A dark style is lifted, unless the content is a night, or a face already lights it. */
  float unlit = 1 - ramp (skin_area (content), 0.02f, 0.15f),
        lift = 0.13f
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
              skin = pixel_row (content->care, y)[x][CARE_SKIN], figure = *tensor_at (content->figure, x, y);
        float left = 1 - directed_at (content, y * lights->width + x);
        light += cast * (1 - 0.6f * figure) * (1 - 0.5f * skin) * left;
        light += (tamed (light, MOST_LIGHT_ON_SKIN, 1) - light) * MAX (skin, 0.6f * figure);
        light[3] = contrast * (1 - 0.5f * MAX (skin, figure));
        pixel_row (lights, y)[x] = light * (1.25f * (0.5f + 0.5f * left));
      }
  return lights;
}

void
relight (Job *job, const Pairing *pairing, Tensor *painting)
{
  if (job_stopped (job))
    return;
  TIMED_PASS ("glazing", 2 * tensor_bytes (painting));
  SCOPED Tensor *cells = light_cells (job, pairing, painting);
  g_auto (Stretch) lights = stretch_new (job, cells, painting->width, painting->height);
  SCOPED Pixel *scratch = job_alloc (job, (gsize) job->threads * painting->width, sizeof (Pixel));
  if (scratch == NULL)
    return;
  const Palette *palette = &pairing->style->palette;
  float pivot = (float) palette->mean[0], steepness = 0.3f / (float) palette->spread.m[0][0];
  PARALLEL_FOR
  for (int y = 0; y < painting->height; y++)
    {
      Pixel *row = pixel_row (painting, y),
            *row_lights = scratch + (gsize) omp_get_thread_num () * painting->width;
      stretch_row (job->kernels, &lights, y, row_lights);
      for (int x = 0, width = painting->width; x < width; x++)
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
