#include "relations.h"

#include <cblas.h>

#define TOUCHING 3 /* cells */

/* From 0 to 1: whether one can go from one part to another and cross no edge. Only there do their maps
 * overlap. */
static void
find_joins (const Tensor *map, float joins[MOST_CONTENT_PARTS][MOST_CONTENT_PARTS])
{
  int count = map->channels;
  float overlaps[MOST_CONTENT_PARTS][MOST_CONTENT_PARTS];
  cblas_sgemm (CblasRowMajor, CblasTrans, CblasNoTrans, count, count, tensor_positions (map) / 3, 1,
               map->values, 3 * count, map->values, 3 * count, 0, overlaps[0], MOST_CONTENT_PARTS);
  for (int k = 0; k < count; k++)
    for (int l = 0; l < count; l++)
      joins[k][l] = ramp (overlaps[k][l] / (sqrtf (overlaps[k][k] * overlaps[l][l]) + 1e-9f), 0.03f, 0.15f);
}

/* 0-1: whether two parts that are joined are one surface. */
static float
continuity (const Subject *part, const Subject *other)
{
  float one_kind = (1 - fabsf (part->figure - other->figure)) * (1 - fabsf (part->hair - other->hair)),
        one_colour = (1 - fabsf (part->sky - other->sky))
                     * (1 - ramp (colour_gap (part->white, other->white, 0.5f, 1), 0.2f, 1));
  return one_kind
         * greater (greater (one_colour, lesser (part->plain, other->plain)),
                    ramp (subject_likeness (part, other), 0.3f, 0.65f));
}

static void
find_kin (ContentSubjects *subjects)
{
  float joins[MOST_CONTENT_PARTS][MOST_CONTENT_PARTS] = { 0 };
  find_joins (subjects->map, joins);
  for (int k = 0; k < subjects->count; k++)
    for (int l = 0; l < subjects->count; l++)
      joins[k][l] *= continuity (&subjects->parts[k], &subjects->parts[l]);
  for (int via = 0; via < subjects->count; via++)
    for (int k = 0; k < subjects->count; k++)
      for (int l = 0; l < subjects->count; l++)
        joins[k][l] = MAX (joins[k][l], MIN (joins[k][via], joins[via][l]));
  for (int k = 0; k < subjects->count; k++)
    {
      const Subject *own = &subjects->parts[k];
      for (int l = 0; l < subjects->count; l++)
        {
          const Subject *other = &subjects->parts[l];
          float alike = MAX (subject_likeness (own, other), MAX (joins[k][l], MIN (own->hair, other->hair))),
                apart = colour_gap (own->white, other->white, 0.5f, 1);
          /* Two plain grounds of one colour are one, as inside a ring and round it. */
          alike = greater (alike, lesser (own->plain, other->plain) * (1 - ramp (apart, 0, 0.1f)));
          /* Things of one colour in the content had better be so in the painting. */
          alike = greater (alike, (1 - fabsf (own->sky - other->sky)) * (1 - fabsf (own->hair - other->hair))
                                      * (1 - ramp (apart, 0, 1.5f)));
          subjects->kin[k][l] = own->role != other->role
                                    ? -1e9f
                                    : alike / 0.22f - 0.6f * (1 - 0.9f * joins[k][l]) * apart
                                          + logf (other->area) - 3 * fabsf (own->figure - other->figure);
        }
      softmax (subjects->kin[k], subjects->count);
    }
}

/* Adds how often a cell of one part has a cell of another so many positions after it. */
static void
count_pairs (const Tensor *map, int reach, float pairs[MOST_CONTENT_PARTS][MOST_CONTENT_PARTS])
{
  int count = map->channels;
  cblas_sgemm (CblasRowMajor, CblasTrans, CblasNoTrans, count, count, (tensor_positions (map) - reach) / 3, 1,
               map->values, 3 * count, map->values + (gsize) reach * count, 3 * count, 1, pairs[0],
               MOST_CONTENT_PARTS);
}

static void
find_neighbours (ContentSubjects *subjects)
{
  const Tensor *map = subjects->map;
  float pairs[MOST_CONTENT_PARTS][MOST_CONTENT_PARTS] = { 0 };
  count_pairs (map, MIN (TOUCHING, map->width - 1), pairs);
  count_pairs (map, MIN (TOUCHING, map->height - 1) * map->width, pairs);
  for (int k = 0; k < subjects->count; k++)
    {
      /* For the touches, a joint within one thing is only partly an outline. */
      float outline = 1e-9f, joints = 1e-9f;
      for (int l = 0; l < subjects->count; l++)
        {
          const Subject *own = &subjects->parts[k], *other = &subjects->parts[l];
          float shared = k == l ? 0 : pairs[k][l] + pairs[l][k],
                unlike = 1 - ramp (subject_likeness (own, other), 0.3f, 0.7f),
                apart = colour_gap (own->white, other->white, 1, 0.5f),
                one_kind = (own->role == other->role) * (1 - fabsf (own->figure - other->figure))
                           * (1 - fabsf (own->sky - other->sky)) * (1 - fabsf (own->hair - other->hair));
          outline += shared * (0.3f + 0.7f * unlike);
          joints += shared;
          subjects->touches[k][l] = shared * unlike * ramp (apart, 0.1f, 1.2f);
          subjects->bonds[k][l] = shared * one_kind * (1 - 0.5f * unlike) * (1 - ramp (apart, 0.3f, 2));
        }
      cblas_sscal (subjects->count, 1 / outline, subjects->touches[k], 1);
      cblas_sscal (subjects->count, 1 / joints, subjects->bonds[k], 1);
    }
}

void
relations_find (ContentSubjects *subjects)
{
  find_kin (subjects);
  find_neighbours (subjects);
}
