/* Scores come from bytes; whatever they leave too close to call is scored again in floats. */
#include "exact.h"

#include <cblas.h>
#include <math.h>

#include "diagonals.h"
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

typedef struct
{
  const Kernels *kernels;
  const Tensor *query, *style, *factors;
  int size;
  Candidate *shortlists; /* [query position][listed] */
  int listed;
  gboolean wants_best; /* rather than a rank */
  float *doubts;       /* by query position: how far apart scores must be to be surely in order ... */
  float *bars;         /* ... and the lowest score that may still matter */
} Search;

static void
offer (const Search *search, int position, Candidate candidate)
{
  Candidate *list = search->shortlists + (gsize) position * search->listed;
  shortlist_offer (list, search->listed, candidate);
  float *bar = &search->bars[position];
  *bar = MAX (*bar, list[0].score);
  if (search->wants_best)
    *bar = MAX (*bar, candidate.score - search->doubts[position]);
}

static void
offer_row (const RowScores *row, gpointer data)
{
  const Search *search = data;
  int width = search->query->width, start = row->y * width;
  const float *factors = search->factors->values + row->first_patch, *bars = search->bars + start;
  for (int left = 0; left < width; left += PANEL)
    {
      float best[PANEL], second[PANEL];
      gint32 winners[PANEL];
      const float *columns[LARGEST_PATCH];
      for (int t = 0; t < row->term_count; t++)
        columns[t] = row->terms[t] + left;
      search->kernels->column_best (columns, row->term_count, row->stride, factors, row->patch_count, best,
                                    winners, second);
      for (int i = 0, x = left; i < PANEL && x < width; i++, x++)
        {
          if (!(best[i] >= bars[x]))
            continue;
          offer (search, start + x, (Candidate){ best[i], row->first_patch + winners[i] });
          for (int u = 0; u < row->patch_count && second[i] >= bars[x]; u++)
            {
              float score = row->terms[0][u * row->stride + x];
              for (int t = 1; t < row->term_count; t++)
                score += row->terms[t][u * row->stride + x];
              if (score * factors[u] >= bars[x] && factors[u] != 0 && u != winners[i])
                offer (search, start + x, (Candidate){ score * factors[u], row->first_patch + u });
            }
        }
    }
}

/* Patches come in the order of their length times their factor. A position is done once even its closest
 * patch could not reach the bar at that size. */
static void
offer_from_table (Job *job, const Search *search, Patches style)
{
  int count = 0, width = search->query->width;
  SCOPED Candidate *order = job_alloc (job, tensor_positions (style.norms), sizeof (Candidate));
  if (order == NULL)
    return;
  for (int i = 0; i < tensor_positions (style.norms); i++)
    if (search->factors->values[i] != 0)
      order[count++] = (Candidate){ style.norms->values[i] * search->factors->values[i], i };
  shortlist_sort (order, count);
  PARALLEL_FOR
  for (int y = 0; y < search->query->height; y++)
    {
      const float *ceilings = score_table_ceilings (style.scores, y),
                  *bars = search->bars + (gsize) y * width;
      for (int i = 0, first = 0; i < count && first < width; i++)
        {
          while (first < width && 1.001f * ceilings[first] * order[i].score < bars[first])
            first++;
          const float *scores = score_table_row (style.scores, y, order[i].patch),
                      factor = search->factors->values[order[i].patch];
          for (int x = first; x < width; x += PANEL)
            __builtin_prefetch (score_table_row (style.scores, y, order[MIN (i + 4, count - 1)].patch) + x);
          for (int x = first; x < width; x++)
            if (scores[x] * factor >= bars[x])
              offer (search, y * width + x, (Candidate){ scores[x] * factor, order[i].patch });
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

static void
start_lists (Job *job, Search *search, Patches style)
{
  SCOPED Tensor *squares = squared_lengths (job, search->query);
  if (squares == NULL)
    return;
  int reach = style.size / 2, area = style.size * style.size;
  float longest = 0; /* style patch, times its factor */
  for (int i = 0; i < tensor_positions (style.norms); i++)
    longest = MAX (longest, style.norms->values[i] * search->factors->values[i]);
  for (int i = 0; i < tensor_positions (squares); i++)
    {
      float square = 0;
      for (int dy = -reach, x = i % squares->width, y = i / squares->width; dy <= reach; dy++)
        for (int dx = -reach; dx <= reach; dx++)
          square += *tensor_near (squares, x + dx, y + dy);
      search->doubts[i] = DOUBT * longest * sqrtf (square / (area * search->query->channels));
      search->bars[i] = -G_MAXFLOAT;
      for (int k = 0; k < search->listed; k++)
        search->shortlists[(gsize) i * search->listed + k] =
            (Candidate){ -INFINITY, reach * style.features->width + reach };
    }
}

/* The patch of that rank, or the last if there are fewer. */
static int
settle (const Search *search, int x, int y, int rank)
{
  int position = y * search->query->width + x, width = search->style->width;
  Candidate *list = search->shortlists + (gsize) position * search->listed;
  int count = shortlist_sort (list, search->listed), first = rank = CLAMP (count - 1, 0, rank),
      end = rank + 1;
  while (first > 0 && list[first - 1].score <= list[rank].score + search->doubts[position])
    first--;
  while (end < count && list[end].score >= list[rank].score - search->doubts[position])
    end++;
  for (Candidate *close = list + first; close < list + end && end - first > 1; close++)
    close->score = search->factors->values[close->patch]
                   * patch_product (search->query, x, y, search->style, close->patch % width,
                                    close->patch / width, search->size);
  shortlist_sort (list + first, end - first);
  return list[rank].patch;
}

Matches *
exact_match (Job *job, const Tensor *query, Patches style, const Tensor *factors, const int *ranks)
{
  if (job_stopped (job))
    return NULL;
  PROFILED ("choosing matches", 0);
  int positions = tensor_positions (query), listed = 1 + SPARE_PLACES;
  for (int i = 0; ranks != NULL && i < positions; i++)
    listed = MAX (listed, ranks[i] + 1 + SPARE_PLACES);
  SCOPED Candidate *shortlists = job_alloc (job, (gsize) positions * listed, sizeof (Candidate));
  SCOPED float *doubts = job_alloc (job, positions, sizeof (float)),
               *bars = job_alloc (job, positions, sizeof (float));

  Matches *matches = matches_new (job, query);
  if (matches == NULL)
    return NULL;
  Search search = { job->kernels, query,  style.features, factors, style.size,
                    shortlists,   listed, ranks == NULL,  doubts,  bars };
  start_lists (job, &search, style);
  if (style.scores != NULL)
    offer_from_table (job, &search, style);
  else
    diagonals_walk (job, query, style.features, style.size, offer_row, &search);
  if (job_stopped (job))
    return matches;
  PARALLEL_FOR
  for (int y = 0; y < query->height; y++)
    for (int x = 0, i = y * query->width; x < query->width; x++, i++)
      matches->patches[i] = settle (&search, x, y, ranks != NULL ? ranks[i] : 0);
  return matches;
}
