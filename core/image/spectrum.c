#include "spectrum.h"

#include <cblas.h>
#include <math.h>

#define SIDE SPECTRUM_SIDE
#define ROWS (SIDE / 2 + 1)
enum
{
  WAVES = ROWS * SIDE
};
#define SQUARES 512 /* that are measured */
#define SQUARES_A_PIECE 128
#define REACH 3 /* of the filter, in pixels */
#define TAPS (2 * REACH + 1)
#define LEAST_GAIN 0.5f
#define MOST_GAIN 2.6f

typedef float Square[SIDE * SIDE];

/* The cosine and the sine of each wave, under a window. */
static void
fill_waves (Square *waves)
{
  float cosines[SIDE], window[SIDE];
  for (int i = 0; i < SIDE; i++)
    {
      cosines[i] = (float) cos (2 * G_PI * i / SIDE);
      window[i] = (float) pow (sin (G_PI * (i + 0.5) / SIDE), 2);
    }
  for (int wave = 0; wave < 2 * WAVES; wave++)
    for (int y = 0; y < SIDE; y++)
      for (int x = 0; x < SIDE; x++)
        waves[wave][y * SIDE + x] =
            window[y] * window[x]
            * cosines[(wave / 2 / SIDE * y + wave / 2 % SIDE * x + wave % 2 * SIDE / 4) % SIDE];
}

/* One square of an even scatter, less its mean. Returns its weight. */
static float
take_square (const Tensor *picture, int index, Square square)
{
  int left = (int) (fmod (index * 0.618034, 1) * MAX (1, picture->width - SIDE)),
      top = (int) ((index + 0.5) / SQUARES * MAX (1, picture->height - SIDE));
  float mean = 0, weight = 1;
  for (int i = 0; i < SIDE * SIDE; i++)
    {
      Pixel own = *(const Pixel *) tensor_near (picture, left + i % SIDE, top + i / SIDE);
      mean += square[i] = pixel_luma (own);
      weight = MIN (weight, own[3]);
    }
  for (int i = 0; i < SIDE * SIDE; i++)
    square[i] -= mean / (SIDE * SIDE);
  return weight;
}

static Spectrum
measure (Job *job, const Tensor *picture, gboolean weighed)
{
  Spectrum spectrum = { 0 };
  SCOPED Square *waves = job_alloc (job, 2 * WAVES + SQUARES, sizeof (Square));
  SCOPED float *products = job_alloc (job, SQUARES, sizeof (float[2][WAVES]));
  if (products == NULL)
    return spectrum;
  Square *squares = waves + (gsize) 2 * WAVES;
  float weights[SQUARES];
  fill_waves (waves);
  PARALLEL_FOR
  for (int first = 0; first < SQUARES; first += SQUARES_A_PIECE)
    {
      for (int i = first; i < first + SQUARES_A_PIECE; i++)
        {
          float weight = take_square (picture, i, squares[i]);
          weights[i] = weighed ? MAX (weight, 1e-9f) : 1;
        }
      cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, SQUARES_A_PIECE, 2 * WAVES, SIDE * SIDE, 1,
                   squares[first], SIDE * SIDE, waves[0], SIDE * SIDE, 0,
                   products + (gsize) first * 2 * WAVES, 2 * WAVES);
    }
  /* OpenBLAS's sasum rounds a long row by its address, which on the stack changes from run to run. */
  float total = 0;
  for (int i = 0; i < SQUARES; i++)
    total += weights[i];
  const float *own = products;
  for (int i = 0; i < SQUARES; i++)
    for (int wave = 0; wave < WAVES; wave++, own += 2)
      spectrum.amplitudes[wave / SIDE][wave % SIDE] +=
          sqrtf (own[0] * own[0] + own[1] * own[1]) * (weights[i] / total);
  return spectrum;
}

Spectrum
spectrum_measure (Job *job, const Tensor *picture)
{
  return measure (job, picture, TRUE);
}

/* The filter that gives the change from one spectrum to the other. Its taps add up to 0. */
static void
design_filter (const Spectrum *own, const Spectrum *wanted, float taps[TAPS * TAPS])
{
  float cosines[SIDE], gains[ROWS][SIDE], total = 0, windows[TAPS * TAPS], window_total = 0;
  for (int i = 0; i < SIDE; i++)
    cosines[i] = (float) cos (2 * G_PI * i / SIDE);
  for (int v = 0; v < ROWS; v++)
    for (int u = 0; u < SIDE; u++)
      {
        float gain = (wanted->amplitudes[v][u] + 1e-3f) / (own->amplitudes[v][u] + 1e-3f);
        /* All but the first and last row also stand for their mirror images. */
        gains[v][u] =
            (CLAMP (gain, LEAST_GAIN, MOST_GAIN) - 1) * (v % (SIDE / 2) == 0 ? 1 : 2) / (SIDE * SIDE);
      }
  for (int tap = 0; tap < TAPS * TAPS; tap++)
    {
      int x = tap % TAPS - REACH, y = tap / TAPS - REACH;
      taps[tap] = 0;
      for (int v = 0; v < ROWS; v++)
        for (int u = 0; u < SIDE; u++)
          taps[tap] += gains[v][u] * cosines[ABS (u * x + v * y) % SIDE];
      window_total += windows[tap] = expf (-(x * x + y * y) / (float) (4 * REACH * REACH));
      total += taps[tap] *= windows[tap];
    }
  cblas_saxpy (TAPS * TAPS, -total / window_total, windows, 1, taps, 1);
}

void
spectrum_match (Job *job, Tensor *picture, const Spectrum *wanted, const Tensor *shares)
{
  if (job_stopped (job))
    return;
  TIMED_PASS ("contrast", 3 * tensor_bytes (picture));
  Spectrum own = measure (job, picture, FALSE);
  SCOPED Tensor *lumas = tensor_new (job, picture->width + 2 * REACH, picture->height + 2 * REACH, 1, FALSE);
  SCOPED float *scratch = job_alloc (job, (gsize) job->threads * picture->width, sizeof (float));
  if (scratch == NULL)
    return;
  float taps[TAPS * TAPS];
  design_filter (&own, wanted, taps);
  PARALLEL_FOR
  for (int y = 0; y < lumas->height; y++)
    {
      const Pixel *row =
          pixel_row (picture, inside (y - REACH, picture->height, picture->wraps & WRAPS_DOWN));
      for (int x = 0; x < lumas->width; x++)
        *tensor_at (lumas, x, y) =
            pixel_luma (row[inside (x - REACH, picture->width, picture->wraps & WRAPS_ACROSS)]);
    }
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    {
      float *changes = scratch + (gsize) omp_get_thread_num () * picture->width;
      const float *terms[TAPS * TAPS];
      for (int tap = 0; tap < TAPS * TAPS; tap++)
        terms[tap] = tensor_at (lumas, tap % TAPS, y + tap / TAPS);
      job->kernels->weighted_sum (terms, taps, TAPS * TAPS, changes, picture->width);
      for (int x = 0; x < picture->width; x++)
        pixel_row (picture, y)[x] +=
            (Pixel){ 1, 1, 1, 0 } * (changes[x] * pixel_row (shares, y / 4)[x / 4][0]);
    }
}
