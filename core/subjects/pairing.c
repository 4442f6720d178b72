/* Unbalanced optimal transport between the parts, on their fits. */
#include "pairing.h"

#include <cblas.h>
#include <math.h>

#include "fit.h"
#include "groups.h"
#include "zones.h"

#define TRANSPORT_ROUNDS 30
#define BALANCE 0.94f     /* 1 would use each part of the style just as its supply asks */
#define LEAVING_COST 0.7f /* see Search.costs */
#define HABIT 0.95f
#define FOREIGN_COST 20
#define ZONE_COST 30
#define MELTING_COST 5 /* these four are in the units of a fit */
#define REVERSAL_COST 4
#define BREAKING_COST 8
#define STRAY_COST 25

/* A backdrop counts, since it may be painted as a sky. */
static float
sky_area (const Subject *parts, int count)
{
  float area = 0;
  for (int k = 0; k < count; k++)
    area += parts[k].area * MAX (parts[k].sky, parts[k].backdrop);
  return area;
}

/* How much of the content each part of the style would like to paint. A face must stand out, so beside one
 * there is little call for other things of its colour. A small sky must do for a large one, a large one must
 * not flood a street, and separate objects are less in demand than stuff. */
static void
find_supply (const Pairing *pairing, float *supply)
{
  const StyleSubjects *style = pairing->style;
  float skin[3], total = 1e-20f;
  float people = pairing->people * style->has_skin * ramp (skin_area (pairing->content), 0, 0.15f);
  float wanted = sky_area (pairing->content->parts, pairing->content->count),
        given = sky_area (style->parts, style->count);
  float skies = (wanted + 0.02f) / (given + 0.02f) * (1.02f - given) / (1.02f - wanted);
  skies = lerp (1, CLAMP (skies, lerp (0.25f, 1, ramp (skin_area (pairing->content), 0.02f, 0.1f)), 30),
                pairing->things * 0.7f);
  palette_locate (&style->palette, &style->skin, skin);
  for (int r = 0; r < style->count; r++)
    {
      const Subject *part = &style->parts[r];
      float fleshy = expf (-colour_gap (skin, part->white, 0.8f, 1) / 2);
      supply[r] = part->area * expf (-0.4f * pairing->things * part->objects) * powf (skies, part->sky)
                  * (part->role == ROLE_THING ? expf (-5 * people * fleshy) : 0.02f);
      total += supply[r];
    }
  cblas_sscal (style->count, 1 / total, supply, 1);
}

/* What it costs to paint one part in a colour, beside another in its colour. Both colours are as
 * Subject.white. Things that stand apart would melt together in like paint, or in paint that turns the step
 * in tone between them round. Things that belong together would break into blots in unlike paint. */
static float
clash_between (const ContentSubjects *content, int k, const float paint[3], int l, const float beside[3])
{
  float step = content->parts[k].white[0] - content->parts[l].white[0],
        kept = (paint[0] - beside[0]) * copysignf (1, step);
  float melting = expf (-colour_gap (paint, beside, 1, 0.5f)),
        reversal = MAX (0, 0.6f * MIN (fabsf (step), 2) - kept) * MIN (1, fabsf (step)),
        breaking = lesser (2.5f, sqrtf (colour_gap (paint, beside, 0.4f, 1)));
  return content->touches[k][l]
             * (MELTING_COST * melting
                + REVERSAL_COST * reversal
                      * (1 - MAX (content->parts[k].backdrop, content->parts[l].backdrop)))
         + content->bonds[k][l] * BREAKING_COST * breaking;
}

/* Moves each choice's cost in clashes half way to what the present plan gives. */
static void
add_clashes (const Pairing *pairing, PartTable clashes)
{
  const ContentSubjects *content = pairing->content;
  const StyleSubjects *style = pairing->style;
  float paints[MOST_CONTENT_PARTS][3] = { 0 };
  PartTable own;
  for (int k = 0; k < content->count; k++)
    for (int r = 0; r < style->count; r++)
      cblas_saxpy (3, pairing->plan[k][r], style->parts[r].white, 1, paints[k], 1);
  for (int k = 0; k < content->count; k++)
    for (int r = 0; r < style->count; r++)
      {
        own[k][r] = 0;
        for (int l = 0; l < content->count; l++)
          if (content->touches[k][l] + content->bonds[k][l] >= 0.02f)
            own[k][r] += clash_between (content, k, style->parts[r].white, l, paints[l]);
      }
  for (int k = 0; k < content->count; k++)
    for (int r = 0; r < style->count; r++)
      clashes[k][r] = lerp (
          clashes[k][r],
          pairing->things * cblas_sdot (content->count, content->kin[k], 1, &own[0][r], MOST_PARTS), 0.5f);
}

/* 0-1: how far a part heeds the prices. People, the figure and plain grounds take more of what suits them. */
static float
thrift_of (const ContentSubjects *content, const Subject *part)
{
  float need = MAX (0.3f * part->figure + 0.4f * part->natural, 0.25f * MAX (part->plain, part->hair));
  return part->role == ROLE_SKIN ? 0 : (1 - need) * (1 - 0.9f * content->bareness);
}

/* A part of the style that is much used gets dearer. The priced groups get just their shares. */
static void
transport (Pairing *pairing, PartTable fits, int priced_groups)
{
  const ContentSubjects *content = pairing->content;
  const StyleSubjects *style = pairing->style;
  float prices[MOST_PARTS] = { 0 }, group_prices[MOTLEY_MOST_STYLES] = { 0 };
  float supply[MOST_PARTS];
  find_supply (pairing, supply);
  PartTable clashes = { 0 };
  for (int round = 0; round < TRANSPORT_ROUNDS; round++)
    {
      if (round % 4 == 3 && round < 20)
        add_clashes (pairing, clashes);
      float used[MOST_PARTS] = { 0 }, group_used[MOTLEY_MOST_STYLES] = { 0 };
      for (int k = 0; k < content->count; k++)
        {
          float *row = pairing->plan[k], thrift = thrift_of (content, &content->parts[k]);
          for (int r = 0; r < style->count; r++)
            row[r] = fits[k][r] - clashes[k][r] + thrift * prices[r] + group_prices[style->parts[r].group];
          softmax (row, style->count);
          cblas_saxpy (style->count, content->parts[k].area, row, 1, used, 1);
        }
      for (int r = 0; r < style->count; r++)
        {
          prices[r] = BALANCE * (prices[r] + logf ((supply[r] + 1e-6f) / (used[r] + 1e-6f)));
          group_used[style->parts[r].group] += used[r];
        }
      for (int group = 0; group < priced_groups; group++)
        group_prices[group] += logf ((style->shares[group] + 1e-6f) / (group_used[group] + 1e-6f));
    }
}

/* A part that is shared between unlike colours would be painted as camouflage. So within each group, which
 * keeps its share, it keeps its main choice and those that look like that. `leads` rates the choices, and
 * `strictness` is 1 or more. */
static void
narrow (const Pairing *pairing, int group, const float *leads, float strictness, float *row)
{
  const StyleSubjects *style = pairing->style;
  float lead[MOST_PARTS], kept[MOST_PARTS], share = 0;
  for (int r = 0; r < style->count; r++)
    {
      share += style->parts[r].group == group ? row[r] : 0;
      lead[r] = style->parts[r].group == group ? 1.6f * strictness * leads[r] : -G_MAXFLOAT / 2;
    }
  softmax (lead, style->count);
  for (int r = 0; r < style->count; r++)
    {
      float near = 1e-9f;
      for (int q = 0; style->parts[r].group == group && q < style->count; q++)
        near +=
            lead[q]
            * expf (-2.2f * strictness * colour_gap (style->parts[r].white, style->parts[q].white, 0.5f, 1));
      kept[r] = style->parts[r].group == group ? logf (row[r] + 1e-20f) + logf (near) : -G_MAXFLOAT / 2;
    }
  softmax (kept, style->count);
  for (int r = 0; r < style->count; r++)
    if (style->parts[r].group == group)
      row[r] = lerp (row[r], share * kept[r], pairing->things);
}

/* The transport leaves many ties, which rounding would break, so the fits have a say in which choice is the
 * main one. So do kin. Blots would show most on a smooth part. */
static void
narrow_plan (Pairing *pairing, PartTable fits)
{
  const ContentSubjects *content = pairing->content;
  const StyleSubjects *style = pairing->style;
  PartTable ratings;
  for (int k = 0; k < content->count; k++)
    for (int r = 0; r < style->count; r++)
      ratings[k][r] = 2 * logf (pairing->plan[k][r] + 1e-20f) + 0.6f * fits[k][r];
  for (int k = 0; k < content->count; k++)
    {
      float leads[MOST_PARTS],
          strictness = 1 + 1.5f * greater (content->parts[k].backdrop, calmness (&content->parts[k]));
      cblas_sgemv (CblasRowMajor, CblasTrans, content->count, style->count, 1, ratings[0], MOST_PARTS,
                   content->kin[k], 1, 0, leads, 1);
      for (int group = 0; group < MAX (1, style->group_count); group++)
        narrow (pairing, group, leads, strictness, pairing->plan[k]);
    }
}

/* As far as a part has been painted before, it goes back to what painted it. */
static void
keep_habits (Pairing *pairing, PartTable fits)
{
  const Parts *habits = pairing->terms.habits;
  const Tensor *map = pairing->content->map;
  int count = pairing->style->count;
  PartTable uses = { 0 };
  for (int y = 0; y < map->height; y++)
    for (int x = 0; x < map->width; x++)
      {
        int label =
            habits->labels[y * habits->height / map->height * habits->width + x * habits->width / map->width];
        for (int k = 0; label < count && pairing->style->parts[label].role == ROLE_THING && k < map->channels;
             k++)
          uses[k][label] += tensor_at (map, x, y)[k];
      }
  for (int k = 0; k < pairing->content->count; k++)
    {
      const Subject *part = &pairing->content->parts[k];
      float known = cblas_sasum (count, uses[k], 1) + 1e-6f,
            share = part->role == ROLE_THING
                        ? HABIT * ramp (known / tensor_positions (map), 0, 0.4f * part->area + 1e-6f)
                        : 0;
      for (int r = 0; r < count; r++)
        {
          pairing->plan[k][r] = lerp (pairing->plan[k][r], uses[k][r] / known, share);
          fits[k][r] *= 1 - share;
        }
    }
}

static void
measure_use (Pairing *pairing)
{
  const ContentSubjects *content = pairing->content;
  const StyleSubjects *style = pairing->style;
  for (int k = 0; k < content->count; k++)
    cblas_saxpy (style->count, content->parts[k].area, pairing->plan[k], 1, pairing->use, 1);
  for (int r = 0; r < style->count; r++)
    pairing->use[r] = lerp (1, pairing->use[r] / style->parts[r].area + 0.02f, pairing->things);
}

Pairing *
pairing_new (Job *job, const ContentSubjects *content, const StyleSubjects *style, const Terms *terms)
{
  Pairing *pairing = job_alloc0 (job, 1, sizeof (Pairing));
  if (pairing == NULL)
    return NULL;
  TIMED ("pairing", 0);
  pairing->content = content;
  pairing->style = style;
  pairing->terms = *terms;
  /* Above the default diversity the pairing loosens, and that of people last. */
  double excess = MAX (0, terms->diversity.amount - 1);
  pairing->firmness = (float) (terms->firmness / (1 + 6 * excess * excess));
  pairing->skin_firmness = (float) (terms->firmness / (1 + 3 * pow (excess, 4)));
  pairing->things = MIN (1, pairing->firmness);
  pairing->people = MIN (1, pairing->skin_firmness);
  pairing->complexion = complexion_of (content, style, terms->turn[1]);

  PartTable fits;
  fit_parts (pairing, fits);
  transport (pairing, fits, style->group_count);
  if (style->group_count > 1)
    groups_separate (pairing);
  if (terms->habits != NULL)
    keep_habits (pairing, fits);
  narrow_plan (pairing, fits);
  measure_use (pairing);
  return pairing;
}

/* A mark round a tree takes in some sky too. So a plain place, which would like that, avoids a part of its
 * zone if little of the zone looks like it. */
static void
avoid_strays (const Pairing *pairing, PartTable fits)
{
  const ContentSubjects *content = pairing->content;
  const StyleSubjects *style = pairing->style;
  for (int r = 0; r < style->count; r++)
    {
      const Subject *part = &style->parts[r];
      float alike = 0, all = 1e-20f;
      for (const Subject *other = style->parts; other < style->parts + style->count; other++)
        if (other->zone == part->zone)
          {
            alike += other->area * expf (-colour_gap (part->white, other->white, 1, 1) / 2);
            all += other->area;
          }
      float stray = part->role == ROLE_THING ? 1 - ramp (alike / all, 0.15f, 0.4f) : 0;
      for (int k = 0; k < content->count; k++)
        fits[k][r] -= STRAY_COST * stray * content->parts[k].directed * content->parts[k].plain;
    }
}

Pairing *
pairing_new_directed (Job *job, const Pairing *unzoned, const Directed *directed)
{
  Pairing *pairing = job_alloc0 (job, 1, sizeof (Pairing));
  if (pairing == NULL)
    return NULL;
  TIMED ("pairing", 0);
  const ContentSubjects *content = &directed->content;
  const StyleSubjects *style = &directed->style;
  *pairing = (Pairing){ content,
                        style,
                        unzoned->terms,
                        unzoned->firmness,
                        unzoned->skin_firmness,
                        unzoned->things,
                        unzoned->people,
                        .complexion = complexion_of (content, style, unzoned->terms.turn[1]) };
  PartTable fits;
  fit_parts (pairing, fits);
  avoid_strays (pairing, fits);
  transport (pairing, fits, 0);
  narrow_plan (pairing, fits);

  /* In zone 0 each of the styles' pieces gets its share of what its part had. */
  float wholes[MOST_PARTS] = { 0 };
  for (int r = 0; r < style->count; r++)
    wholes[style->parts[r].parent] += style->parts[r].area;
  for (int k = 0; k < unzoned->content->count; k++)
    for (int r = 0; r < style->count; r++)
      pairing->plan[k][r] =
          unzoned->plan[k][style->parts[r].parent] * style->parts[r].area / wholes[style->parts[r].parent];
  measure_use (pairing);
  return pairing;
}

void
pairing_preferences (const Pairing *pairing, int k, float *preferences)
{
  const StyleSubjects *style = pairing->style;
  float highest[MOTLEY_MOST_STYLES] = { 0 };
  for (int r = 0; r < style->count; r++)
    {
      preferences[r] = pairing->plan[k][r] / (style->parts[r].area + 0.01f) + 1e-30f;
      highest[style->parts[r].group] = greater (highest[style->parts[r].group], preferences[r]);
    }
  for (int r = 0; r < style->count; r++)
    {
      int zone = pairing->content->parts[k].zone;
      preferences[r] =
          zone == 0 || zone == style->parts[r].zone ? preferences[r] / highest[style->parts[r].group] : 0;
    }
}

/* Keeps a cell to the partner of its zone. On a joint either side may paint, so that strokes run across it.
 */
static void
add_zone_costs (const Pairing *pairing, const float *shares, float *costs)
{
  const ContentSubjects *content = pairing->content;
  float in_zones[MOST_ZONES] = { 0 }, guided = 0;
  for (int k = 0; k < content->count; k++)
    if (content->parts[k].zone > 0)
      {
        in_zones[content->parts[k].zone] += shares[k];
        guided += shares[k];
      }
  const Subject *parts = pairing->style->parts;
  for (int r = 0; r < pairing->style->count; r++)
    {
      /* Eyes or lettering that were let into a zone stay in it. */
      gboolean stays = parts[r].role != parts[parts[r].parent].role;
      if (stays || guided > 0.5f)
        costs[r] += ZONE_COST * ramp ((stays ? 1 : guided) - in_zones[parts[r].zone], 0.5f, 1);
    }
}

Tensor *
pairing_costs (Job *job, const Pairing *pairing, const Tensor *areas, const Tensor *saliency)
{
  if (job_stopped (job))
    return NULL;
  TIMED ("pairing",
         2.0 * tensor_positions (pairing->content->map) * pairing->content->count * pairing->style->count);
  const ContentSubjects *content = pairing->content;
  const StyleSubjects *style = pairing->style;
  PartTable table;
  for (int k = 0; k < content->count; k++)
    {
      pairing_preferences (pairing, k, table[k]);
      float firmness = content->parts[k].role == ROLE_SKIN ? pairing->skin_firmness : pairing->firmness;
      for (int r = 0; r < style->count; r++)
        table[k][r] = LEAVING_COST
                      * (content->parts[k].role == ROLE_SKIN ? 1 : 1 - 0.3f * content->parts[k].figure)
                      * firmness * (1 - powf (table[k][r], 0.3f));
    }
  Tensor *costs =
      tensor_new (job, content->map->width, content->map->height, style->count, content->map->wraps);
  if (costs == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < costs->height; y++)
    {
      cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, costs->width, style->count, content->count, 1,
                   tensor_at (content->map, 0, y), content->count, table[0], MOST_PARTS, 0,
                   tensor_at (costs, 0, y), style->count);
      for (int x = 0; x < costs->width; x++)
        {
          Pixel care = pixel_row (content->care, y)[x];
          float *own = tensor_at (costs, x, y), lowest = G_MAXFLOAT;
          float scale = 1
                        - MAX (0.4f * *tensor_at (saliency, x, y),
                               0.95f * MAX (care[CARE_FEATURES], care[CARE_LETTERING]));
          for (int r = 0; r < style->count; r++)
            lowest = MIN (lowest, own[r]);
          for (int r = 0; r < style->count; r++)
            {
              Role role = style->parts[r].role;
              own[r] = role == ROLE_FOREIGN    ? FOREIGN_COST * pairing->firmness
                       : role == ROLE_FEATURES ? 3 * pairing->skin_firmness * (1 - care[CARE_FEATURES])
                                                     * (1 - care[CARE_FEATURES])
                                               : (own[r] - lowest) * scale;
            }
          for (int r = 0; areas != NULL && r < style->count; r++)
            own[r] += PARTS_LEAVING_COST * (1 - tensor_at (areas, x, y)[style->parts[r].group]);
          if (content->directed != NULL)
            add_zone_costs (pairing, tensor_at (content->map, x, y), own);
        }
    }
  return costs;
}

guint64
pairing_draw (const Pairing *pairing, RandomPurpose purpose, guint64 index)
{
  const Diversity *diversity = &pairing->terms.diversity;
  guint64 own = random_scramble (index << 8 | purpose);
  double place = (double) (own & 0xffff) / 0x10000, way = (double) (own >> 16 & 0xffff) / 0x10000;
  int seed = place >= diversity->amount       ? 0
             : way < diversity->draws.towards ? diversity->draws.other_seed
                                              : diversity->draws.seed;
  return random_scramble (own ^ random_scramble (seed));
}
