/* The exact search. Scores come from bytes; whatever they leave too close to call is scored again in floats.
 */
#include <cblas.h>
#include <math.h>

#include "diagonals.h"
#include "search.h"
#include "shortlist.h"

/* Places on a shortlist for close runners-up. */
#define SPARE_PLACES 5
/* Rounding to bytes moves a cosine by about 0.016 over the root of the patch's length. */
#define DOUBT 0.1f

static Tensor *
squared_lengths (Job *job, const Tensor *map)
{
  Tensor *squares = job_stopped (job) ? NULL : tensor_new (job, map->width, map->height, 1, map->wraps);
  for (int i = 0; squares != NULL && i < tensor_positions (map); i++)
    squares->values[i] = cblas_sdot (map->channels, tensor_at (map, i, 0), 1, tensor_at (map, i, 0), 1);
  return squares;
}

Tensor *
exact_patch_norms (Job *job, const Tensor *style, const Tensor *patch_weights, int size)
{
  SCOPED Tensor *squares = squared_lengths (job, style);
  Tensor *norms = tensor_new_like (job, patch_weights);
  if (norms == NULL)
    return NULL;

  for (int i = 0; i < tensor_positions (style); i++)
    {
      float total = 0;
      for (int k = 0; patch_weights->values[i] > 0 && k < size * size; k++)
        total += squares->values[i + (k / size - size / 2) * style->width + k % size - size / 2];
      norms->values[i] = patch_weights->values[i] > 0 ? sqrtf (total) : -1;
    }
  return norms;
}

/* The patches compete for a place on each position's shortlist. */
typedef struct
{
  const Kernels *kernels;
  const Tensor *query, *style, *factors;
  int size;
  Candidate *shortlists; /* [query position][listed] */
  int listed;
  gboolean wants_best;  /* rather than a rank */
  float *doubts;        /* by query position: how far apart scores must be to be surely in order ... */
  float *bars;          /* ... and the lowest score that may still matter */
  const guint8 *labels; /* NULL, or each patch's part, whose penalty comes off its score ... */
  Tensor *penalties;    /* ... with a position for each PANEL of a query row: [part][PANEL] */
} Contest;

static inline float
penalty_of (const Contest *contest, int x, int y, int patch)
{
  return contest->labels != NULL
             ? tensor_at (contest->penalties, x / PANEL, y)[contest->labels[patch] * PANEL + x % PANEL]
             : 0;
}

static void
offer (const Contest *contest, int position, Candidate candidate)
{
  Candidate *list = contest->shortlists + (gsize) position * contest->listed;
  shortlist_offer (list, contest->listed, candidate);
  float *bar = &contest->bars[position];
  *bar = MAX (*bar, list[0].score);
  if (contest->wants_best)
    *bar = MAX (*bar, candidate.score - contest->doubts[position]);
}

static void
offer_row (const RowScores *row, gpointer data)
{
  const Contest *contest = data;
  int width = contest->query->width, start = row->y * width;
  const float *factors = contest->factors->values + row->first_patch, *bars = contest->bars + start;
  for (int left = 0; left < width; left += PANEL)
    {
      float best[PANEL], second[PANEL];
      gint32 winners[PANEL];
      const float *columns[LARGEST_PATCH];
      for (int t = 0; t < row->term_count; t++)
        columns[t] = row->terms[t] + left;
      contest->kernels->column_best (
          columns, row->term_count, row->stride, factors,
          contest->labels != NULL ? contest->labels + row->first_patch : NULL,
          contest->labels != NULL ? tensor_at (contest->penalties, left / PANEL, row->y) : NULL,
          row->patch_count, best, winners, second);
      for (int i = 0, x = left; i < PANEL && x < width; i++, x++)
        {
          if (!(best[i] >= bars[x]))
            continue;
          offer (contest, start + x, (Candidate){ best[i], row->first_patch + winners[i] });
          for (int u = 0; u < row->patch_count && second[i] >= bars[x]; u++)
            {
              float score = row->terms[0][u * row->stride + x];
              for (int t = 1; t < row->term_count; t++)
                score += row->terms[t][u * row->stride + x];
              score = score * factors[u] - penalty_of (contest, x, row->y, row->first_patch + u);
              if (score >= bars[x] && factors[u] != 0 && u != winners[i])
                offer (contest, start + x, (Candidate){ score, row->first_patch + u });
            }
        }
    }
}

/* Patches come in the order of their length times their factor. A position is done once even its closest
 * patch could not reach the bar at that size. */
static void
offer_from_table (Job *job, const Contest *contest, Patches style)
{
  int count = 0, width = contest->query->width;
  SCOPED Candidate *order = job_alloc (job, tensor_positions (style.norms), sizeof (Candidate));
  if (order == NULL)
    return;
  for (int i = 0; i < tensor_positions (style.norms); i++)
    if (contest->factors->values[i] != 0)
      order[count++] = (Candidate){ style.norms->values[i] * contest->factors->values[i], i };
  shortlist_sort (order, count);
  PARALLEL_FOR
  for (int y = 0; y < contest->query->height; y++)
    {
      const float *ceilings = score_table_ceilings (style.scores, y),
                  *bars = contest->bars + (gsize) y * width;
      for (int i = 0, first = 0; i < count && first < width; i++)
        {
          while (first < width && 1.001f * ceilings[first] * order[i].score < bars[first])
            first++;
          const float *scores = score_table_row (style.scores, y, order[i].patch),
                      factor = contest->factors->values[order[i].patch];
          for (int x = first; x < width; x += PANEL)
            __builtin_prefetch (score_table_row (style.scores, y, order[MIN (i + 4, count - 1)].patch) + x);
          for (int x = first; x < width; x++)
            if (scores[x] * factor >= bars[x])
              offer (contest, y * width + x, (Candidate){ scores[x] * factor, order[i].patch });
        }
    }
}

static float
patch_product (const Tensor *query, int x, int y, const Tensor *style, int u, int v, int size)
{
  float total = 0;
  for (int dy = -size / 2; dy <= size / 2; dy++)
    for (int dx = -size / 2; dx <= size / 2; dx++)
      total += cblas_sdot (query->channels, tensor_near (query, x + dx, y + dy), 1,
                           tensor_near (style, u + dx, v + dy), 1);
  return total;
}

/* The sum of squares of a query patch, from those of its positions. */
static float
patch_square (const Tensor *squares, int position, int size)
{
  float square = 0;
  for (int dy = -size / 2, x = position % squares->width, y = position / squares->width; dy <= size / 2; dy++)
    for (int dx = -size / 2; dx <= size / 2; dx++)
      square += *tensor_near (squares, x + dx, y + dy);
  return square;
}

/* What is the same for every part of the style. */
typedef struct
{
  const Search *search;
  const Tensor *factors;
  const int *ranks;
  const Tensor *squares; /* of the query's positions */
  float longest;         /* the greatest length of a style patch times its factor */
} Exact;

static void
start_lists (const Exact *exact, Contest *contest)
{
  int reach = contest->size / 2, area = contest->size * contest->size;
  for (int i = 0; i < tensor_positions (exact->squares); i++)
    {
      float square = patch_square (exact->squares, i, contest->size);
      contest->doubts[i] = DOUBT * exact->longest * sqrtf (square / (area * contest->query->channels));
      contest->bars[i] = -G_MAXFLOAT;
      for (int k = 0; k < contest->listed; k++)
        contest->shortlists[(gsize) i * contest->listed + k] =
            (Candidate){ -INFINITY, reach * contest->style->width + reach };
    }
}

/* The patch of that rank, or the last if there are fewer. */
static int
settle (const Contest *contest, int x, int y, int rank)
{
  int position = y * contest->query->width + x, width = contest->style->width;
  Candidate *list = contest->shortlists + (gsize) position * contest->listed;
  int count = shortlist_sort (list, contest->listed), first = rank = CLAMP (count - 1, 0, rank),
      end = rank + 1;
  while (first > 0 && list[first - 1].score <= list[rank].score + contest->doubts[position])
    first--;
  while (end < count && list[end].score >= list[rank].score - contest->doubts[position])
    end++;
  for (Candidate *close = list + first; close < list + end && end - first > 1; close++)
    close->score = contest->factors->values[close->patch]
                       * patch_product (contest->query, x, y, contest->style, close->patch % width,
                                        close->patch / width, contest->size)
                   - penalty_of (contest, x, y, close->patch);
  shortlist_sort (list + first, end - first);
  return list[rank].patch;
}

/* The factors of one part's patches, and 0 for the rest. Those patches lie in rows `top` to `bottom` - 1. */
static Tensor *
factors_of_part (Job *job, const Exact *exact, int part, int *top, int *bottom)
{
  Tensor *factors = tensor_copy (job, exact->factors);
  *top = *bottom = 0;
  for (int i = 0; factors != NULL && i < tensor_positions (factors); i++)
    if (exact->search->style.parts->labels[i] != part)
      factors->values[i] = 0;
    else if (factors->values[i] != 0)
      {
        *top = *bottom == 0 ? i / factors->width : *top;
        *bottom = i / factors->width + 1;
      }
  return factors;
}

/* The search's costs in the unit of its scores. */
static Tensor *
penalties_new (Job *job, const Exact *exact)
{
  const Search *search = exact->search;
  const Tensor *query = search->query;
  int parts = search->costs->channels;
  Tensor *penalties = tensor_new (job, divide_up (query->width, PANEL), query->height, parts * PANEL, FALSE);
  for (int y = 0; penalties != NULL && y < query->height; y++)
    for (int column = 0; column < penalties->width * PANEL; column++)
      {
        int x = MIN (column, query->width - 1);
        const float *costs = search_costs_at (search, x, y);
        float unit = exact->longest
                     * sqrtf (patch_square (exact->squares, y * query->width + x, search->style.size)) / 2;
        for (int part = 0; part < parts; part++)
          tensor_at (penalties, column / PANEL, y)[part * PANEL + column % PANEL] = unit * costs[part];
      }
  return penalties;
}

static gboolean
find_exactly (Job *job, gpointer data, int part, Matches *matches, float *misfits)
{
  const Exact *exact = data;
  const Tensor *query = exact->search->query;
  Patches style = exact->search->style;
  int positions = tensor_positions (query), listed = 1 + SPARE_PLACES, top = 0,
      bottom = style.features->height;
  for (int i = 0; exact->ranks != NULL && i < positions; i++)
    listed = MAX (listed, exact->ranks[i] + 1 + SPARE_PLACES);
  SCOPED Tensor *of_part = part >= 0 ? factors_of_part (job, exact, part, &top, &bottom) : NULL;
  gboolean has_costs = part < 0 && style.parts != NULL && exact->search->costs != NULL;
  SCOPED Tensor *penalties = has_costs ? penalties_new (job, exact) : NULL;
  SCOPED Candidate *shortlists = job_alloc (job, (gsize) positions * listed, sizeof (Candidate));
  SCOPED float *doubts = job_alloc (job, positions, sizeof (float));
  SCOPED float *bars = job_alloc (job, positions, sizeof (float));
  if (bars == NULL || top == bottom)
    return FALSE;
  Contest contest = { job->kernels,
                      query,
                      style.features,
                      part >= 0 ? of_part : exact->factors,
                      style.size,
                      shortlists,
                      listed,
                      exact->ranks == NULL,
                      doubts,
                      bars,
                      has_costs ? style.parts->labels : NULL,
                      penalties };
  start_lists (exact, &contest);
  if (style.scores != NULL && !has_costs)
    offer_from_table (job, &contest, style);
  else
    diagonals_walk (job, query, style.features, style.size, top, bottom, offer_row, &contest);
  if (job_stopped (job))
    return FALSE;
  PARALLEL_FOR
  for (int y = 0; y < query->height; y++)
    for (int x = 0, i = y * query->width; x < query->width; x++, i++)
      {
        int patch = matches->patches[i] = settle (&contest, x, y, exact->ranks != NULL ? exact->ranks[i] : 0);
        if (misfits == NULL)
          continue;
        float score = contest.factors->values[patch]
                      * patch_product (query, x, y, style.features, patch % style.width, patch / style.width,
                                       style.size);
        misfits[i] =
            2 - 2 * score / (exact->longest * sqrtf (patch_square (exact->squares, i, style.size)) + 1e-20f);
      }
  return TRUE;
}

Matches *
exact_match (Job *job, const Search *search, const Tensor *factors, const int *ranks)
{
  TIMED ("choosing matches", 0);
  SCOPED Tensor *squares = squared_lengths (job, search->query);
  if (squares == NULL)
    return NULL;
  Exact exact = { search, factors, ranks, squares, .longest = 0 };
  for (int i = 0; i < tensor_positions (factors); i++)
    exact.longest = MAX (exact.longest, search->style.norms->values[i] * factors->values[i]);
  return search_run (job, search, find_exactly, &exact);
}
