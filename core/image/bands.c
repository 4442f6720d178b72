#include "bands.h"

#include <math.h>
#include <string.h>

#include "resample.h"

#define SAMPLES 4096
#define SAMPLED_ROWS 64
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

/* A sample of the picture less its smooth copy, from some of its rows. Channel 3 stays the picture's. */
static Tensor *
sample_band (Job *job, const Tensor *picture, const Stretch *smooth)
{
  int rows = MIN (picture->height, SAMPLED_ROWS), step = picture->width * rows / SAMPLES | 1;
  SCOPED Pixel *scratch = job_alloc (job, (gsize) job->threads * picture->width, sizeof (Pixel));
  Tensor *samples = picture_new (job, picture->width / step, rows, FALSE);
  if (samples == NULL)
    return NULL;
  PARALLEL_FOR
  for (int row = 0; row < rows; row++)
    {
      /* The rows are scattered, or they would all lie alike on the smaller copy's. */
      int y = (int) ((row + fmod (row * 0.618034, 1) * (rows < picture->height)) * picture->height / rows);
      Pixel *own = scratch + (gsize) omp_get_thread_num () * picture->width;
      stretch_row (job->kernels, smooth, y, own);
      for (int i = 0, x = row % step; i < samples->width; i++, x += step)
        pixel_row (samples, row)[i] = pixel_row (picture, y)[x] - own[x] * (Pixel){ 1, 1, 1, 0 };
    }
  return samples;
}

/* The first pass finds the usual size of the detail. In the second, larger detail is compressed. */
static Palette
palette_of_band (const Tensor *samples, gboolean weighed)
{
  float sizes = 0, weights = 1e-20f;
  Moments moments = { 0 };
  for (int pass = 0; pass < 2; pass++)
    for (int i = 0; i < tensor_positions (samples); i += pass == 0 ? 3 : 1)
      {
        Pixel detail = pixel_row (samples, 0)[i];
        float weight = weighed ? MAX (1e-9f, detail[3]) : 1, size = sqrtf (pixel_energy (detail));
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
  SCOPED Tensor *half = halve (job, picture);
  g_auto (Stretch) smooth = stretch_new (job, half, picture->width, picture->height);
  SCOPED Tensor *samples = sample_band (job, picture, &smooth);
  if (samples != NULL)
    bands->palettes[band] = palette_of_band (samples, TRUE);
  measure_from (job, half, band + 1, bands);
}

Bands
bands_measure (Job *job, const Tensor *picture)
{
  Bands bands = { 0 };
  measure_from (job, picture, 0, &bands);
  return bands;
}

/* Works out what a level of the pyramid is to gain, from its own band and all the broader ones. The finest
 * level gains it, and any other becomes it. */
static void
change_level (Job *job, Tensor *picture, int band, const Bands *wanted, const Tensor *shares)
{
  if (job_stopped (job))
    return;
  gsize width = picture->width;
  SCOPED Tensor *half = halve (job, picture);
  g_auto (Stretch) smooth = stretch_new (job, half, picture->width, picture->height);
  if (band + 1 < BANDS)
    change_level (job, half, band + 1, wanted, shares);
  else if (half != NULL)
    memset (half->values, 0, sizeof (Pixel) * tensor_positions (half));
  g_auto (Stretch) broader = stretch_new (job, half, picture->width, picture->height);
  SCOPED Tensor *own_shares = band > 2 ? resample_to (job, shares, picture->width, picture->height) : NULL;
  SCOPED Tensor *samples = sample_band (job, picture, &smooth);
  SCOPED Pixel *scratch = job_alloc (job, 2 * width * job->threads, sizeof (Pixel));
  if (scratch == NULL)
    return;
  Palette own = palette_of_band (samples, FALSE);
  Affine gain = gain_between (own, wanted->palettes[band], &limits[band]);
  /* An edge is left as it is, or it would get a halo. */
  float knee = limits[band].knee / (float) (own.spread.m[0][0] * own.spread.m[0][0]), kept = band == 0;
  int shift = MAX (0, 2 - band);
  PARALLEL_FOR
  for (int top = 0; top < picture->height; top += ROWS_A_PIECE)
    for (int y = top; y < MIN (top + ROWS_A_PIECE, picture->height); y++)
      {
        const Pixel *row_shares = pixel_row (band > 2 ? own_shares : shares, y >> shift);
        Pixel *row = pixel_row (picture, y), *smooths = scratch + 2 * width * omp_get_thread_num (),
              *changes = smooths + width;
        stretch_row (job->kernels, &smooth, y, smooths);
        stretch_row (job->kernels, &broader, y, changes);
        Affine map = gain; /* a copy, which the stores cannot change */
        for (gsize x = 0; x < width; x++)
          {
            Pixel detail = row[x] - smooths[x];
            row[x] = row[x] * kept + changes[x]
                     + affine_apply (&map, detail)
                           * (row_shares[x >> shift][band >= 2] / (1 + pixel_energy (detail) * knee));
          }
      }
}

void
bands_match (Job *job, Tensor *picture, const Bands *wanted, const Tensor *shares)
{
  TIMED_PASS ("contrast", 4 * tensor_bytes (picture));
  change_level (job, picture, 0, wanted, shares);
}
