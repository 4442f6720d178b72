#include "study.h"

#include "base/random.h"
#include "edges.h"
#include "image/grain.h"
#include "image/resample.h"

#define BINS 64
#define SHAPE_SPAN 32   /* pixels round a shape, from which it is to stand apart */
#define SETTING_SPAN 14 /* cells round a still life */
#define SHADOW_HUE ((Pixel){ -0.03f, -0.005f, 0.07f })
#define BLOOM_SPAN 55.0f /* pixels */
#define RICHNESS 1.55f
#define LIGHTEST_SKIN 0.78f
#define FAINTEST_SLOPE 0.012f /* of luma, for each pixel */

Range
range_of (const Tensor *style, const Palette *palette)
{
  Pixel totals[BINS] = { 0 };
  float all = 0, steps = 0, pale = 0;
  for (int i = 1; i < tensor_positions (style); i += 3)
    {
      Pixel pixel = pixel_clamp (pixel_row (style, 0)[i]);
      float weight = pixel[3] + 1e-6f;
      pixel[3] = 1;
      all += weight;
      steps += weight * fabsf (pixel_luma (pixel - pixel_row (style, 0)[i - 1]));
      pale += weight * ramp (pixel_luma (pixel), 0.6f, 0.75f)
              * (1 - ramp (pixel_energy (pixel - pixel_luma (pixel)), 0.007f, 0.022f));
      totals[(int) (pixel_luma (pixel) * (BINS - 1))] += pixel * weight;
    }
  Pixel lights = { 0 }, darks = { 0 };
  for (int i = 0; i < BINS; i++)
    {
      lights += lights[3] < 0.06f * all ? totals[BINS - 1 - i] : (Pixel){ 0 };
      darks += darks[3] < 0.03f * all ? totals[i] : (Pixel){ 0 };
    }
  double hues = hypot (palette->spread.m[1][1], palette->spread.m[2][2]);
  Range range = { lights / lights[3], darks / darks[3], ramp ((float) hues, 0.02f, 0.05f), .hardness = 0 };
  range.thinness = ramp (pale / all, 0.4f, 0.48f) * range.colourfulness;
  range.hardness = ramp (steps / all, 0.11f, 0.14f) * (1 - range.colourfulness);
  /* A painting's darks have whatever hue its subject had. */
  range.darkest += (pixel_luma (range.darkest) - range.darkest) * (0.8f * range.colourfulness);
  return range;
}

/* ---- What is painted ---- */

/* Smooth noise in -1 ... 1, whose blobs are 1 across. The coordinates are positive. */
static float
wobble (float x, float y)
{
  float corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = random_signed ((guint64) ((int) y + i / 2) << 32 | ((int) x + i % 2));
  float across = ramp (x - (int) x, 0, 1), down = ramp (y - (int) y, 0, 1);
  return lerp (lerp (corners[0], corners[1], across), lerp (corners[2], corners[3], across), down);
}

/* 0-1: whether a cell lies in the ragged margin. `shift` is from -1 to 1. */
static float
margin_at (const Tensor *cells, int x, int y, float shift)
{
  float side = MIN (sqrtf ((float) tensor_positions (cells)), 1.5f * MIN (cells->width, cells->height)),
        inward = MIN (MIN (x, cells->width - 1 - x), MIN (y, cells->height - 1 - y)) / side,
        u = x / side + shift + 1, v = y / side + shift + 1;
  return inward > 0.1f
             ? 0
             : 1
                   - ramp (inward + 0.02f * wobble (7 * u, 7 * v) + 0.012f * wobble (23 * u, 23 * v), 0.005f,
                           0.06f);
}

/* One channel: how much of each cell is painted. */
static Tensor *
painted_cells (Job *job, const ContentSubjects *content, float bare_paper, gboolean has_margins, float shift)
{
  Tensor *cells = tensor_new_like (job, content->figure);
  if (cells == NULL)
    return NULL;
  float seen = 0, sky = 0;
  for (int i = 0; i < tensor_positions (cells); i++)
    {
      Pixel care = pixel_row (content->care, 0)[i];
      cells->values[i] = greater (greater (content->figure->values[i], content->hair->values[i]),
                                  greater (care[CARE_SKIN], care[CARE_LETTERING]));
      seen += cells->values[i] / tensor_positions (cells);
      sky += content->sky->values[i] / tensor_positions (cells);
    }
  /* Out of doors the ground is the place, unless it is plain or just behind a sitter. */
  float cleared =
      greater (ramp (skin_area (content), 0.02f, 0.06f),
               0.9f * ramp (seen, 0.08f, 0.2f) * (1 - ramp (sky, 0.03f, 0.12f) * (1 - content->bareness)))
      * ramp (bare_paper, 0.1f, 0.9f);
  /* Things stand on something, so some of what is under them stays. All round, it would be a halo. A sitter
   * needs none of it. */
  SCOPED Tensor *figures = picture_new (job, cells->width, cells->height, cells->wraps);
  for (int i = 0; figures != NULL && i < tensor_positions (cells); i++)
    pixel_row (figures, 0)[i] = (Pixel){ ramp (cells->values[i], 0.1f, 0.45f) };
  SCOPED Tensor *nearness = resample_blur (job, figures, SETTING_SPAN);
  float setting = 0.7f * (1 - ramp (skin_area (content), 0.005f, 0.03f));
  for (int y = 0; nearness != NULL && y < cells->height; y++)
    for (int x = 0; x < cells->width; x++)
      {
        float *own = tensor_at (cells, x, y), figure = ramp (*own, 0.15f, 0.55f),
              above = tensor_near (nearness, x, y - SETTING_SPAN / 3)[0],
              near = setting * ramp (above, 0.04f, 0.45f)
                     * ramp (above - tensor_near (nearness, x, y + SETTING_SPAN / 3)[0], -0.06f, 0.12f),
              margin = has_margins ? margin_at (cells, x, y, shift) * ramp (bare_paper, 0, 0.4f) : 0;
        *own = (1 - cleared * (1 - figure) * (1 - near)) * (1 - margin * (1 - figure / 2));
      }
  return cells;
}

/* ---- Tones ---- */

/* A vivid colour looks lighter than its luma. */
static inline float
lightness_of (Pixel colour)
{
  return lerp (pixel_luma (colour), MAX (colour[0], MAX (colour[1], colour[2])), 0.25f);
}

/* From the content's lightness to 0-1 of the range. */
typedef struct
{
  float black, span;
  float lift; /* the factor on the odds of a tone */
} Curve;

static inline float
curve_apply (Curve curve, float luma)
{
  float tone = CLAMP ((luma - curve.black) / curve.span, 0, 1);
  return curve.lift * tone / (1 + (curve.lift - 1) * tone);
}

static float
lift_between (float tone, float wanted)
{
  return wanted * (1 - tone) / (tone * (1 - wanted));
}

/* The lightnesses below which a hundredth, a half and all but a hundredth of what is painted lie. The figure
 * counts most. */
static Pixel
levels_of (const ContentSubjects *content, const Tensor *painted)
{
  float counts[BINS] = { 0 }, all = 0, so_far = 0;
  for (int i = 0; i < tensor_positions (painted); i++)
    {
      Pixel colour = pixel_clamp (pixel_row (content->colours, 0)[i]);
      float weight = colour[3] * (painted->values[i] * (1 + 3 * content->figure->values[i]) + 0.05f);
      counts[(int) (lightness_of (colour) * (BINS - 1))] += weight;
      all += weight;
    }
  Pixel levels = { 0 };
  for (int i = 0; i < BINS; so_far += counts[i++])
    levels += pixel_clamp (((Pixel){ 0.01f, 0.5f, 0.99f } * all - so_far) / (counts[i] + 1e-6f)) / (BINS - 1);
  return levels;
}

static Curve
curve_of (const ContentSubjects *content, const Tensor *painted, const Range *range, float bare_paper,
          float key)
{
  Pixel levels = levels_of (content, painted);
  Curve curve = { MIN (levels[0] - 0.02f, 0.1f), .lift = 1 };
  curve.span = CLAMP (levels[2], 0.55f, 1) - curve.black;
  float middle = CLAMP (curve_apply (curve, levels[1]), 0.15f, 0.85f),
        wanted = lerp (middle, lerp (0.55f, 0.7f, sqrtf (bare_paper)), lerp (0.5f, 0.75f, bare_paper)),
        lift = lift_between (middle, wanted);
  /* Deep skin stays deep, and fair skin is not lost in the paper. */
  if (skin_area (content) > 1e-3f)
    {
      Pixel mean = moments_mean_colour (&content->skin.colours);
      float lightest =
                CLAMP (pixel_luma (mean) * lerp (1.9f, 1.5f, range->colourfulness), 0.05f, LIGHTEST_SKIN),
            most = lift_between (CLAMP (curve_apply (curve, lightness_of (mean)), 0.05f, 0.95f), lightest);
      lift = lerp (lift, MIN (lift, most), ramp (skin_area (content), 1e-3f, 0.02f));
    }
  curve.lift = lift * exp2f (0.5f * key);
  return curve;
}

/* A step that is small stays as it is, and a large one is rounded off. */
static inline float
softened (float step)
{
  return step / (1 + 4.5f * fabsf (step));
}

/* A drawing keeps its tones apart. Where things differ in hue alone, the warmer one is the lighter. */
static inline float
tone_at (Curve curve, Pixel own, Pixel around, float drawing, float skin)
{
  float tone = curve_apply (curve, lightness_of (own)), broad = curve_apply (curve, lightness_of (around));
  /* Shadows are opened, so that their shapes show and black is kept for accents. */
  float shade = (1 - ramp (broad, 0, 0.5f)) * (1 - 0.7f * skin) * lerp (0.4f, 1, drawing);
  Pixel warmth = (own - around) * (Pixel){ 1.6f, -1, -0.6f };
  return tone + 0.1f * shade + (lerp (0.25f, 0.7f, drawing) + 1.2f * shade) * softened (tone - broad)
         + softened ((warmth[0] + warmth[1] + warmth[2]) * drawing * (1 - skin));
}

Tensor *
study_new (Job *job, const ContentSubjects *content, const Range *range, float bare_paper,
           gboolean has_margins, const double turn[3])
{
  if (job_stopped (job))
    return NULL;
  TIMED ("palette", 0);
  const Tensor *sketch = content->sketch;
  SCOPED Tensor *cells = painted_cells (job, content, bare_paper, has_margins, (float) turn[0]);
  SCOPED Tensor *painted = edges_enlarge (job, content->edges, cells),
                *sky = edges_enlarge (job, content->edges, content->sky),
                *figure = edges_enlarge (job, content->edges, content->figure),
                *around = resample_blur (job, sketch, SHAPE_SPAN),
                *region = resample_blur (job, sketch, 3 * SHAPE_SPAN);
  Tensor *study = tensor_new_like (job, sketch);
  if (study == NULL)
    return NULL;
  Curve curve = curve_of (content, cells, range, bare_paper, (float) turn[2]);
  float colour = range->colourfulness, drawing = 1 - colour;
  Pixel cast = (Pixel){ 1, 0, -1 } * (0.16f * (float) turn[1] * colour);
  PARALLEL_FOR
  for (int y = 0; y < study->height; y++)
    for (int x = 0; x < study->width; x++)
      {
        Pixel own = pixel_clamp (pixel_row (sketch, y)[x]);
        float luma = pixel_luma (own), skin = pixel_row (content->fine_care, y)[x][CARE_SKIN],
              tone = tone_at (curve, own, pixel_row (around, y)[x], drawing, skin);
        tone +=
            0.5f * bare_paper * drawing * (1 - 0.7f * skin) * (ramp (tone, 0, 1.04f) - tone) * MAX (0, tone);
        /* A draughtsman does not fill a field with hatching, but draws what is darker than the field. */
        float field = curve_apply (curve, lightness_of (pixel_row (region, y)[x]));
        tone += bare_paper * drawing * (1 - MAX (skin, *tensor_at (figure, x, y)))
                * lerp (0.4f, 0.5f, range->hardness) * (1 - field)
                * lerp (0.5f, 1, ramp (tone - field, -0.3f, 0.08f));
        tone = lerp (tone, 1, bare_paper * lerp (0.25f, 0.09f, colour) * *tensor_at (sky, x, y));
        tone = CLAMP (tone * (1 + 0.03f * bare_paper), 0, 1);
        /* Faint hues gain most, and more where their tone is lifted. */
        Pixel hue = (own - luma)
                        * (colour * RICHNESS * MIN (1.5f, sqrtf ((tone + 0.1f) / (luma + 0.1f)))
                           / (1 + 2.5f * sqrtf (pixel_energy (own - luma))))
                    + cast * (tone * (1 - tone));
        tone -= (lightness_of (own) - luma) * colour;
        /* A dark wash is two pigments that run into each other, and the paper shines through it unevenly. */
        float depth = range->thinness * (1 - ramp (tone, 0, 0.5f)) * (1 - skin);
        if (depth > 0)
          {
            float u = x / BLOOM_SPAN + (float) turn[0] + 1, v = y / BLOOM_SPAN + (float) turn[0] + 1,
                  blooming = has_margins ? depth : 0;
            hue +=
                (0.3f * hue + SHADOW_HUE * 0.6f) * depth + SHADOW_HUE * (1.2f * blooming * wobble (u + 9, v));
            tone += blooming
                    * (0.1f + 0.14f * wobble (u, v) + 0.05f * wobble (2.7f * u, 2.7f * v)
                       + 1.5f * softened (luma - pixel_luma (pixel_row (around, y)[x])));
          }
        Pixel paint =
            (range->darkest - range->paper) * (1 - tone) + hue * (1 - bare_paper * ramp (tone, 0.8f, 1));
        pixel_row (study, y)[x] = pixel_clamp (range->paper + paint * *tensor_at (painted, x, y));
        pixel_row (study, y)[x][3] = *tensor_at (painted, x, y);
      }
  return study;
}

void
study_draw_contours (Job *job, const ContentSubjects *content, const Range *range, const Tensor *study,
                     float amount, Tensor *picture)
{
  /* The outline of a pale figure lies on its ground. */
  SCOPED Tensor *near = resample_blur (job, study, 6);
  if (near == NULL)
    return;
  TIMED ("contours", 0);
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      {
        float share = amount * MIN (1, 3 * *tensor_at (content->contours, x, y))
                      * ramp (pixel_row (near, y)[x][3], 0.1f, 0.4f);
        Pixel *own = &pixel_row (picture, y)[x];
        *own -= pixel_clamp (*own - range->darkest) * (Pixel){ 1, 1, 1, 0 } * MIN (1, share);
      }
}

Tensor *
study_directions (Job *job, const ContentSubjects *content, const Range *range, const Tensor *study)
{
  SCOPED Tensor *cells = grain_measure (job, content->sketch, SUBJECT_CELL);
  /* A faint ripple tells the way as well as a bold edge does, and must not be drowned by one beside it. */
  for (int i = 0; cells != NULL && i < tensor_positions (cells); i++)
    pixel_row (cells, 0)[i] /= fabsf (pixel_row (cells, 0)[i][2]) + FAINTEST_SLOPE * FAINTEST_SLOPE;
  SCOPED Tensor *broad = resample_blur (job, cells, 16);
  SCOPED Tensor *tones = cells != NULL ? resample_to (job, study, cells->width, cells->height) : NULL;
  Tensor *directions = resample_blur (job, cells, 5);
  for (int i = 0; tones != NULL && directions != NULL && i < tensor_positions (directions); i++)
    {
      Pixel *own = &pixel_row (directions, 0)[i];
      /* Hatching that turned with every form would scar a face. */
      float hand =
          lerp (0.06f, lerp (0.9f, 0.12f, range->colourfulness), pixel_row (content->care, 0)[i][CARE_SKIN]);
      *own = (*own + pixel_row (broad, 0)[i] + hand * GRAIN_OF_HAND) * (Pixel){ 1, 1 };
      float marked = ramp (pixel_luma (range->paper - pixel_row (tones, 0)[i]), 0.02f, 0.14f);
      *own *= marked / (hypotf ((*own)[0], (*own)[1]) + 0.01f);
    }
  return directions;
}
