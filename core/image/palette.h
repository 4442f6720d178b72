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

/* Channel 3 weighs the pixels. */
Palette palette_measure (const Tensor *picture);

/* Three numbers in -1 ... 1: the turn about the luma axis, and two tilts of that axis. Neighbouring seeds
 * land far apart, and seed 1 is no turn. */
void palette_turn_of_seed (int seed, double turn[3]);

/* The picture with no fine detail in its hue. That is mostly a JPEG's noise, which the transfer would magnify
 * until it chose the patches. */
Tensor *palette_smooth_hues (Job *job, const Tensor *picture);

/* Whitens the picture's colours, turns them, and gives them the wanted moments. */
Tensor *palette_transfer (Job *job, const Tensor *picture, const Palette *own, const Palette *wanted,
                          const double turn[3]);

/* Moves the picture's colours `share` of the way to the distribution of the style's, whose channel 3 weighs
 * its pixels. Near colours move alike, so no noise or banding is added. In place. */
void palette_match (Job *job, Tensor *picture, const Tensor *style, float share);

/* Takes out any hue along which the palette has next to no spread, so that a grey or sepia style gives a
 * grey or sepia picture. In place. */
void palette_confine (Job *job, Tensor *picture, const Palette *palette);
/* As for a grey or sepia picture. */
gboolean palette_is_one_tone (const Palette *palette);
