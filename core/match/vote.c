#include "vote.h"

#include <math.h>
#include <string.h>

#include "image/pixel.h"

#define MOST_GAIN 3

/* Row y's 3 x 3 means; or with `detail`, what the pixels have beyond those. */
static void
filter_row (const Kernels *kernels, const Tensor *picture, int y, gboolean detail, Pixel *out)
{
  const float *terms[9];
  float weights[9];
  for (int k = 0; k < 9; k++)
    weights[k] = detail ? (k == 4) - 1.0f / 9 : 1.0f / 9;
  for (int x = 0, run; x < picture->width; x += run)
    {
      run = x == 1 ? MAX (1, picture->width - 2) : 1;
      for (int k = 0; k < 9; k++)
        terms[k] = tensor_near (picture, x + k % 3 - 1, y + k / 3 - 1);
      kernels->weighted_sum (terms, weights, 9, (float *) (out + x), (gsize) 4 * run);
    }
}

Tensor *
vote_prepare (Job *job, const Tensor *style)
{
  SCOPED Pixel *scratch =
      job_stopped (job) ? NULL : job_alloc (job, (gsize) job->threads * style->width, sizeof (Pixel));
  Tensor *cells =
      scratch != NULL ? tensor_new (job, style->width / 2, style->height / 2, PANEL, FALSE) : NULL;
  if (cells == NULL)
    return NULL;
  PARALLEL_FOR
  for (int top = 0; top < style->height; top += ROWS_A_PIECE)
    for (int y = top; y < MIN (top + ROWS_A_PIECE, style->height); y++)
      {
        Pixel *detail = scratch + (gsize) omp_get_thread_num () * style->width;
        filter_row (job->kernels, style, y, TRUE, detail);
        for (int x = 0; x < style->width; x++)
          {
            Pixel pixel = pixel_row (style, y)[x];
            pixel[3] = pixel_energy (detail[x]);
            ((Pixel *) tensor_at (cells, x / 2, y / 2))[y % 2 * 2 + x % 2] = pixel;
          }
      }
  return cells;
}

float
vote_usual_energy (const Tensor *prepared_style)
{
  double logarithms = 0, count = 0;
  for (int y = 0; y < prepared_style->height; y += 4)
    for (int x = 0; x + 4 <= prepared_style->width; x += 4, count++)
      {
        Pixel total = { 0 };
        for (int i = 0; i < 16; i++)
          total += ((const Pixel *) tensor_at (prepared_style, x, y))[i];
        logarithms += logf (total[3] / 16 + 1e-8f);
      }
  return (float) exp (logarithms / count);
}

/* [height + 2][width + 2]. Beyond an edge, the nearest match carries on. */
static gint32 *
with_border (Job *job, const Matches *matches, int style_width)
{
  int width = matches->width;
  gint32 *padded = job_alloc (job, (gsize) (width + 2) * (matches->height + 2), sizeof (gint32)),
         *out = padded;
  for (int y = -1; padded != NULL && y <= matches->height; y++)
    for (int x = -1; x <= width; x++)
      {
        int u = inside (x, width, matches->wraps & WRAPS_ACROSS),
            v = inside (y, matches->height, matches->wraps & WRAPS_DOWN);
        *out++ = matches->patches[v * width + u] + (matches->wraps & WRAPS_DOWN ? 0 : (y - v) * style_width)
                 + (matches->wraps & WRAPS_ACROSS ? 0 : x - u);
      }
  return padded;
}

/* The scratch holds two rows of pixels for each thread. */
static Tensor *
lay_patches (Job *job, const Matches *matches, const Tensor *cells, Pixel *scratch)
{
  SCOPED gint32 *padded = with_border (job, matches, cells->width);
  Tensor *out = picture_new (job, 2 * matches->width, 2 * matches->height, matches->wraps);
  if (out == NULL)
    return NULL;
  float hann[6], window[9 * PANEL];
  for (int i = 0; i < 6; i++)
    hann[i] = pow (sin (G_PI * (i + 1) / 7), 2) / 1.75;
  for (int i = 0; i < 9 * PANEL; i++)
    window[i] = hann[4 - 2 * (i / PANEL / 3) + i % PANEL / 8] * hann[4 - 2 * (i / PANEL % 3) + i % 8 / 4];
  gsize width = matches->width, stride = width + 2;
  PARALLEL_FOR
  for (int top = 0; top < matches->height; top += ROWS_A_PIECE)
    for (int y = top; y < MIN (top + ROWS_A_PIECE, matches->height); y++)
      {
        Pixel *laid = scratch + 4 * width * omp_get_thread_num (), *upper = pixel_row (out, 2 * y),
              *lower = upper + 2 * width;
        const gint32 *row = padded + y * stride;
        job->kernels->paste ((const gint32 *[]){ row, row + stride, row + 2 * stride }, matches->width,
                             cells->values, cells->width, PANEL, window, (float *) laid);
        for (gsize x = 0; x < width; x++)
          {
            memcpy (upper + 2 * x, laid + 4 * x, sizeof (Pixel[2]));
            memcpy (lower + 2 * x, laid + 4 * x + 2, sizeof (Pixel[2]));
          }
      }
  return out;
}

/* For each 2 x 2 pixels: the energy of the fine detail there is, and that of the style's. */
static Tensor *
measure_energies (Job *job, const Tensor *voted, Pixel *scratch)
{
  Tensor *energies =
      job_stopped (job) ? NULL : picture_new (job, voted->width / 2, voted->height / 2, voted->wraps);
  if (energies == NULL)
    return NULL;
  int width = voted->width;
  PARALLEL_FOR
  for (int top = 0; top < energies->height; top += ROWS_A_PIECE)
    for (int y = top; y < MIN (top + ROWS_A_PIECE, energies->height); y++)
      {
        Pixel *detail = scratch + (gsize) 2 * width * omp_get_thread_num (), *out = pixel_row (energies, y);
        const Pixel *pixels = pixel_row (voted, 2 * y);
        for (int dy = 0; dy < 2; dy++)
          filter_row (job->kernels, voted, 2 * y + dy, TRUE, detail + (gsize) dy * width);
        for (int x = 0; x < width; x += 2)
          {
            Pixel squares = { 0 }, total = { 0 };
            for (int i = 0; i < 4; i++)
              {
                squares += detail[i / 2 * width + x + i % 2] * detail[i / 2 * width + x + i % 2];
                total += pixels[i / 2 * width + x + i % 2];
              }
            out[x / 2] = (Pixel){ (squares[0] + squares[1] + squares[2]) * (1.0f / 12), total[3] / 4 };
          }
      }
  return energies;
}

Tensor *
vote (Job *job, const Matches *matches, const Tensor *prepared_style, float fine_energy, float least_energy)
{
  if (job_stopped (job))
    return NULL;
  TIMED_PASS ("voting", 6 * sizeof (Pixel[4]) * matches->width * matches->height);
  gsize width = (gsize) 2 * matches->width;
  SCOPED Pixel *scratch = job_alloc (job, 2 * width * job->threads, sizeof (Pixel));
  SCOPED Tensor *voted = lay_patches (job, matches, prepared_style, scratch);
  SCOPED Tensor *energies = measure_energies (job, voted, scratch);
  Tensor *out = tensor_new_like (job, voted);
  if (out == NULL)
    return NULL;
  PARALLEL_FOR
  for (int top = 0; top < out->height; top += ROWS_A_PIECE)
    for (int y = top; y < MIN (top + ROWS_A_PIECE, out->height); y++)
      {
        Pixel *detail = scratch + 2 * width * omp_get_thread_num (), *boosts = detail + width,
              *row = pixel_row (out, y);
        if (y % 2 == 0)
          filter_row (job->kernels, energies, y / 2, FALSE, boosts);
        for (gsize x = 0; y % 2 == 0 && x < width / 2; x++)
          {
            float gain =
                sqrtf (fine_energy * (MAX (boosts[x][1], least_energy) + 1e-6f) / (boosts[x][0] + 1e-6f));
            gain = MAX (gain, 1);
            boosts[x] = (Pixel){ 0 } + (MIN (gain, MOST_GAIN) - 1);
          }
        filter_row (job->kernels, voted, y, TRUE, detail);
        const Pixel *pixels = pixel_row (voted, y);
        for (gsize x = 0; x < width; x++)
          row[x] = pixels[x] + detail[x] * boosts[x / 2];
      }
  return out;
}
