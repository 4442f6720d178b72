/* Medium takes only marks from the style, as from a sheet of pencil or watercolour. The colours and tones are
 * the content's, as far as the style has them. docs/methods.md walks through it. The numbers were tuned by
 * eye. */
#include "image/resample.h"
#include "image/spread.h"
#include "match/swatches.h"
#include "match/vote.h"
#include "method.h"
#include "subjects/study.h"

#define SSN_RANGE 0.002 /* at the default diversity; a swatch's norm is mostly its constant */
#define TOLL 0.009f
#define FINE_ENERGY 0.9f
#define PLANES 7  /* of tone, in a painting */
#define SPREAD 16 /* pixels that a colour runs within one mark */

typedef struct
{
  const ContentSubjects *content;
  const Tensor *saliency;
  Range range;                            /* this and all below are the style's */
  Patches patches[COARSEST_SWATCHES + 1]; /* by level, from 2 */
  const Tensor *voting_pixels;
  const float *shares;
} Prepared;

static void
prepare (Job *job, const Caches *caches, void *data)
{
  Prepared *prepared = data;
  *prepared = (Prepared){ caches->content_subjects, cache_saliency (job, caches->content),
                          range_of (cache_pixels (caches->style), cache_palette (caches->style)),
                          .voting_pixels = cache_voting_pixels (job, caches->style), caches->shares };
  /* A patch that is doubled must still lie inside the style. */
  const int sizes[] = { [2] = 3, [3] = 5, [COARSEST_SWATCHES] = MAX (3, caches->patch_size) };
  for (int level = 2; level <= COARSEST_SWATCHES; level++)
    prepared->patches[level] =
        cache_swatch_patches (job, caches->style, level, sizes[level], caches->style_subjects);
}

/* 0-1: how closely the study's own detail is to be followed at a pixel. */
static inline float
care_at (const PaintContext *context, int x, int y)
{
  const Prepared *prepared = context->prepared;
  Pixel care = pixel_row (prepared->content->fine_care, y)[x];
  float salient = 0.7f * *tensor_at (prepared->saliency, x / SUBJECT_CELL, y / SUBJECT_CELL),
        most = MAX (MAX (care[CARE_FEATURES], care[CARE_LETTERING]), MAX (0.4f * care[CARE_SKIN], salient));
  most = lerp (most, 1,
               0.12f * *tensor_at (prepared->content->figure, x / SUBJECT_CELL, y / SUBJECT_CELL)
                   * (1 - care[CARE_SKIN]));
  return most * MIN (1, 2 * (float) context->params->detail);
}

/* The study's tones, with the marks that the matches have so far and some of the study's own detail. */
static Tensor *
query_new (Job *job, const PaintContext *context, const Tensor *wanted, const Matches *matches, int level)
{
  const Prepared *prepared = context->prepared;
  Tensor *query = matches_paste (job, matches, prepared->patches[level].features, 3);
  if (query == NULL)
    return NULL;
  int cell = (1 << level) / 2;
  PARALLEL_FOR
  for (int y = 0; y < query->height; y++)
    for (int x = 0; x < query->width; x++)
      {
        Pixel *own = swatch_at (query, x, y), *other = swatch_at (wanted, x, y);
        float share = lerp (0.3f, 0.9f, care_at (context, cell * x + cell / 2, cell * y + cell / 2));
        /* Both are bolder than they should end, since a search prefers what is faint. */
        own[SWATCH_MARKS] = own[SWATCH_MARKS] * (lerp (1.2f, 0.6f, prepared->range.thinness) * (1 - share))
                            + other[SWATCH_MARKS] * (1.5f * share);
        own[SWATCH_TONE] = other[SWATCH_TONE];
        own[SWATCH_GRAIN] = other[SWATCH_GRAIN];
      }
  return query;
}

/* The exact swap, with SSN, offers a start for each piece. */
static Matches *
lay_pieces (Job *job, const PaintContext *context, const Tensor *study, const Tensor *directions,
            float looseness)
{
  const Prepared *prepared = context->prepared;
  Diversity diversity = context->diversity;
  diversity.range = SSN_RANGE * diversity.amount;
  SCOPED Tensor *wanted = swatches_new (job, study, directions, COARSEST_SWATCHES),
                *asked = tensor_copy (job, wanted);
  dfp_perturb (job, &asked, context->params->dfp / 10, &diversity.draws);
  Patches patches = prepared->patches[COARSEST_SWATCHES];
  SCOPED Matches *offers =
      diverse_match (job, (Search){ asked, patches, .shares = prepared->shares }, &diversity);
  /* A painting's tones are put right afterwards, but a drawing's are made of its marks. */
  return swatches_lay_pieces (job, &(Search){ wanted, patches, .earlier = offers },
                              sqrtf (looseness) * lerp (0.055f, 0.12f, prepared->range.colourfulness));
}

static Matches *
find_marks (Job *job, const PaintContext *context, const Tensor *study)
{
  const Prepared *prepared = context->prepared;
  float looseness = exp2f (10 * (float) (context->params->strength - method_medium.defaults.strength));
  SCOPED Tensor *directions = study_directions (job, prepared->content, &prepared->range, study);
  Matches *matches = lay_pieces (job, context, study, directions, MAX (0.05f, looseness));
  for (int level = COARSEST_SWATCHES - 1; level >= 2; level--)
    {
      job_progress (job, 0.9 - 0.2 * level);
      SCOPED Tensor *wanted = swatches_new (job, study, directions, level);
      SCOPED Matches *coarse = matches;
      matches = swatches_doubled (job, coarse, prepared->patches[level]);
      for (int round = 0; round < 2 * (level - 1); round++)
        {
          SCOPED Matches *earlier = matches;
          SCOPED Tensor *query = query_new (job, context, wanted, earlier, level);
          matches = swatches_refine (job, &(Search){ query, prepared->patches[level], .earlier = earlier },
                                     TOLL * looseness, 16 * level + round);
        }
    }
  return matches;
}

/* For spread_colours(): colour runs within a mark, but not over an edge of the study, nor in an eye. */
static Tensor *
links_new (Job *job, const PaintContext *context, const Tensor *study, const Tensor *marks)
{
  SCOPED Tensor *soft = resample_blur (job, marks, 2);
  Tensor *links = tensor_new_like (job, marks);
  if (links == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < links->height; y++)
    for (int x = 0; x < links->width; x++)
      for (int down = 0; down < 2; down++)
        {
          int u = x - !down, v = y - down;
          float mark = pixel_energy (pixel_row (soft, y)[x] - *(const Pixel *) tensor_near (soft, u, v)),
                edge = pixel_energy (pixel_row (study, y)[x] - *(const Pixel *) tensor_near (study, u, v)),
                care = care_at (context, x, y);
          pixel_row (links, y)[x][down] =
              expf (-(1 + 100 * sqrtf (mark) + 600 * edge + 6 * care * care) / SPREAD);
        }
  return links;
}

/* What is known of one pixel when its mark is coloured. */
typedef struct
{
  Pixel own;           /* as it was voted */
  Pixel found, wanted; /* the mean of that, and of the study, over the mark */
  float skin;
} Spot;

/* A mark takes the study's colour, and keeps its own lights and darks. */
static inline Pixel
painted_spot (const Range *range, Spot spot)
{
  Pixel mark = spot.own - spot.found;
  float step = pixel_luma (mark) * (1.1f - 0.4f * spot.skin) + 0.3f * pixel_luma (spot.found - spot.wanted);
  /* Smooth shading looks photographed, so it falls into planes, whose edges follow the marks. */
  float plane = PLANES * (pixel_luma (spot.wanted) + 0.5f * pixel_luma (mark)), way = plane - floorf (plane);
  step += (ramp (way, 0.38f, 0.62f) - way) * 0.4f / PLANES;
  /* A wash dries darker at its rim, and is thinner than the study within. */
  float tone = pixel_luma (spot.wanted), deep = range->thinness * (1 - ramp (tone, 0.25f, 0.6f));
  step +=
      range->thinness
          * (0.05f * (1 - tone) - 0.22f / PLANES * ramp (way, 0.15f, 0.4f) * (1 - ramp (way, 0.4f, 0.55f)))
      - 0.45f * deep * pixel_luma (mark);
  /* A darker mark has more pigment, and a lighter one less. */
  Pixel pigment = range->paper - spot.wanted + 0.12f;
  return spot.wanted + step * (0.2f + 0.8f * pigment / MAX (0.05f, pixel_luma (pigment)))
         + (mark - pixel_luma (mark)) * ((0.35f - 0.25f * spot.skin) * (1 - 0.7f * deep));
}

/* The marks are pressed harder or more lightly, and the paper between them stays clean. On skin a soft medium
 * is rubbed in. */
static inline Pixel
drawn_spot (const Range *range, Spot spot)
{
  Pixel rubbed = spot.own + (spot.wanted - spot.own) * (0.3f * spot.skin * (1 - range->hardness));
  float ratio = (pixel_luma (range->paper - spot.wanted) + 0.05f)
                / (MAX (0, pixel_luma (range->paper - spot.found)) + 0.05f);
  return range->paper
         + (rubbed - range->paper) * lerp (1, CLAMP (ratio, 0.2f, 1.5f), 0.5f * (1 - range->hardness));
}

/* In place. */
static void
colour_marks (Job *job, const PaintContext *context, const Tensor *study, Tensor *marks)
{
  const Prepared *prepared = context->prepared;
  const Range *range = &prepared->range;
  TIMED ("glazing", 0);
  SCOPED Tensor *links = links_new (job, context, study, marks), *wanted = tensor_copy (job, study),
                *found = tensor_copy (job, marks), *gaps = tensor_copy (job, study);
  spread_colours (job, wanted, links);
  tensor_mix (job, wanted, study, 0.1f);
  spread_colours (job, found, links);
  tensor_combine (job, gaps, 1, marks, -1);
  SCOPED Tensor *fine_gaps = resample_blur (job, gaps, 2);
  if (fine_gaps == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < marks->height; y++)
    for (int x = 0; x < marks->width; x++)
      {
        Spot spot = { pixel_row (marks, y)[x], pixel_row (found, y)[x], pixel_row (wanted, y)[x],
                      pixel_row (prepared->content->fine_care, y)[x][CARE_SKIN] };
        Pixel drawn = drawn_spot (range, spot),
              pixel = drawn + (painted_spot (range, spot) - drawn) * range->colourfulness;
        float care = care_at (context, x, y), bare = 1 - ramp (pixel_row (study, y)[x][3], 0, 0.2f);
        pixel += pixel_luma (pixel_row (fine_gaps, y)[x] + spot.own - pixel)
                 * (lerp (0.7f, 0.5f, range->colourfulness) * care * care);
        pixel = pixel_clamp (pixel);
        pixel_row (marks, y)[x] = pixel + (range->paper - pixel) * (0.7f * bare);
      }
}

/* Takes out the faint greys that a pen cannot make. In place. */
static void
harden (Job *job, const Range *range, Tensor *picture)
{
  float span = pixel_luma (range->paper - range->darkest) + 1e-3f;
  for (int i = 0; range->hardness > 0 && !job_stopped (job) && i < tensor_positions (picture); i++)
    {
      Pixel *own = &pixel_row (picture, 0)[i];
      float cover = pixel_luma (range->paper - *own) / span;
      *own +=
          (range->paper - range->darkest) * (0.8f * range->hardness * (cover - ramp (cover, 0.08f, 0.9f)));
    }
}

/* The seed's turn, and near a lock the held picture, so that its marks and colours carry on. */
static Tensor *
lay_out (Job *job, const PaintContext *context)
{
  const Prepared *prepared = context->prepared;
  const Diversity *diversity = &context->diversity;
  double turn[3], other[3];
  palette_turn_of_seed (diversity->draws.seed, turn);
  palette_turn_of_seed (diversity->draws.other_seed, other);
  for (int i = 0; i < 3; i++)
    turn[i] = (turn[i] + (other[i] - turn[i]) * diversity->draws.towards) * context->params->palette_turn
              * MIN (1, diversity->amount);
  /* A margin would show where tiles meet, and in a film would move with the paint. */
  gboolean has_margins = !context->params->seamless && !context->params->steady;
  Tensor *study = study_new (job, prepared->content, &prepared->range, (float) context->params->bare_paper,
                             has_margins, turn);
  const Tensor *held = context->precedent.seam_guide;
  for (int i = 0; study != NULL && held != NULL && i < tensor_positions (study); i++)
    pixel_row (study, 0)[i] += (pixel_row (held, 0)[i] - pixel_row (study, 0)[i]) * pixel_row (held, 0)[i][3];
  return study;
}

static Painted
paint (Job *job, const PaintContext *context)
{
  const Prepared *prepared = context->prepared;
  const Range *range = &prepared->range;
  SCOPED Tensor *study = lay_out (job, context);
  float line = lerp (0.65f, 0.14f, range->colourfulness);
  study_draw_contours (job, prepared->content, range, study, line, study);
  Painted painted = { .matches = find_marks (job, context, study), .level = 2 };
  painted.parts = matches_parts (job, painted.matches, prepared->patches[2].parts);
  painted.pixels = vote (job, painted.matches, prepared->voting_pixels, FINE_ENERGY, 0);
  /* A drawing is enlarged with its contours, which then become the style's own lines. */
  if (range->colourfulness > 0.5f)
    painted.strokes = tensor_copy (job, painted.pixels);
  colour_marks (job, context, study, painted.pixels);
  study_draw_contours (job, prepared->content, range, study, 1.5f * line * (float) context->params->detail,
                       painted.pixels);
  harden (job, range, painted.pixels);
  return painted;
}

const Method method_medium = {
  sizeof (Prepared),
  prepare,
  paint,
  .defaults = { .diversity = 13, .strength = 0.75 },
  .patch_size = 3,
  .own_settings = (const char *const[]){ "bare-paper", "palette-turn", "detail", NULL },
  .working_side = 512,
  .sees_subjects = TRUE,
};
