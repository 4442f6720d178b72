#include "complexion.h"

#include <math.h>

#define LIGHT_SKIN 0.62 /* its luma in a photograph */
/* Healthy hues, in radians from red towards yellow. A painter's own skin colour may be yellower. */
#define PINKEST 0.45
#define YELLOWEST_DARK 0.7 /* a dark yellow is olive */
#define YELLOWEST 0.95
#define YELLOWEST_LENT 1.15
#define MOST_HUE_SPREAD 0.022f /* a deviation in chroma */
/* Bounds on the tone that a style lends. A lighter face would have no room for its highlights. */
#define DIMMEST_LIGHT 0.5f
#define LIGHTEST_SKIN 0.78f
#define LIGHTEST_GREY_SKIN 0.8f

float
tone_in_style (const ContentSubjects *content, const StyleSubjects *style, double luma)
{
  /* The bound keeps a dull picture's few darks from going black. */
  double gain = MIN (1.3, 1.1 * style->palette.spread.m[0][0] / content->palette.spread.m[0][0]);
  return (float) CLAMP (style->palette.mean[0] + (luma - content->palette.mean[0]) * gain, 0.05, 0.95);
}

static double
chroma_of (const Palette *palette)
{
  return hypot (palette->mean[1], palette->mean[2]);
}

/* Fair skin goes most of the way to the style's. Deep skin, which is darker in the light or richer in colour,
 * only follows the style's exposure. */
static double
tone_for (const Palette *own, double theirs, float has_skin)
{
  double exposed = MIN (own->mean[0] * CLAMP (theirs / LIGHT_SKIN, 0.95, 1.3f), MAX (own->mean[0], theirs));
  float fairness = ramp (own->mean[0] + own->spread.m[0][0], 0.4f, 0.6f)
                   * (1 - 0.6f * ramp (chroma_of (own) / MAX (own->mean[0], 0.01), 0.2f, 0.3f));
  return lerp (exposed, theirs, lerp (0.45f, 0.8f, has_skin) * fairness);
}

static Affine
skin_map (const Palette *own, const Palette *theirs, const StyleSubjects *style, double tone, double warmth)
{
  Palette wanted = *own;
  wanted.mean[0] = tone;
  wanted.spread.m[0][0] *= CLAMP (theirs->spread.m[0][0] / own->spread.m[0][0], 0.85f, 1.1f);
  /* Darker skin has less chroma. */
  double depth = MIN (1, sqrt (tone / MAX (theirs->mean[0], 0.05))),
         lent = lerp (0.7f, 0.8f, style->has_skin);
  double red = lerp (own->mean[1], depth * theirs->mean[1], lent),
         yellow = -lerp (own->mean[2], depth * theirs->mean[2], lent);
  double least = lerp (1.15f, 0.75f, style->has_skin) * MAX (chroma_of (own), 0.19f * tone);
  double chroma = MAX (hypot (red, yellow), MIN (least, 2.5 * palette_vividness (&style->palette)));
  double hue = atan2 (yellow, MAX (red, 0.02)) + 0.15 * warmth;
  hue = CLAMP (
      hue, PINKEST,
      lerp (YELLOWEST_DARK, lerp (YELLOWEST, YELLOWEST_LENT, style->has_skin), ramp (tone, 0.25f, 0.6f)));
  wanted.mean[1] = chroma * cos (hue);
  wanted.mean[2] = -chroma * sin (hue);
  /* And so do its shadows. Those of fair skin stay warm. */
  for (int c = 1; c < 3; c++)
    wanted.spread.m[c][0] = lerp (own->spread.m[c][0],
                                  lerp (0.55f, 0.1f, ramp (tone, 0.25f, 0.55f)) * wanted.mean[c]
                                      * wanted.spread.m[0][0] / (tone + 0.2),
                                  0.7f);
  /* Coloured light would leave a face in two hues. */
  double calming = MIN (
      1, MOST_HUE_SPREAD / hypot (own->spread.m[1][1], hypot (own->spread.m[2][1], own->spread.m[2][2])));
  wanted.spread.m[1][1] *= calming;
  wanted.spread.m[2][1] *= calming;
  wanted.spread.m[2][2] *= calming;
  return palette_map (own, &wanted, (double[3]){ 0 });
}

Complexion
complexion_of (const ContentSubjects *content, const StyleSubjects *style, double warmth)
{
  const Subject *sitter = &content->skin;
  Moments lent = { 0 };
  moments_add (&lent, &style->skin, style->has_skin);
  moments_add (&lent, &style->warm, 1 - style->has_skin);
  Palette own = palette_of_moments (&sitter->colours, 0.03, 0.01),
          theirs = palette_of_moments (&lent, 0.03, 0.002);
  /* The tone of lit skin, or else that of the style's lighter parts. */
  double light = lerp (style->palette.mean[0] + style->palette.spread.m[0][0],
                       theirs.mean[0] + 1.1f * (1 - theirs.mean[0]) * theirs.spread.m[0][0], style->has_skin);
  double tone = tone_for (
      &own, CLAMP (light, DIMMEST_LIGHT, lerp (LIGHTEST_GREY_SKIN, LIGHTEST_SKIN, style->colourfulness)),
      style->has_skin);
  return (Complexion){ skin_map (&own, &theirs, style, tone, warmth), (float) own.mean[0], (float) tone,
                       ramp ((float) style->skin.weight / (sitter->area + 0.03f), 0.11f, 0.25f)
                           * (1 - ramp (fabs (tone - light), 0.15f, 0.35f)),
                       palette_mean_colour (&own) };
}
