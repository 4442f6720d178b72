#include "conversion.h"

#include <math.h>

#define TYPE_GREY_AMONG_FOUR (TYPE_GRAY_FLT | EXTRA_SH (3))
#define CHUNK 4096 /* pixels */
#define STEPS 4096

typedef struct
{
  cmsToneCurve *exact;
  float table[STEPS + 2]; /* over 0-1, by the square root, which straightens a gamma curve */
} Curve;

/* Little CMS works out six powers for each pixel in floats, which would take longer than the painting. So the
 * usual kind of profile, three curves and a matrix, goes through tables. */
struct Conversion
{
  cmsHTRANSFORM transform; /* for the other kinds; else NULL */
  Curve decode[3], encode[3];
  float matrix[3][3]; /* [to][from], in linear light */
};

static const cmsTagSignature curve_tags[] = { cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag };
static const cmsTagSignature primary_tags[] = { cmsSigRedColorantTag, cmsSigGreenColorantTag,
                                                cmsSigBlueColorantTag };

static int thread_count;

static void
tabulate (Curve *curve, cmsToneCurve *exact)
{
  curve->exact = exact;
  for (int i = 0; i < STEPS + 2; i++)
    curve->table[i] = cmsEvalToneCurveFloat (exact, (float) i * i / (STEPS * STEPS));
}

static inline float
follow (const Curve *curve, float value)
{
  if (!(value >= 0 && value <= 1))
    return isnan (value) ? value : cmsEvalToneCurveFloat (curve->exact, value);
  float place = sqrtf (value) * STEPS;
  const float *below = curve->table + (int) place;
  return below[0] + (below[1] - below[0]) * (place - (int) place);
}

static double
determinant (const cmsCIEXYZ *a, const cmsCIEXYZ *b, const cmsCIEXYZ *c)
{
  return a->X * (b->Y * c->Z - b->Z * c->Y) + a->Y * (b->Z * c->X - b->X * c->Z)
         + a->Z * (b->X * c->Y - b->Y * c->X);
}

/* For profiles that Little CMS has accepted. */
static void
make_tables (Conversion *conversion, cmsHPROFILE from, cmsHPROFILE to)
{
  const cmsCIEXYZ *target[3];
  for (int c = 0; c < 3; c++)
    {
      tabulate (&conversion->decode[c], cmsDupToneCurve (cmsReadTag (from, curve_tags[c])));
      tabulate (&conversion->encode[c], cmsReverseToneCurve (cmsReadTag (to, curve_tags[c])));
      target[c] = cmsReadTag (to, primary_tags[c]);
    }
  for (int row = 0; row < 3; row++) /* Cramer's rule */
    for (int c = 0; c < 3; c++)
      conversion->matrix[row][c] =
          determinant (cmsReadTag (from, primary_tags[c]), target[(row + 1) % 3], target[(row + 2) % 3])
          / determinant (target[0], target[1], target[2]);
}

static gboolean
is_curves_and_matrix (cmsHPROFILE profile)
{
  return cmsGetColorSpace (profile) == cmsSigRgbData && cmsIsMatrixShaper (profile)
         && !cmsIsTag (profile, cmsSigAToB0Tag) && !cmsIsTag (profile, cmsSigBToA0Tag);
}

Conversion *
conversion_new (cmsHPROFILE from, cmsHPROFILE to)
{
  cmsHTRANSFORM transform = cmsCreateTransform (
      from, cmsGetColorSpace (from) == cmsSigGrayData ? TYPE_GREY_AMONG_FOUR : TYPE_RGBA_FLT, to,
      TYPE_RGBA_FLT, INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION);
  if (transform == NULL)
    return NULL;
  Conversion *conversion = g_new0 (Conversion, 1);
  conversion->transform = transform;
  return conversion;
}

void
conversion_quicken (Conversion *conversion, cmsHPROFILE from, cmsHPROFILE to)
{
  if (conversion == NULL || !is_curves_and_matrix (from) || !is_curves_and_matrix (to))
    return;
  make_tables (conversion, from, to);
  g_clear_pointer (&conversion->transform, cmsDeleteTransform);
}

void
conversion_free (Conversion *conversion)
{
  g_clear_pointer (&conversion->transform, cmsDeleteTransform);
  for (int c = 0; c < 3; c++)
    {
      g_clear_pointer (&conversion->decode[c].exact, cmsFreeToneCurve);
      g_clear_pointer (&conversion->encode[c].exact, cmsFreeToneCurve);
    }
  g_free (conversion);
}

void
conversion_set_threads (int threads)
{
  thread_count = threads;
}

static void
apply_tables (const Conversion *conversion, float *pixels, gsize count)
{
  for (float *pixel = pixels; pixel < pixels + 4 * count; pixel += 4)
    {
      float light[3];
      for (int c = 0; c < 3; c++)
        light[c] = follow (&conversion->decode[c], pixel[c]);
      for (int c = 0; c < 3; c++)
        {
          const float *row = conversion->matrix[c];
          pixel[c] =
              follow (&conversion->encode[c], row[0] * light[0] + row[1] * light[1] + row[2] * light[2]);
        }
    }
}

void
conversion_apply (const Conversion *conversion, float *pixels, gsize count)
{
  if (conversion == NULL)
    return;
#pragma omp parallel for schedule(dynamic) if (count > CHUNK)                                                \
    num_threads(thread_count > 0 ? thread_count : (int) g_get_num_processors())
  for (gsize first = 0; first < count; first += CHUNK)
    if (conversion->transform != NULL)
      cmsDoTransform (conversion->transform, pixels + 4 * first, pixels + 4 * first,
                      MIN (CHUNK, count - first));
    else
      apply_tables (conversion, pixels + 4 * first, MIN (CHUNK, count - first));
}
