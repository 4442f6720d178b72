/* Gives the content the style's colours. The seed decides which colour goes where, by a turn in colour space.
 */
#pragma once

#include "pixel.h"

typedef struct
{
  double m[3][3];
} Matrix3;

/* The moments of a picture's colours, as luma and two chromas. */
typedef struct
{
  double mean[3];
  Matrix3 spread; /* the lower Cholesky factor of the covariance */
} Palette;

/* Weighted sums of colours, as luma and two chromas, and of their products. */
typedef struct
{
  double weight, sums[3], products[3][3]; /* the lower triangle */
} Moments;

void moments_add_pixel (Moments *moments, Pixel pixel, double weight);
/* Adds the other's colours, so that together they have that weight. */
void moments_add (Moments *moments, const Moments *other, double weight);
/* The floors are deviations that are added to the colours' own. */
Palette palette_of_moments (const Moments *moments, double luma_floor, double chroma_floor);
/* The mean of some colours, in the palette's deviations from its own mean. */
void palette_locate (const Palette *palette, const Moments *moments, float white[3]);

Pixel palette_mean_colour (const Palette *palette);
Pixel moments_mean_colour (const Moments *moments);
/* The root mean square of the chroma. */
double palette_vividness (const Palette *palette);

/* Channel 3 weighs the pixels. */
Palette palette_measure (const Tensor *picture);

/* Three numbers in -1 ... 1: the turn about the luma axis, and two tilts of that axis. Neighbouring seeds
 * land far apart, and seed 1 is no turn. */
void palette_turn_of_seed (int seed, double turn[3]);

void palette_turn_white (const double turn[3], const float white[3], float turned[3]);

/* out = matrix * in + shift, for pixels. */
typedef struct
{
  Pixel columns[3], shift;
} Affine;

static inline Pixel
affine_apply (const Affine *affine, Pixel in)
{
  return affine->columns[0] * in[0] + affine->columns[1] * in[1] + affine->columns[2] * in[2] + affine->shift;
}

/* From pixels to deviations from the palette's mean. */
Affine palette_whitening (const Palette *palette);
/* Whitens colours, turns them, and gives them the wanted moments. */
Affine palette_map (const Palette *own, const Palette *wanted, const double turn[3]);

/* The picture with no fine detail in its hue. That is mostly a JPEG's noise, which the transfer would magnify
 * until it chose the patches. */
Tensor *palette_smooth_hues (Job *job, const Tensor *picture);

/* palette_map() on a picture, but strong colours take less of the tilt. */
Tensor *palette_transfer (Job *job, const Tensor *picture, const Palette *own, const Palette *wanted,
                          const double turn[3]);

/* Moves the picture's colours `share` of the way to the distribution of the style's, whose channel 3 weighs
 * its pixels. Near colours move alike, so no noise or banding is added. Unless it is NULL, `shares` is one
 * channel, smaller by a whole factor, that scales the move from place to place. In place. */
void palette_match (Job *job, Tensor *picture, const Tensor *style, float share, const Tensor *shares);

/* Takes out any hue along which the palette has next to no spread, so that a grey or sepia style gives a
 * grey or sepia picture. In place. */
void palette_confine (Job *job, Tensor *picture, const Palette *palette);
/* As for a grey or sepia picture. */
gboolean palette_is_one_tone (const Palette *palette);
