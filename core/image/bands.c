#include "bands.h"

#include <math.h>

#include "resample.h"

#define SAMPLES 8192
#define LEAST_HUE 0.4

/* Broad bands hold the composition, so they change less. */
typedef struct
{
  double least_tone, most_tone, most_hue; /* gains */
  double tinting;                         /* 0-1: how far hue comes to go with tone as in the wanted band */
  float knee;                             /* detail of 1 / sqrt (knee) deviations takes half of the change */
} Limits;

static const Limits limits[BANDS] = {
  { 0.75, 1.8, 1.8, 1, 0.01f },   { 0.75, 1.8, 1.8, 1, 0.01f },   { 0.75, 1.4, 1.7, 0.7, 0.05f },
  { 0.75, 1.4, 1.7, 0.7, 0.05f }, { 0.75, 1.4, 1.7, 0.2, 0.05f }, { 1, 1, 1.3, 0.2, 0.05f },
};

static Tensor *
halve (Job *job, const Tensor *picture)
{
  return resample_to (job, picture, divide_up (picture->width, 2), divide_up (picture->height, 2));
}

/* The first pass finds the usual size of the detail. In the second, larger detail is compressed. */
static Palette
palette_of_band (const Tensor *picture, const Tensor *smooth, gboolean weighed)
{
  int count = tensor_positions (picture), step = count / SAMPLES | 1;
  float sizes = 0, weights = 1e-20f;
  Moments moments = { 0 };
  for (int pass = 0; pass < 2; pass++)
    for (int i = 0; i < count; i += pass == 0 ? 3 * step : step)
      {
        Pixel own = pixel_row (picture, 0)[i], detail = own - pixel_row (smooth, 0)[i];
        float weight = weighed ? MAX (1e-9f, own[3]) : 1, size = sqrtf (pixel_energy (detail));
        if (pass == 0)
          {
            sizes += weight * size;
            weights += weight;
          }
        else
          moments_add_pixel (&moments, detail / sqrtf (1 + size * 0.5f * weights / (sizes + 1e-9f)), weight);
      }
  return palette_of_moments (&moments, 5e-4, 3e-4);
}

/* The map from a band's detail to what it is to gain, within bounds. */
static Affine
gain_between (Palette own, Palette wanted, const Limits *limit)
{
  for (int c = 0; c < 3; c++)
    {
      double most = c == 0 ? limit->most_tone : limit->most_hue,
             least = c == 0 ? limit->least_tone : LEAST_HUE;
      double gain = CLAMP (wanted.spread.m[c][c] / own.spread.m[c][c], least, most),
             scale = gain * own.spread.m[c][c] / wanted.spread.m[c][c];
      for (int row = c; row < 3; row++)
        {
          double kept = gain * own.spread.m[row][c];
          wanted.spread.m[row][c] = kept + (scale * wanted.spread.m[row][c] - kept) * limit->tinting;
        }
      own.mean[c] = wanted.mean[c] = 0;
    }
  Affine gain = palette_map (&own, &wanted, (double[3]){ 0 });
  for (int c = 0; c < 3; c++)
    gain.columns[c][c] -= 1;
  gain.shift = (Pixel){ 0 };
  return gain;
}

/* A band and all the broader ones. */
static void
measure_from (Job *job, const Tensor *picture, int band, Bands *bands)
{
  if (job_stopped (job) || band == BANDS)
    return;
  SCOPED Tensor *half = halve (job, picture),
                *smooth = resample_to (job, half, picture->width, picture->height);
  if (smooth != NULL)
    bands->palettes[band] = palette_of_band (picture, smooth, TRUE);
  measure_from (job, half, band + 1, bands);
}

Bands
bands_measure (Job *job, const Tensor *picture)
{
  Bands bands = { 0 };
  measure_from (job, picture, 0, &bands);
  return bands;
}

/* What a level of the pyramid is to gain, from its own band and all the broader ones. */
static Tensor *
change_from (Job *job, const Tensor *picture, int band, const Bands *wanted, const Tensor *shares)
{
  if (job_stopped (job) || band == BANDS)
    return NULL;
  /* Until its row is worked out, `change` holds the picture less this band. */
  SCOPED Tensor *half = halve (job, picture),
                *change = resample_to (job, half, picture->width, picture->height);
  SCOPED Tensor *broader = change_from (job, half, band + 1, wanted, shares);
  SCOPED Tensor *own_shares = band > 2 ? resample_to (job, shares, picture->width, picture->height) : NULL;
  if (change == NULL || job_stopped (job))
    return NULL;
  Palette own = palette_of_band (picture, change, FALSE);
  Affine gain = gain_between (own, wanted->palettes[band], &limits[band]);
  /* An edge is left as it is, or it would get a halo. */
  float knee = limits[band].knee / (float) (own.spread.m[0][0] * own.spread.m[0][0]);
  int shift = MAX (0, 2 - band);
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    {
      const Pixel *row = pixel_row (picture, y),
                  *row_shares = pixel_row (band > 2 ? own_shares : shares, y >> shift);
      Pixel *out = pixel_row (change, y);
      for (int x = 0; x < picture->width; x++)
        {
          Pixel detail = row[x] - out[x];
          out[x] = affine_apply (&gain, detail)
                   * (row_shares[x >> shift][band >= 2] / (1 + pixel_energy (detail) * knee));
        }
    }
  if (broader != NULL)
    resample_add (job, change, broader);
  return g_steal_pointer (&change);
}

void
bands_match (Job *job, Tensor *picture, const Bands *wanted, const Tensor *shares)
{
  TIMED ("contrast", 0);
  SCOPED Tensor *change = change_from (job, picture, 0, wanted, shares);
  tensor_combine (job, picture, 1, change, 1);
}
