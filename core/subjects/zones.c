#include "zones.h"

#include <glib/gi18n-lib.h>

#include "image/guide.h"
#include "image/stencil.h"
#include "joint.h"

#define FEWEST_CELLS 16      /* of the styles, for one zone */
#define SMALLEST_PIECE 0.04f /* a share of its zone */

static Parts *
label_atlas (Job *job, const AtlasPlan *plan, const MotleyStencil *guide)
{
  MotleyRect whole = atlas_extent (plan, TRUE);
  SCOPED Parts *zones =
      parts_new (job, whole.width / SUBJECT_CELL, whole.height / SUBJECT_CELL, FALSE, MOST_ZONES);
  g_autoptr (GArray) places = atlas_places (plan);
  for (guint i = 0; zones != NULL && i < places->len; i++)
    {
      const AtlasPlace *place = &g_array_index (places, AtlasPlace, i);
      const AtlasStyle *style = &plan->styles[place->style];
      if (place->turn != 0 || style->picture->guide == NULL)
        continue;
      Partners partners = guide_find_partners (style->picture, guide);
      for (int y = place->rect.y; y < place->rect.y + place->rect.height; y += SUBJECT_CELL)
        for (int x = 0; x < place->rect.width; x += SUBJECT_CELL)
          {
            double shares[2];
            atlas_trace (place, style, x + SUBJECT_CELL / 2, y + SUBJECT_CELL / 2, shares);
            zones->labels[y / SUBJECT_CELL * zones->width + x / SUBJECT_CELL] =
                partners.labels[style_guide_at (style->picture, shares[0], shares[1])];
          }
    }
  return atlas_carry_parts (job, plan, zones, plan, SUBJECT_CELL);
}

/* A bit for each zone. */
static guint
check_zones (Job *job, const Parts *zones, const AtlasPlan *plan, const Tensor *atlas,
             const MotleyStencil *guide)
{
  guint paired = 0;
  for (int i = 0; i < plan->style_count; i++)
    paired |= guide_paired_labels (plan->styles[i].picture, guide);
  int usable[MOST_ZONES] = { 0 };
  for (int y = 0; zones != NULL && y < zones->height; y++)
    for (int x = 0; x < zones->width; x++)
      usable[zones->labels[y * zones->width + x]] +=
          pixel_row (atlas, SUBJECT_CELL * y + 2)[SUBJECT_CELL * x + 2][3] > 0;
  for (int zone = 1; zone < MOST_ZONES && !job_stopped (job); zone++)
    if ((paired >> zone & 1) && usable[zone] < FEWEST_CELLS)
      g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                   _ ("The colour #%06x marks too little of the style to paint with. Mark more of it."),
                   guide->colours[zone - 1]);
  return paired;
}

/* A patch on the rim of an area has a piece of what lies outside it, so an area that can spare its rim does.
 */
static void
trim_rims (Job *job, Parts *zones)
{
  SCOPED Parts *inner = parts_copy (job, zones);
  int sizes[MOST_ZONES] = { 0 }, inner_sizes[MOST_ZONES] = { 0 };
  for (int y = 0; inner != NULL && y < zones->height; y++)
    for (int x = 0, i = y * zones->width; x < zones->width; x++, i++)
      {
        guint8 own = zones->labels[i];
        if (zones->labels[i - (x > 0)] != own || zones->labels[i + (x + 1 < zones->width)] != own
            || zones->labels[i - (y > 0) * zones->width] != own
            || zones->labels[i + (y + 1 < zones->height) * zones->width] != own)
          inner->labels[i] = 0;
        sizes[own]++;
        inner_sizes[inner->labels[i]]++;
      }
  for (int i = 0; inner != NULL && i < zones->width * zones->height; i++)
    if (2 * inner_sizes[zones->labels[i]] > MAX (sizes[zones->labels[i]], 8 * FEWEST_CELLS))
      zones->labels[i] = inner->labels[i];
}

static Parts *
label_content (Job *job, const Tensor *map, const MotleyStencil *guide, guint paired)
{
  Parts *zones = parts_new (job, map->width, map->height, map->wraps, (int) g_bit_storage (paired));
  for (int y = 0; zones != NULL && paired != 0 && y < map->height; y++)
    for (int x = 0; x < map->width; x++)
      {
        guint8 label = stencil_at (guide, (x + 0.5) / map->width, (y + 0.5) / map->height);
        zones->labels[y * map->width + x] = paired >> label & 1 ? label : 0;
      }
  return zones;
}

Zones
zones_find (Job *job, const ContentSubjects *content, const AtlasPlan *plan, const Tensor *atlas,
            const MotleyStencil *guide)
{
  Zones zones = { .atlas = label_atlas (job, plan, guide) };
  trim_rims (job, zones.atlas);
  zones.paired = check_zones (job, zones.atlas, plan, atlas, guide);
  SCOPED Parts *cells = label_content (job, content->map, guide, zones.paired);
  zones.shares = joint_shares (job, content, cells);
  return zones;
}

void
zones_clear (Zones *zones)
{
  block_clear (&zones->shares);
  block_clear (&zones->atlas);
}

/* Of the parts from `first` on, the one of its zone that a piece is most like. */
static int
most_alike (const Subject *piece, const Subject *parts, int first, int count)
{
  int best = 0;
  float least = G_MAXFLOAT;
  for (int k = first; k < count; k++)
    {
      float apart = colour_gap (piece->white, parts[k].white, 1, 1) - subject_likeness (piece, &parts[k])
                    + 100 * (piece->group != parts[k].group) + 10 * (piece->role != parts[k].role);
      if (parts[k].zone == piece->zone && apart < least)
        {
          least = apart;
          best = k;
        }
    }
  return best;
}

/* The largest piece of a zone that is no part yet, or -1. A face's features alone cannot paint a zone. */
static int
largest_left (const Pieces *pieces, int zone, int parents, gboolean is_first)
{
  int best = -1;
  for (int k = 0; k < parents; k++)
    {
      const Subject *piece = &pieces->subjects[k][zone];
      if (pieces->numbers[k][zone] < 0 && piece->area > 0 && !(is_first && piece->role == ROLE_FEATURES)
          && (best < 0 || piece->area > pieces->subjects[best][zone].area))
        best = k;
    }
  return best;
}

int
pieces_number (Pieces *pieces, Subject *parts, int count, int most)
{
  int parents = count;
  float sizes[MOST_ZONES] = { 0 };
  for (int k = 0; k < parents; k++)
    for (int zone = 0; zone < MOST_ZONES; zone++)
      {
        pieces->numbers[k][zone] = zone == 0 ? k : -1;
        sizes[zone] += pieces->subjects[k][zone].area;
      }
  /* The zones take turns, so that each has a part before any has two. */
  for (int turn = 0; turn < parents; turn++)
    for (int zone = 1; zone < MOST_ZONES && count < most; zone++)
      {
        int k = largest_left (pieces, zone, parents, turn == 0);
        const Subject *piece = &pieces->subjects[MAX (k, 0)][zone];
        if (k >= 0 && (turn == 0 || piece->area > SMALLEST_PIECE * sizes[zone]))
          parts[pieces->numbers[k][zone] = count++] = *piece;
      }
  for (int zone = 1; zone < MOST_ZONES; zone++)
    for (int k = 0; k < parents; k++)
      {
        const Subject *piece = &pieces->subjects[k][zone];
        if (pieces->numbers[k][zone] >= 0 || piece->area == 0)
          continue;
        /* Skin and features are kept apart however small they are. */
        if (piece->role != ROLE_THING && count < most)
          parts[pieces->numbers[k][zone] = count++] = *piece;
        else
          parts[pieces->numbers[k][zone] = most_alike (piece, parts, parents, count)].area += piece->area;
      }
  return count;
}
