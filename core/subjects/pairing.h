/* Which parts of the styles paint each part of the content, for one seed. */
#pragma once

#include "complexion.h"
#include "directed.h"
#include "match/diversify.h"

/* What the settings and the seed ask for. */
typedef struct
{
  double firmness; /* of like with like: 1 at the default */
  Diversity diversity;
  double turn[3];   /* as palette_turn_of_seed(), and already times the next */
  double freedom;   /* 0-1: how far a seed may move the colours */
  double own_tones; /* keep-tones */
  /* NULL, or the style's part that paints each place of the content in the frame before. Things keep theirs.
   * A label beyond the count stands for none. */
  const Parts *habits;
} Terms;

typedef float PartTable[MOST_CONTENT_PARTS][MOST_PARTS];

/* One block. */
typedef struct
{
  const ContentSubjects *content;
  const StyleSubjects *style;
  Terms terms;
  float firmness, skin_firmness; /* after a high diversity has loosened them */
  float things, people;          /* the same, but at most 1 */
  Complexion complexion;
  PartTable plan;        /* each row adds up to 1 */
  float use[MOST_PARTS]; /* the weight of each of the style's pixels in its statistics */
} Pairing;

Pairing *pairing_new (Job *job, const ContentSubjects *content, const StyleSubjects *style,
                      const Terms *terms);

/* The guides laid over a pairing of the uncut content with directed->unzoned. */
Pairing *pairing_new_directed (Job *job, const Pairing *unzoned, const Directed *directed);

/* For each of the style's parts: how much one of the content's uses it for its size, with 1 for the most in
 * each group. */
void pairing_preferences (const Pairing *pairing, int k, float *preferences);

/* For a Search. Where the content is salient, leaving the paired parts costs less. `areas` is from
 * groups_areas(). */
Tensor *pairing_costs (Job *job, const Pairing *pairing, const Tensor *areas, const Tensor *saliency);

/* Random bits for one stroke among many. Below the default diversity, some are the same for every seed. */
guint64 pairing_draw (const Pairing *pairing, RandomPurpose purpose, guint64 index);
