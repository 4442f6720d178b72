#include "gamut.h"

#include <math.h>

#define SAMPLES 4096
#define SHARPNESS 150 /* of the soft maximum */
#define MARGIN 0.06f  /* a hue that has a thousandth of the picture keeps about its whole chroma */
#define DEVIATIONS 1.5

/* How far a palette's colours go towards a hue. */
static float
reach_of (const Palette *palette, int hue)
{
  double red = cos (2 * G_PI * hue / GAMUT_HUES), blue = sin (2 * G_PI * hue / GAMUT_HUES), variance = 0;
  for (int c = 0; c < 3; c++)
    variance += pow (red * palette->spread.m[1][c] + blue * palette->spread.m[2][c], 2);
  return (float) (red * palette->mean[1] + blue * palette->mean[2] + DEVIATIONS * sqrt (variance));
}

Gamut
gamut_measure (const Tensor *picture)
{
  Gamut gamut;
  for (int hue = 0; hue < GAMUT_HUES; hue++)
    {
      double red = cos (2 * G_PI * hue / GAMUT_HUES), blue = sin (2 * G_PI * hue / GAMUT_HUES), total = 0,
             weights = 0;
      for (int i = 0; i < tensor_positions (picture); i += tensor_positions (picture) / SAMPLES | 1)
        {
          Pixel own = pixel_clamp (pixel_row (picture, 0)[i]);
          double chroma =
              red * (own[0] - pixel_luma (own)) * 0.713 + blue * (own[2] - pixel_luma (own)) * 0.564;
          total += (own[3] + 1e-20) * exp (SHARPNESS * chroma);
          weights += own[3] + 1e-20;
        }
      gamut.reaches[hue] = (float) log (total / weights) / SHARPNESS + MARGIN;
    }
  return gamut;
}

float
gamut_room (const Gamut *gamut, const Palette *from, const Palette *to)
{
  float room = 1;
  for (int hue = 0; hue < GAMUT_HUES; hue++)
    {
      float start = reach_of (from, hue), way = reach_of (to, hue) - start;
      room = lesser (room, greater (0.01f, gamut->reaches[hue] - start) / greater (0.01f, way));
    }
  return room;
}
