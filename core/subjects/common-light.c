#include "common-light.h"

#include <cblas.h>

#include "image/resample.h"

#define HUE_SHARE 0.45f  /* of the way to the hue that the whole picture has at that tone */
#define CAST_SHARE 0.14f /* of the way to the mean hue of the light */
#define MOST_HUE 0.09f   /* the two together, so that a style keeps its own colours */
#define KEY_SHARE 0.8f   /* of the way down to the tone of a darker sky */
#define SKY_WEIGHT 4     /* a sky lights the rest, so it counts so much more than its area */
#define SPARED 0.8f      /* of the glaze, on a sky, on skin and on hair */
#define HAZE 0.6f        /* of the sky's colour, in the land next to it */
#define GLOW 0.3f        /* of a lighter land's colour, in the sky next to it */
#define HAZE_SPAN 22     /* cells */

/* The sums that give a straight line from tone to hue. */
typedef struct
{
  Pixel colours, products; /* the second is times the luma */
  float weight;
} Toning;

static void
toning_add (Toning *toning, Pixel colour, float weight)
{
  toning->colours += colour * weight;
  toning->products += colour * (pixel_luma (colour) * weight);
  toning->weight += weight;
}

static Pixel
toning_mean (const Toning *toning)
{
  return toning->colours / (toning->weight + 1e-6f);
}

static inline Pixel
hue_of (Pixel colour)
{
  return (colour - pixel_luma (colour)) * (Pixel){ 1, 1, 1, 0 };
}

/* The hue at a luma. Where the tones hardly vary, it is the mean hue at any. */
static Pixel
toning_hue (const Toning *toning, float luma)
{
  Pixel mean = toning_mean (toning),
        covariance = toning->products / (toning->weight + 1e-6f) - mean * pixel_luma (mean);
  return hue_of (mean + covariance * ((luma - pixel_luma (mean)) / (pixel_luma (covariance) + 0.005f)));
}

/* For each cell, whether it is sky in the style that paints most of the sky. */
static Tensor *
find_sky (Job *job, const ContentSubjects *content, const Tensor *areas)
{
  Tensor *sky = tensor_copy (job, content->sky);
  if (sky == NULL)
    return NULL;
  float totals[MOTLEY_MOST_STYLES];
  for (int group = 0; group < areas->channels; group++)
    totals[group] =
        cblas_sdot (tensor_positions (sky), sky->values, 1, areas->values + group, areas->channels);
  int group = (int) cblas_isamax (areas->channels, totals, 1);
  for (int i = 0; i < tensor_positions (sky); i++)
    sky->values[i] = ramp (sky->values[i], 0, 0.6f) * tensor_at (areas, i, 0)[group];
  return sky;
}

/* What is added to a colour: `dark` at luma 0, `light` at luma 1, and a mix of them between. Channel 3 of
 * `dark` is how much of its light the paint loses. */
typedef struct
{
  Pixel dark, light;
} Glaze;

/* Fills in a glaze for each group, and returns 0-1: whether more than one of them shows. */
static float
mix_glazes (const ContentSubjects *content, const Tensor *areas, const Tensor *cells, const Tensor *sky_cells,
            Glaze *glazes)
{
  Toning own[MOTLEY_MOST_STYLES] = { 0 }, whole = { 0 }, lighting = { 0 }, sky = { 0 };
  for (int i = 0; i < tensor_positions (cells); i++)
    {
      Pixel colour = pixel_clamp (pixel_row (cells, 0)[i]);
      float weight = 1 - pixel_row (content->care, 0)[i][CARE_SKIN];
      for (int group = 0; group < areas->channels; group++)
        toning_add (&own[group], colour, weight * tensor_at (areas, i, 0)[group]);
      toning_add (&whole, colour, weight);
      toning_add (&lighting, colour, weight * lerp (1, SKY_WEIGHT, sky_cells->values[i]));
      toning_add (&sky, colour, sky_cells->values[i]);
    }
  float largest = 0, has_sky = ramp (sky.weight / tensor_positions (cells), 0.03f, 0.15f);
  for (int group = 0; group < areas->channels; group++)
    {
      Pixel mean = toning_mean (&own[group]), cast = hue_of (toning_mean (&lighting) - mean) * CAST_SHARE;
      float loss = KEY_SHARE * has_sky
                   * MAX (0, 1 - (pixel_luma (toning_mean (&sky)) + 0.02f) / (pixel_luma (mean) + 0.02f));
      glazes[group] = (Glaze){ (toning_hue (&whole, 0) - toning_hue (&own[group], 0)) * HUE_SHARE + cast,
                               (toning_hue (&whole, 1) - toning_hue (&own[group], 1)) * HUE_SHARE + cast };
      /* Shadows are lit by the sky alone. */
      glazes[group].dark += hue_of (toning_mean (&sky)) * loss;
      glazes[group].dark[3] = loss;
      largest = MAX (largest, own[group].weight / (whole.weight + 1e-6f));
    }
  return ramp (1 - largest, 0.02f, 0.15f);
}

/* The colour that the air adds to each cell, times its share, which is in channel 3. */
static Tensor *
air_new (Job *job, const ContentSubjects *content, const Tensor *cells, const Tensor *sky_cells, float amount)
{
  SCOPED Tensor *sky = tensor_new_like (job, cells), *land = tensor_new_like (job, cells);
  for (int i = 0; land != NULL && i < tensor_positions (cells); i++)
    {
      Pixel colour = pixel_row (cells, 0)[i];
      colour[3] = 1;
      pixel_row (sky, 0)[i] = colour * sky_cells->values[i];
      pixel_row (land, 0)[i] = colour * ((1 - sky_cells->values[i]) * (1 - content->figure->values[i]));
    }
  Tensor *air = resample_blur (job, sky, HAZE_SPAN);
  SCOPED Tensor *glow = resample_blur (job, land, HAZE_SPAN);
  for (int i = 0; land != NULL && glow != NULL && i < tensor_positions (air); i++)
    {
      Pixel above = pixel_clamp (pixel_row (air, 0)[i]), below = pixel_clamp (pixel_row (glow, 0)[i]);
      float lead = pixel_luma (below) / (below[3] + 1e-3f) - pixel_luma (above) / (above[3] + 1e-3f);
      pixel_row (air, 0)[i] = (above * (HAZE * pixel_row (land, 0)[i][3])
                               + below * (GLOW * ramp (lead, -0.1f, 0.1f) * sky_cells->values[i]))
                              * (amount * (1 - protection_at (content, i)));
    }
  return air;
}

/* The maps are of cells: the two ends of a Glaze, and the air. */
static void
apply_glaze (Job *job, const Tensor *dark_cells, const Tensor *light_cells, const Tensor *air_cells,
             Tensor *painting)
{
  SCOPED Tensor *darks = resample_to (job, dark_cells, painting->width, painting->height),
                *lights = resample_to (job, light_cells, painting->width, painting->height),
                *air = resample_to (job, air_cells, painting->width, painting->height);
  if (air == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < painting->height; y++)
    for (int x = 0; x < painting->width; x++)
      {
        Pixel colour = pixel_clamp (pixel_row (painting, y)[x]), dark = pixel_row (darks, y)[x],
              veil = pixel_row (air, y)[x];
        /* The lights keep most of their shine, or dusk would only be dull. */
        float luma = pixel_luma (colour);
        colour *= 1 - dark[3] * MIN (1.2f, 3.2f * (1.05f - luma));
        luma = pixel_luma (colour);
        /* Black and white hold no hue. */
        colour += tamed (dark + (pixel_row (lights, y)[x] - dark) * luma, MOST_HUE, 1)
                  * MIN (1, 6 * luma * (1 - luma));
        colour = colour * (1 - veil[3]) + veil;
        colour[3] = pixel_row (painting, y)[x][3];
        pixel_row (painting, y)[x] = colour;
      }
}

void
share_light (Job *job, const Pairing *pairing, const Tensor *areas, Tensor *painting)
{
  if (job_stopped (job) || areas == NULL)
    return;
  const ContentSubjects *content = pairing->content;
  float zoned = 0;
  for (int k = 0; k < content->count; k++)
    zoned += content->parts[k].zone > 0 ? content->parts[k].area : 0;
  if (zoned == 0)
    return;
  TIMED ("glazing", 0);
  SCOPED Tensor *cells = resample_to (job, painting, areas->width, areas->height),
                *sky = find_sky (job, content, areas);
  SCOPED Tensor *darks = tensor_new_like (job, cells), *lights = tensor_new_like (job, cells);
  if (lights == NULL)
    return;
  Glaze glazes[MOTLEY_MOST_STYLES];
  float amount = ramp (zoned, 0, 0.1f) * mix_glazes (content, areas, cells, sky, glazes);
  for (int i = 0; i < tensor_positions (cells); i++)
    {
      Glaze glaze = { 0 };
      float person = greater (pixel_row (content->care, 0)[i][CARE_SKIN], content->hair->values[i]),
            share = amount * (1 - SPARED * greater (person, sky->values[i]));
      for (int group = 0; group < areas->channels; group++)
        {
          glaze.dark += glazes[group].dark * (share * tensor_at (areas, i, 0)[group]);
          glaze.light += glazes[group].light * (share * tensor_at (areas, i, 0)[group]);
        }
      pixel_row (darks, 0)[i] = glaze.dark;
      pixel_row (lights, 0)[i] = glaze.light;
    }
  SCOPED Tensor *air = air_new (job, content, cells, sky, amount);
  apply_glaze (job, darks, lights, air, painting);
}
