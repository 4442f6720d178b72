/* Finding a style patch for each position of a map. One Search says what is looked for, and the exact search,
 * the index and coherence all take it. */
#pragma once

#include "score-table.h"
#include "transfer.h"

typedef struct Index Index;
typedef struct QuantisedMap QuantisedMap;

/* A style's patches at one level, in the forms that the searches read. Each form knows which patches are
 * usable, from the weights that it was made with. One that no search needs may be NULL. */
typedef struct
{
  int size;                       /* of a patch, in positions a side */
  int width;                      /* of the style's map */
  const Tensor *features, *norms; /* for exact_match() */
  const ScoreTable *scores;       /* NULL, or those of the query, which speed exact_match() up */
  const Index *index;             /* for index_match() */
  const QuantisedMap *quantised;  /* for cohere() */
  const Parts *parts;             /* the part that each patch belongs to; NULL if the style is all one */
} Patches;

typedef struct
{
  const Tensor *query;
  Patches style;
  /* NULL, or what it costs to take each of the style's parts at each position: one channel a part, and of any
   * size, since it is stretched over the query. The unit is the variance of the style's patches, so two
   * unrelated patches are about 2 apart. */
  const Tensor *costs;
  /* 0, or how much dearer than the cheapest a part must be for the index to save the time of looking in it.
   */
  float too_costly;
  /* NULL, or the share of the positions that each part is to get. Each takes whole areas, where it fits best.
   * cohere() goes by the costs alone. */
  const float *shares;
  /* NULL, or matches to start from. cohere() improves them. The other searches keep those that are not -1. */
  const Matches *earlier;
  /* 0, or for contender_match() the highest cosine that a patch is expected to have. */
  float likely_cosine;
} Search;

/* ---- The exact search: every query patch against every style patch ---- */

/* One channel: the length of each style patch whose weight is above 0, and -1 for the rest. */
Tensor *exact_patch_norms (Job *job, const Tensor *style, const Tensor *patch_weights, int size);

#define MOST_RANKS 256

/* For each query patch q, the first style patch s with the highest <q, s> * factors[s]. Patches whose
 * factor is 0 are left out. With ranks, each position gets the patch that many places behind its best. */
Matches *exact_match (Job *job, const Search *search, const Tensor *factors, const int *ranks);

/* The same in bytes alone, and much quicker where the factors favour few patches: it leaves out those that
 * would need more than the likely cosine to win. Each score has some luck in it, which depends on neither the
 * seed nor the maps. The search has no shares and no earlier matches. */
Matches *contender_match (Job *job, const Search *search, const Tensor *factors);

/* ---- The approximate search for 3 x 3 patches: principal components, in the nearest cluster only ---- */

/* `by_angle` compares directions from the mean patch; otherwise distances are compared. The parts, which may
 * be NULL, are those that it will be searched with. */
Index *index_new (Job *job, const Tensor *style, const Tensor *patch_weights, const Parts *parts,
                  gboolean by_angle);
void index_free (Index *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Index, index_free)

/* A sparse search asks for one colour of a chessboard, on a map of even width. The other, which cohere()
 * mends first, copies its neighbour. */
Matches *index_match (Job *job, const Search *search, gboolean sparse);

/* ---- Coherence: neighbouring matches continue each other, so that strokes stay whole ---- */

/* A style's map in 7 bits a value, which compares as well as floats and four times as fast. One block. */
QuantisedMap *quantised_map_new (Job *job, const Tensor *style, const Stats *stats,
                                 const Tensor *patch_weights);

gboolean quantised_map_can_use (const QuantisedMap *map, int patch);

/* A match that continues none of its four neighbours' costs its distance times 1 + factor, plus the toll.
 * The factor keeps bold strokes whole, and the toll keeps quiet areas from repeating one flat patch. */
typedef struct
{
  int sweeps;
  float factor;
  float toll; /* in variances of the style's patches */
} Coherence;

/* In each sweep, every position of search->earlier tries its four neighbours' matches, shifted. */
Matches *cohere (Job *job, const Search *search, Coherence coherence);

/* ---- For the searches themselves ---- */

/* Fills in each position's best patch of one part, and in `misfits` how far off each is, in the unit of the
 * costs. False if the part has no patch. Part -1 is the whole style with the search's costs, and no misfits.
 */
typedef gboolean (*FindFunc) (Job *job, gpointer data, int part, Matches *matches, float *misfits);

/* Runs find() once, or with shares once for each part, and keeps the earlier matches. */
Matches *search_run (Job *job, const Search *search, FindFunc find, gpointer data);

/* The cost of each part at a position of the query. */
static inline const float *
search_costs_at (const Search *search, int x, int y)
{
  return tensor_at (search->costs, (2 * x + 1) * search->costs->width / (2 * search->query->width),
                    (2 * y + 1) * search->costs->height / (2 * search->query->height));
}
