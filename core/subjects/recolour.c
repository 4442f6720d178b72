#include "recolour.h"

#include <cblas.h>
#include <math.h>

#include "edges.h"
#include "image/resample.h"

#define LUMA_FLOOR 0.06f /* deviations that are added to those of a part */
#define CHROMA_FLOOR 0.025f
#define SHADING_SPAN 8  /* cells */
#define LEAST_GAIN 0.5f /* of contrast */

static inline Affine
affine_between (const Affine *a, const Affine *b, float way)
{
  Affine out;
  for (int i = 0; i < 3; i++)
    out.columns[i] = a->columns[i] + (b->columns[i] - a->columns[i]) * way;
  out.shift = a->shift + (b->shift - a->shift) * way;
  return out;
}

/* The colours of a part's share of one group of the styles. */
static Moments
dealt_to (const Pairing *pairing, const float *plan, int group)
{
  Moments moments = { 0 };
  for (int r = 0; r < pairing->style->count; r++)
    if (pairing->style->parts[r].group == group)
      moments_add (&moments, &pairing->style->parts[r].colours, plan[r] + 1e-30);
  return moments;
}

/* Goes from one palette to another, by one share in tone and another in hue. */
static Palette
palette_between (Palette from, const Palette *to, float tone, float hue)
{
  for (int c = 0; c < 3; c++)
    {
      from.mean[c] = lerp (from.mean[c], to->mean[c], c == 0 ? tone : hue);
      for (int k = 0; k <= c; k++)
        from.spread.m[c][k] = lerp (from.spread.m[c][k], to->spread.m[c][k], c == 0 ? tone : hue);
    }
  return from;
}

/* Moves a part's paint and its map towards other colours, but in hue only as far as the style can mix them.
 */
static void
move_paint (const Pairing *pairing, const Palette *own, const Palette *kept, float share, Palette *paint,
            Affine *map)
{
  share *= pairing->style->colourfulness;
  float room = gamut_room (&pairing->style->gamut, paint, kept);
  Palette mixed = palette_between (*paint, kept, 1, room / MAX (room, share));
  Affine keeping = palette_map (own, &mixed, (double[3]){ 0 });
  *map = affine_between (map, &keeping, share);
  *paint = palette_between (*paint, &mixed, share, share);
}

/* The map from a part's own colours to its paint, less what would make it hard to know. */
static Affine
map_to_paint (const Pairing *pairing, const Subject *part, const Palette *own, Palette paint)
{
  Affine map = palette_map (own, &paint, pairing->terms.turn);
  /* A part of many hues, such as a stall of fruit, keeps their differences. */
  Palette kept = *own;
  for (int c = 0; c < 3; c++)
    kept.mean[c] = lerp (paint.mean[c], own->mean[c], c > 0 ? 0.5f : 0);
  kept.spread.m[0][0] = MAX (paint.spread.m[0][0], 0.8 * own->spread.m[0][0]);
  float variety = ramp ((float) hypot (own->spread.m[1][1], own->spread.m[2][2]), 0.045f, 0.085f);
  move_paint (pairing, own, &kept, 0.7f * variety * (1 - part->directed), &paint, &map);
  /* An animal is known by its colours, so it keeps most of them, with the style's cast and its richness. */
  kept.mean[0] = 0.175 * (paint.mean[0] + tone_in_style (pairing->content, pairing->style, own->mean[0]))
                 + 0.65f * own->mean[0];
  /* A vivid colour looks lighter than its luma. */
  kept.mean[0] += 0.6 * MAX (0, hypot (own->mean[1], own->mean[2]) - 0.15);
  kept.spread.m[0][0] = MAX (paint.spread.m[0][0], own->spread.m[0][0]);
  double richness = CLAMP (palette_vividness (&pairing->style->palette) / palette_vividness (own), 1.1, 1.6);
  for (int c = 1; c < 3; c++)
    {
      kept.mean[c] = richness * own->mean[c] + 0.3f * pairing->style->palette.mean[c];
      for (int k = 0; k <= c; k++)
        kept.spread.m[c][k] *= richness / 1.1;
    }
  /* A middling grey says little about what a thing is, and would leave it a photograph. */
  float telling = greater (ramp ((float) palette_vividness (own), 0.05f, 0.2f),
                           ramp (fabsf ((float) own->mean[0] - 0.5f), 0.25f, 0.4f));
  move_paint (pairing, own, &kept, 0.8f * part->natural * lerp (0.55f, 1, telling), &paint, &map);
  return map;
}

static Affine
map_thing (const Pairing *pairing, int k, const Moments *dealt)
{
  const ContentSubjects *content = pairing->content;
  Moments own = { 0 }, wanted = { 0 };
  for (int l = 0; l < content->count; l++)
    {
      double share = lerp (content->kin[k][l], k == l, 0.3f * (1 - content->parts[k].plain));
      moments_add (&own, &content->parts[l].colours, share);
      moments_add (&wanted, &dealt[l], share);
    }
  /* The floors bound the gain, so that noise and faint shading do not become shapes. */
  Palette from = palette_of_moments (&own, LUMA_FLOOR + 0.03f * content->parts[k].plain, CHROMA_FLOOR),
          to = palette_of_moments (&wanted, 0.01, 0.002);
  double lent_tone = to.mean[0];
  const Subject *part = &content->parts[k];
  const Palette *whole = &pairing->style->palette;
  /* A part stays near its place in the order of the picture's tones, and a black outline most of all. */
  to.mean[0] = lerp (to.mean[0], tone_in_style (content, pairing->style, from.mean[0]),
                     0.4f * (1 - 0.7f * part->backdrop) + 0.15f * part->figure);
  /* A bare ground goes towards its own tone, as far as the style has such tones. */
  double reach = 3 * whole->spread.m[0][0];
  to.mean[0] =
      lerp (to.mean[0], CLAMP (from.mean[0], whole->mean[0] - reach, whole->mean[0] + reach),
            lerp (0.42f * content->bareness * part->plain * (1 - part->backdrop), 0.37f, part->blank));
  /* In a zone it keeps only its place among the zone's tones. */
  if (part->zone > 0)
    to.mean[0] =
        lerp (to.mean[0], lerp (lent_tone, whole->mean[0] + part->white[0] * whole->spread.m[0][0], 0.5f),
              part->directed);
  /* Paint at another tone is not paint with grey in it: a middle tone holds the most chroma. */
  for (int c = 1; c < 3; c++)
    to.mean[c] *= (to.mean[0] * (1 - to.mean[0]) + 0.04) / (lent_tone * (1 - lent_tone) + 0.04);
  double least =
      lerp (LEAST_GAIN, 0.75f, part->figure) * palette_of_moments (&own, 0.01, 0.01).spread.m[0][0];
  to.spread.m[0][0] = MAX (to.spread.m[0][0], least);
  return map_to_paint (pairing, part, &from, to);
}

/* Skin takes the colours of its strokes, with a bounded change of contrast, and its tint takes it half way
 * from there to its complexion. model_skin() does the rest. */
static Affine
map_skin (const Pairing *pairing, const Moments *dealt)
{
  const ContentSubjects *content = pairing->content;
  Palette own = palette_of_moments (&content->skin.colours, 0.03, 0.02),
          wanted = palette_of_moments (dealt, 0.03, 0.002);
  double gain = CLAMP (wanted.spread.m[0][0] / own.spread.m[0][0], 1, 1.4f);
  for (int c = 2; c >= 0; c--)
    wanted.spread.m[c][0] *= gain * own.spread.m[0][0] / wanted.spread.m[0][0];
  for (int c = 1; c < 3; c++)
    wanted.spread.m[c][c] = MIN (wanted.spread.m[c][c], own.spread.m[c][c]);
  Affine map = palette_map (&own, &wanted, (double[3]){ 0 });
  Pixel mean = palette_mean_colour (&own);
  map.shift += (affine_apply (&pairing->complexion.skin, mean) - affine_apply (&map, mean)) * 0.5f;
  return map;
}

/* All the hair takes one colour, between its own and its strokes', and keeps its tone in the style's key. */
static Affine
map_hair (const Pairing *pairing, const Moments *dealt)
{
  const ContentSubjects *content = pairing->content;
  Moments lent = { 0 };
  for (int k = 0; k < content->count; k++)
    moments_add (&lent, &dealt[k], content->parts[k].area * (content->parts[k].hair + 1e-4f));
  Palette own = palette_of_moments (&content->hair_colours, 0.04, 0.02),
          wanted = palette_of_moments (&lent, 0.02, 0.002);
  wanted.mean[0] = lerp (lerp (own.mean[0], tone_in_style (content, pairing->style, own.mean[0]), 0.55f),
                         wanted.mean[0], 0.22f);
  wanted.spread.m[0][0] = CLAMP (wanted.spread.m[0][0], 0.8 * own.spread.m[0][0], 1.5 * own.spread.m[0][0]);
  for (int c = 1; c < 3; c++)
    {
      wanted.mean[c] = lerp (own.mean[c], wanted.mean[c], 0.35f);
      for (int k = 0; k <= c; k++)
        wanted.spread.m[c][k] = lerp (own.spread.m[c][k], wanted.spread.m[c][k], 0.5f);
    }
  return palette_map (&own, &wanted, (double[3]){ 0 });
}

/* How a part or a cell is painted. */
typedef struct
{
  Affine map; /* from the sketch to the colours that it ends in */
  Pixel lent; /* the mean colour of its strokes in the style */
  Pixel tint; /* the mean of its part, when mapped, less that */
} Paint;

#define PAINT_LENGTH ((int) (sizeof (Paint) / sizeof (float)))

/* One Paint for each cell, as one group would paint it. */
static Tensor *
paint_cells_by (Job *job, const Pairing *pairing, int group)
{
  const ContentSubjects *content = pairing->content;
  Moments dealt[MOST_CONTENT_PARTS];
  Paint paints[MOST_CONTENT_PARTS];
  Affine whole = palette_map (&content->palette, &pairing->style->palette, pairing->terms.turn);
  for (int k = 0; k < content->count; k++)
    dealt[k] = dealt_to (pairing, pairing->plan[k], group);
  for (int k = 0; k < content->count; k++)
    {
      gboolean is_skin = content->parts[k].role == ROLE_SKIN;
      Affine map = is_skin ? map_skin (pairing, &dealt[k]) : map_thing (pairing, k, dealt);
      map = affine_between (&whole, &map,
                            MAX (is_skin ? pairing->people : pairing->things, content->parts[k].directed));
      Pixel lent = moments_mean_colour (&dealt[k]);
      paints[k] =
          (Paint){ map, lent, affine_apply (&map, moments_mean_colour (&content->parts[k].colours)) - lent };
    }
  Affine hair = map_hair (pairing, dealt);
  const Tensor *map = content->map;
  Tensor *cells = tensor_new (job, map->width, map->height, PAINT_LENGTH, map->wraps);
  if (cells != NULL)
    cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, tensor_positions (map), PAINT_LENGTH,
                 content->count, 1, map->values, content->count, (const float *) paints, PAINT_LENGTH, 0,
                 cells->values, PAINT_LENGTH);
  for (int i = 0; cells != NULL && i < tensor_positions (cells); i++)
    if (content->hair->values[i] > 0)
      {
        Paint *own = (Paint *) cells->values + i;
        own->map = affine_between (&own->map, &hair, 0.8f * pairing->people * content->hair->values[i]);
      }
  return cells;
}

static Tensor *
paint_cells (Job *job, const Pairing *pairing, const Tensor *areas)
{
  Tensor *cells = paint_cells_by (job, pairing, 0);
  for (int group = 1; cells != NULL && areas != NULL && group < areas->channels; group++)
    {
      SCOPED Tensor *own = paint_cells_by (job, pairing, group);
      for (int i = 0; own != NULL && i < tensor_positions (own); i++)
        {
          const float *shares = tensor_at (areas, i, 0);
          if (shares[group] == 0)
            continue;
          float way = shares[group] / cblas_sasum (group + 1, shares, 1);
          cblas_saxpby (PAINT_LENGTH, way, tensor_at (own, i, 0), 1, 1 - way, tensor_at (cells, i, 0), 1);
        }
    }
  return cells;
}

/* Returns Recoloured.tints, and takes them out of the cells' maps. */
static Tensor *
take_tints (Job *job, const Pairing *pairing, Tensor *cells)
{
  const ContentSubjects *content = pairing->content;
  SCOPED Tensor *shading = tensor_new_like (job, content->colours);
  if (shading == NULL)
    return NULL;
  Paint *paints = (Paint *) cells->values;
  for (int i = 0; i < tensor_positions (cells); i++)
    pixel_row (shading, 0)[i] =
        pixel_clamp (affine_apply (&paints[i].map, pixel_row (content->colours, 0)[i])) - paints[i].lent
        - paints[i].tint;

  /* In a drawing the marks themselves make the tones. */
  Pixel amount = (Pixel){ 1, 1, 1, 0 } * (pairing->things * lerp (0.3f, 1, pairing->style->colourfulness));
  Tensor *tints = resample_blur (job, shading, SHADING_SPAN);
  for (int i = 0; tints != NULL && i < tensor_positions (cells); i++)
    {
      Pixel *own = &pixel_row (tints, 0)[i];
      *own = (paints[i].tint + *own * (1 - 0.3f * pixel_row (content->care, 0)[i][CARE_SKIN])) * amount;
      paints[i].map.shift -= *own;
    }
  return tints;
}

Recoloured
recolour_parts (Job *job, const Pairing *pairing, const Tensor *areas, const Tensor *sketch)
{
  if (job_stopped (job))
    return (Recoloured){ 0 };
  TIMED_PASS ("palette", 3 * tensor_bytes (sketch));
  SCOPED Tensor *cells = paint_cells (job, pairing, areas);
  Recoloured out = { .tints = take_tints (job, pairing, cells) };
  out.picture = tensor_new_like (job, sketch);
  if (out.picture == NULL)
    return out;
  PARALLEL_FOR
  for (int y = 0; y < sketch->height; y++)
    for (int column = 0; column <= cells->width; column++)
      {
        EdgeRun run = edge_run (cells, column, y);
        for (int x = run.first; x < run.end; x++)
          {
            Pixel own = pixel_row (sketch, y)[x], shares = pixel_row (pairing->content->edges, y)[x],
                  total = { 0 };
            for (int i = 0; i < 4; i++)
              total += affine_apply (&((const Paint *) run.cells[i])->map, own) * shares[i];
            pixel_row (out.picture, y)[x] = pixel_clamp (total);
          }
      }
  return out;
}
