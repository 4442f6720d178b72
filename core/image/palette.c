#include "palette.h"

#include <math.h>

#include "resample.h"

#define HUE_SPAN 3          /* pixels */
#define RUN 128             /* pixels */
#define MOST_TILT 0.55      /* radians */
#define MOST_CHROMA 1.7f    /* deviations that count for the tilt; more would turn red lips white */
#define FAINTEST_HUE 0.012  /* a deviation in chroma that counts as colour */
#define LEAST_VARIANCE 1e-4 /* keeps flat and grey pictures invertible */

static const Matrix3 to_ycc = {
  { { 0.299, 0.587, 0.114 }, { 0.5, -0.419, -0.081 }, { -0.169, -0.331, 0.5 } }
};

static Matrix3
times (Matrix3 a, Matrix3 b)
{
  Matrix3 out = { 0 };
  for (int i = 0; i < 9; i++)
    for (int k = 0; k < 3; k++)
      out.m[i / 3][i % 3] += a.m[i / 3][k] * b.m[k][i % 3];
  return out;
}

static void
apply (Matrix3 a, const double in[3], double out[3])
{
  for (int i = 0; i < 3; i++)
    out[i] = a.m[i][0] * in[0] + a.m[i][1] * in[1] + a.m[i][2] * in[2];
}

static Matrix3
inverse (Matrix3 a)
{
  Matrix3 out;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      out.m[j][i] = a.m[(i + 1) % 3][(j + 1) % 3] * a.m[(i + 2) % 3][(j + 2) % 3]
                    - a.m[(i + 1) % 3][(j + 2) % 3] * a.m[(i + 2) % 3][(j + 1) % 3];
  double determinant = times (a, out).m[0][0];
  for (int i = 0; i < 9; i++)
    out.m[i / 3][i % 3] /= determinant;
  return out;
}

/* The exponential of a small matrix, by its series. */
static Matrix3
exponential (Matrix3 a)
{
  Matrix3 term = { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } }, total = term;
  for (int power = 1; power < 12; power++)
    {
      term = times (term, a);
      for (int i = 0; i < 9; i++)
        total.m[i / 3][i % 3] += term.m[i / 3][i % 3] /= power;
    }
  return total;
}

void
moments_add_pixel (Moments *moments, Pixel pixel, double weight)
{
  double ycc[3];
  apply (to_ycc, (double[]){ pixel[0], pixel[1], pixel[2] }, ycc);
  moments->weight += weight;
  for (int i = 0; i < 3; i++)
    {
      moments->sums[i] += weight * ycc[i];
      for (int j = 0; j <= i; j++)
        moments->products[i][j] += weight * ycc[i] * ycc[j];
    }
}

void
moments_add (Moments *moments, const Moments *other, double weight)
{
  double scale = weight / (other->weight + 1e-30);
  moments->weight += scale * other->weight;
  for (int i = 0; i < 3; i++)
    {
      moments->sums[i] += scale * other->sums[i];
      for (int j = 0; j <= i; j++)
        moments->products[i][j] += scale * other->products[i][j];
    }
}

Palette
palette_of_moments (const Moments *moments, double luma_floor, double chroma_floor)
{
  Palette palette = { 0 };
  double total = moments->weight + 1e-30;
  for (int i = 0; i < 3; i++)
    {
      palette.mean[i] = moments->sums[i] / total;
      for (int j = 0; j <= i; j++)
        {
          double rest = moments->products[i][j] / total - palette.mean[i] * palette.mean[j];
          for (int k = 0; k < j; k++)
            rest -= palette.spread.m[i][k] * palette.spread.m[j][k];
          palette.spread.m[i][j] = i == j ? sqrt (rest + pow (i == 0 ? luma_floor : chroma_floor, 2))
                                          : rest / palette.spread.m[j][j];
        }
    }
  return palette;
}

void
palette_locate (const Palette *palette, const Moments *moments, float white[3])
{
  double gap[3], located[3];
  for (int i = 0; i < 3; i++)
    gap[i] = moments->sums[i] / (moments->weight + 1e-30) - palette->mean[i];
  apply (inverse (palette->spread), gap, located);
  for (int i = 0; i < 3; i++)
    white[i] = (float) located[i];
}

Pixel
palette_mean_colour (const Palette *palette)
{
  double rgb[3];
  apply (inverse (to_ycc), palette->mean, rgb);
  return (Pixel){ (float) rgb[0], (float) rgb[1], (float) rgb[2] };
}

Pixel
moments_mean_colour (const Moments *moments)
{
  Palette palette = palette_of_moments (moments, 1, 1);
  return palette_mean_colour (&palette);
}

double
palette_vividness (const Palette *palette)
{
  return hypot (hypot (palette->mean[1], palette->mean[2]),
                hypot (palette->spread.m[1][1], palette->spread.m[2][2]));
}

Palette
palette_measure (const Tensor *picture)
{
  Moments moments = { 0 };
  int step = tensor_positions (picture) / 32768 | 1;
  for (int position = 0; position < tensor_positions (picture); position += step)
    moments_add_pixel (&moments, pixel_row (picture, 0)[position],
                       pixel_row (picture, 0)[position][3] + 1e-9);
  return palette_of_moments (&moments, sqrt (LEAST_VARIANCE), sqrt (LEAST_VARIANCE));
}

void
palette_turn_of_seed (int seed, double turn[3])
{
  static const double irrational_steps[3] = { 0.618034, 0.754878, 0.569840 };
  for (int i = 0; i < 3; i++)
    {
      double phase = (seed - 1.0) * irrational_steps[i] + 0.5;
      turn[i] = (phase - floor (phase)) * 2 - 1;
    }
}

static Matrix3
rotation_of (const double turn[3])
{
  double cosine = cos (G_PI * turn[0]), sine = sin (G_PI * turn[0]), a = MOST_TILT * turn[1],
         b = MOST_TILT * turn[2];
  return times (exponential ((Matrix3){ { { 0, a, b }, { -a, 0, 0 }, { -b, 0, 0 } } }),
                (Matrix3){ { { 1, 0, 0 }, { 0, cosine, -sine }, { 0, sine, cosine } } });
}

void
palette_turn_white (const double turn[3], const float white[3], float turned[3])
{
  double out[3];
  apply (rotation_of (turn), (double[]){ white[0], white[1], white[2] }, out);
  for (int i = 0; i < 3; i++)
    turned[i] = (float) out[i];
}

static Affine
affine_new (Matrix3 matrix, Matrix3 shift_matrix, const double shift[3], float sign)
{
  Affine affine = { 0 };
  double moved[3];
  apply (shift_matrix, shift, moved);
  for (int i = 0; i < 3; i++)
    {
      affine.columns[i] = (Pixel){ matrix.m[0][i], matrix.m[1][i], matrix.m[2][i], 0 };
      affine.shift[i] = sign * moved[i];
    }
  return affine;
}

Affine
palette_whitening (const Palette *palette)
{
  Matrix3 unspread = inverse (palette->spread);
  return affine_new (times (unspread, to_ycc), unspread, palette->mean, -1);
}

/* Applies `change` to white colours, then gives them the palette's moments. */
static Affine
colouring (const Palette *palette, Matrix3 change)
{
  Matrix3 from_ycc = inverse (to_ycc);
  return affine_new (times (from_ycc, times (palette->spread, change)), from_ycc, palette->mean, 1);
}

Affine
palette_map (const Palette *own, const Palette *wanted, const double turn[3])
{
  Affine whiten = palette_whitening (own), colour = colouring (wanted, rotation_of (turn)),
         both = { .shift = affine_apply (&colour, whiten.shift) };
  for (int i = 0; i < 3; i++)
    both.columns[i] = affine_apply (&colour, whiten.columns[i]) - colour.shift;
  return both;
}

Tensor *
palette_smooth_hues (Job *job, const Tensor *picture)
{
  Tensor *smooth = resample_blur (job, picture, HUE_SPAN);
  if (smooth == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      pixel_row (smooth, y)[x] += pixel_luma (pixel_row (picture, y)[x] - pixel_row (smooth, y)[x]);
  return smooth;
}

/* The tilts are the lightness that a unit of each white chroma adds; strong chroma gives some of it back. */
static void
transfer_row (Affine whiten, Affine colour, Pixel tilt1, Pixel tilt2, const Pixel *in, Pixel *out, int width)
{
  for (int left = 0; left < width; left += RUN, in += RUN, out += RUN)
    {
      /* In three loops, so that the roots are taken several at once. */
      int count = MIN (RUN, width - left);
      float excesses[RUN];
      for (int x = 0; x < count; x++)
        {
          Pixel white = out[x] = affine_apply (&whiten, in[x]);
          excesses[x] = (white[1] * white[1] + white[2] * white[2]) * (1 / (MOST_CHROMA * MOST_CHROMA));
        }
      for (int x = 0; x < count; x++)
        excesses[x] = 1 - 1 / sqrtf (sqrtf (1 + excesses[x] * excesses[x]));
      for (int x = 0; x < count; x++)
        out[x] = pixel_clamp (affine_apply (&colour, out[x])
                              - (tilt1 * out[x][1] + tilt2 * out[x][2]) * excesses[x]);
    }
}

Tensor *
palette_transfer (Job *job, const Tensor *picture, const Palette *own, const Palette *wanted,
                  const double turn[3])
{
  Tensor *recoloured = tensor_new_like (job, picture);
  if (recoloured == NULL)
    return NULL;
  Matrix3 rotation = rotation_of (turn);
  Affine whiten = palette_whitening (own), colour = colouring (wanted, rotation);
  Pixel lighter = colouring (wanted, (Matrix3){ { { 1, 0, 0 } } }).columns[0];
  TIMED ("palette", 0);
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    transfer_row (whiten, colour, lighter * (float) rotation.m[0][1], lighter * (float) rotation.m[0][2],
                  pixel_row (picture, y), pixel_row (recoloured, y), picture->width);
  return recoloured;
}

/* From 0 for a hue along which the palette has no spread, to 1. */
static double
presence (const Palette *palette, int hue)
{
  return MIN (1, sqrt (MAX (0, pow (palette->spread.m[hue][hue], 2) - LEAST_VARIANCE)) / FAINTEST_HUE);
}

gboolean
palette_is_one_tone (const Palette *palette)
{
  return presence (palette, 1) + presence (palette, 2) < 0.5;
}

void
palette_confine (Job *job, Tensor *picture, const Palette *palette)
{
  Matrix3 kept = { { { 1, 0, 0 }, { 0, presence (palette, 1), 0 }, { 0, 0, presence (palette, 2) } } };
  if (job_stopped (job) || (kept.m[1][1] == 1 && kept.m[2][2] == 1))
    return;
  Affine whiten = palette_whitening (palette), colour = colouring (palette, kept);
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    for (Pixel *pixel = pixel_row (picture, y), *end = pixel + picture->width; pixel < end; pixel++)
      *pixel = affine_apply (&colour, affine_apply (&whiten, *pixel));
}
