#include "fit.h"

#include <cblas.h>
#include <string.h>

#define TRAITS 16
#define SIGMA_RANGE 3      /* at the default diversity */
#define COLOUR_WEIGHT 2.3f /* these weigh the terms of a fit */
#define LUCK_WEIGHT 13
#define LIKENESS_WEIGHT 7.5f
#define SKY_WEIGHT 14
#define SKIN_WEIGHT 20
#define OBJECTS_WEIGHT 4
#define HAIR_WEIGHT 8
#define NEVER (-200)
#define NEVER_IN_A_ZONE (-2000) /* which holds however dear the zone's own parts get */

/* A short unit vector that is alike for alike parts. */
static void
traits_of (const Subject *part, float traits[TRAITS])
{
  memcpy (traits, part->meaning, sizeof (float[TRAITS]));
  for (int c = 0; c < 3; c++)
    traits[TRAITS - 1 - c] = 0.3f * part->white[c];
  traits[TRAITS - 4] = 0.1f;
  cblas_sscal (TRAITS, 1 / cblas_snrm2 (TRAITS, traits, 1), traits, 1);
}

/* SSN for parts: each fit is divided by 1 + sigma. Sigma is drawn for the parts' traits and not for their
 * numbers, so that parts of one surface have the same luck. A handicap is the logarithm of that divisor. */
static void
draw_handicaps (const Pairing *pairing, PartTable handicaps)
{
  const Diversity *diversity = &pairing->terms.diversity;
  const ContentSubjects *content = pairing->content;
  float luck[TRAITS * TRAITS], own[MOST_CONTENT_PARTS][TRAITS], theirs[MOST_PARTS][TRAITS];
  for (int i = 0; i < TRAITS * TRAITS; i++)
    luck[i] = (float) draw_normal (&diversity->draws, RANDOM_PAIRING, i);
  for (int k = 0; k < content->count; k++)
    traits_of (&content->parts[k], own[k]);
  for (int r = 0; r < pairing->style->count; r++)
    traits_of (&pairing->style->parts[r], theirs[r]);
  for (int k = 0; k < content->count; k++)
    {
      float shared[TRAITS], drawn[TRAITS];
      cblas_sgemv (CblasRowMajor, CblasTrans, content->count, TRAITS, 1, own[0], TRAITS, content->kin[k], 1,
                   0, shared, 1);
      cblas_sgemv (CblasRowMajor, CblasNoTrans, TRAITS, TRAITS, 1 / cblas_snrm2 (TRAITS, shared, 1), luck,
                   TRAITS, shared, 1, 0, drawn, 1);
      for (int r = 0; r < pairing->style->count; r++)
        handicaps[k][r] = logf (1
                                + SIGMA_RANGE * diversity->amount
                                      * normal_to_uniform (cblas_sdot (TRAITS, drawn, 1, theirs[r], 1)));
    }
}

/* 0 for a seed that does not turn the palette, such as the first. That one leaves little to luck either, and
 * keeps the content's hues where the style has them. */
static float
daring (const Pairing *pairing)
{
  return ramp ((float) (fabs (pairing->terms.turn[0]) + fabs (pairing->terms.turn[1])), 0, 0.4f);
}

/* The colour that a part would like, in deviations of the style's. */
static void
wish_of (const Pairing *pairing, int k, float wish[3])
{
  const ContentSubjects *content = pairing->content;
  const Palette *palette = &pairing->style->palette;
  const Subject *part = &content->parts[k];
  const Terms *terms = &pairing->terms;
  float white[3] = { 0 }, as_it_is[3];
  if (part->zone > 0)
    {
      memcpy (wish, part->white, sizeof part->white);
      return;
    }
  palette_locate (palette, &part->colours, as_it_is);
  for (int c = 0; c < 3; c++)
    {
      for (int l = 0; l < content->count; l++)
        white[c] += content->kin[k][l] * content->parts[l].white[c];
      as_it_is[c] = CLAMP (as_it_is[c], -2, 2);
      white[c] = lerp (white[c], c == 0 ? part->white[0] : as_it_is[c],
                       c == 0 ? 0.5f : lerp (0.5f, 0.1f, daring (pairing)));
    }
  white[0] = CLAMP (white[0], -1.6f, 1.6f);
  palette_turn_white (terms->turn, white, wish);
  /* Hair and the figure keep their colours. A night is to stay dark and a white ground light, whatever else
   * the picture holds.
   */
  wish[0] = lerp (wish[0] + 0.8f * (float) terms->turn[2], white[0], MAX (part->hair, 0.8f * part->figure));
  wish[0] = lerp (wish[0], as_it_is[0],
                  lerp (0.3f + 0.45f * part->figure
                            + part->plain * (1 - part->backdrop)
                                  * lerp (0.4f, 0.7f, MAX (content->bareness, part->blank)),
                        1, terms->own_tones));
  for (int c = 1; c < 3; c++)
    wish[c] = lerp (wish[c], as_it_is[c],
                    part->role == ROLE_SKIN ? 0.7f : MAX (0.4f * part->hair, 0.8f * part->natural));
  if (part->role == ROLE_SKIN)
    wish[0] = (float) ((pairing->complexion.tone - palette->mean[0]) / palette->spread.m[0][0]);
}

/* Like draws like. Where there is no likeness, or the content is smooth, a part that is made of objects would
 * leave copies of them. */
static float
fit_by_meaning (const Pairing *pairing, const Subject *part, const Subject *other)
{
  float likeness = subject_likeness (part, other), is_skin = other->role == ROLE_SKIN;
  float copies =
      ((OBJECTS_WEIGHT + 2 * part->figure) * other->objects + 3.5f * other->figure * (1 - part->figure))
      * (1 - ramp (likeness, 0.1f, 0.35f) * (1 - 0.6f * calmness (part)));
  if (part->role == ROLE_SKIN)
    return SKIN_WEIGHT * is_skin * pairing->skin_firmness * pairing->complexion.lends_strokes
           - pairing->firmness * copies;
  /* Copies show most on an open ground. */
  copies *= 1 + greater (part->backdrop, greater (part->plain, part->sky));
  /* A sky makes a good backdrop. The network takes blank paper for one. */
  float by_sky = 3 * part->backdrop * other->sky
                 - SKY_WEIGHT * (1 - MAX (part->backdrop, part->blank)) * fabsf (part->sky - other->sky);
  return pairing->firmness
         * (LIKENESS_WEIGHT * ramp (likeness, 0.08f, 0.38f) + 4 * likeness + by_sky
            - 0.6f * SKIN_WEIGHT * is_skin - HAIR_WEIGHT * other->hair * (1 - part->hair) - copies);
}

static void
fit_part (const Pairing *pairing, int k, const float *handicaps, float *fits)
{
  const ContentSubjects *content = pairing->content;
  const Subject *part = &content->parts[k];
  gboolean is_skin = part->role == ROLE_SKIN;
  float wish[3], busy = 0;
  wish_of (pairing, k, wish);
  for (int l = 0; l < content->count; l++)
    busy += content->kin[k][l] * content->parts[l].busy;
  float luma_weight = 2 * (1 - 0.9f * part->backdrop)
                      + 5 * (is_skin ? 1 : MAX (part->hair, 0.6f * part->figure))
                      + 6 * (float) pairing->terms.own_tones,
        hue_weight = lerp (1.5f, 0.5f, daring (pairing)) + MAX (part->hair, 1.5f * part->natural);
  float luck_weight = LUCK_WEIGHT * (float) pairing->terms.freedom * lerp (0.15f, 1, daring (pairing))
                      * (is_skin ? 0.5f : 1 - 0.4f * part->figure);
  /* A guided place with nothing in it, as under a doodle, is to be what its partner mostly is. */
  float heeded = 1 - 0.9f * part->directed * part->plain;
  for (int r = 0; r < pairing->style->count; r++)
    {
      const Subject *other = &pairing->style->parts[r];
      float by_colour = -COLOUR_WEIGHT * sqrtf (colour_gap (wish, other->white, luma_weight, hue_weight));
      /* Skin needs strokes, or it would stay a photograph, but no objects. */
      float by_calm = (is_skin ? -1.5f * fabsf (other->busy + 0.2f) - 3 * other->objects
                               : -1.1f * MAX (0, other->busy - busy))
                      - 2.5f * part->plain * other->busy;
      /* A plain ground needs a large part, or its grain would repeat. */
      float by_size = (1.4f + 0.6f * part->plain) * logf (other->area) * (1 + 0.1f * part->figure);
      /* A clear colour is better than mud, most of all over a whole backdrop. */
      float chroma = (float) (hypot (other->colours.sums[1], other->colours.sums[2]) / other->colours.weight),
            by_chroma = is_skin ? 0 : (7 + 10 * part->backdrop) * MIN (0.25f, chroma);
      gboolean is_barred = other->role >= ROLE_FEATURES || (part->zone > 0 && other->zone != part->zone);
      fits[r] = is_barred ? (part->zone > 0 ? NEVER_IN_A_ZONE : NEVER)
                          : heeded * fit_by_meaning (pairing, part, other) + by_colour + heeded * by_calm
                                + by_size + by_chroma - luck_weight * handicaps[r];
    }
}

void
fit_parts (const Pairing *pairing, PartTable fits)
{
  const ContentSubjects *content = pairing->content;
  PartTable handicaps, own;
  draw_handicaps (pairing, handicaps);
  for (int k = 0; k < content->count; k++)
    fit_part (pairing, k, handicaps[k], own[k]);
  /* Kin choose together, and wholly so on a plain ground, which would show the joint between two choices. */
  for (int k = 0; k < content->count; k++)
    {
      cblas_sgemv (CblasRowMajor, CblasTrans, content->count, pairing->style->count, 1, own[0], MOST_PARTS,
                   content->kin[k], 1, 0, fits[k], 1);
      for (int r = 0; r < pairing->style->count; r++)
        fits[k][r] = lerp (own[k][r], fits[k][r], lerp (0.85f, 1, content->parts[k].plain));
    }
}
