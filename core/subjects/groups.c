#include "groups.h"

#include <cblas.h>
#include <string.h>

#include "match/shares.h"

#define PARTING_ROUNDS 100
#define PARTING_SHARPNESS 15

/* Adds how much of each of the content's parts the plan gives to each group. */
static void
add_up_groups (const Pairing *pairing, float totals[MOST_CONTENT_PARTS][MOTLEY_MOST_STYLES])
{
  for (int k = 0; k < pairing->content->count; k++)
    for (int r = 0; r < pairing->style->count; r++)
      totals[k][pairing->style->parts[r].group] += pairing->plan[k][r];
}

void
groups_separate (Pairing *pairing)
{
  const ContentSubjects *content = pairing->content;
  const StyleSubjects *style = pairing->style;
  int groups = style->group_count;
  float before[MOST_CONTENT_PARTS][MOTLEY_MOST_STYLES] = { 0 }, after[MOST_CONTENT_PARTS][MOTLEY_MOST_STYLES],
        prices[MOTLEY_MOST_STYLES] = { 0 };
  add_up_groups (pairing, before);
  for (int round = 1; round <= PARTING_ROUNDS; round++)
    {
      float used[MOTLEY_MOST_STYLES] = { 0 },
            sharpness = lerp (1, PARTING_SHARPNESS, ramp (round, 0, 0.7f * PARTING_ROUNDS));
      for (int k = 0; k < content->count; k++)
        {
          for (int group = 0; group < groups; group++)
            after[k][group] = sharpness * (logf (before[k][group] + 1e-20f) + prices[group]);
          softmax (after[k], groups);
          cblas_saxpy (groups, content->parts[k].area, after[k], 1, used, 1);
        }
      for (int group = 0; group < groups; group++)
        prices[group] += logf ((style->shares[group] + 1e-3f) / (used[group] + 1e-3f)) * 2 / (1 + sharpness);
    }
  for (int k = 0; k < content->count; k++)
    for (int r = 0; r < style->count; r++)
      pairing->plan[k][r] *=
          (after[k][style->parts[r].group] + 1e-5f) / (before[k][style->parts[r].group] + 1e-20f);
}

/* The group that paints each square of so many cells a side. */
static Parts *
award_areas (Job *job, const Pairing *pairing, int side)
{
  const Tensor *map = pairing->content->map;
  int count = pairing->style->group_count, width = divide_up (map->width, side),
      height = divide_up (map->height, side);
  float totals[MOST_CONTENT_PARTS][MOTLEY_MOST_STYLES] = { 0 };
  add_up_groups (pairing, totals);
  Offer offers[MOTLEY_MOST_STYLES] = { 0 };
  for (int group = 0; group < count; group++)
    {
      Tensor *costs = offers[group].costs = tensor_new (job, width, height, 1, map->wraps);
      offers[group].share = pairing->style->shares[group];
      for (int i = 0; costs != NULL && i < width * height; i++)
        costs->values[i] = -cblas_sdot (
            map->channels, tensor_near (map, i % width * side + side / 2, i / width * side + side / 2), 1,
            &totals[0][group], MOTLEY_MOST_STYLES);
    }
  if (!job_stopped (job))
    price_offers (job, offers, count);
  Parts *winners = parts_new (job, width, height, map->wraps, count);
  for (int i = 0; winners != NULL && i < width * height; i++)
    winners->labels[i] = (int) (cheapest_offer (offers, count, i, NULL) - offers);
  for (int group = 0; group < count; group++)
    block_free (offers[group].costs);
  return winners;
}

Tensor *
groups_areas (Job *job, const Pairing *pairing)
{
  if (job_stopped (job) || pairing->style->group_count < 2)
    return NULL;
  const Tensor *map = pairing->content->map;
  SCOPED Parts *winners = award_areas (job, pairing, pairing->style->group_count > 8 ? 4 : 2);
  return parts_soften (job, winners, (MotleyRect){ 0, 0, map->width, map->height }, map->width, map->height);
}

void
groups_direct (Job *job, const Pairing *pairing, Tensor *areas)
{
  if (job_stopped (job) || areas == NULL)
    return;
  const ContentSubjects *content = pairing->content;
  float totals[MOST_CONTENT_PARTS][MOTLEY_MOST_STYLES] = { 0 };
  add_up_groups (pairing, totals);
  int groups[MOST_CONTENT_PARTS];
  for (int k = 0; k < content->count; k++)
    groups[k] = (int) cblas_isamax (areas->channels, totals[k], 1);
  for (int i = 0; i < tensor_positions (areas); i++)
    {
      float zoned[MOTLEY_MOST_STYLES], left = 0, *own = tensor_at (areas, i, 0);
      memset (zoned, 0, sizeof (float) * areas->channels);
      for (int k = 0; k < content->count; k++)
        *(content->parts[k].zone > 0 ? &zoned[groups[k]] : &left) += tensor_at (content->map, i, 0)[k];
      for (int group = 0; group < areas->channels; group++)
        own[group] = own[group] * left + zoned[group];
    }
}
