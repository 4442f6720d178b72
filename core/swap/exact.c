/* A patch score is the sum of size x size position scores along a diagonal. So one query row is multiplied
 * with one style row, at the depth of the channels alone, and both rows then step down together: each such
 * product serves `size` rows of patches while it is still in the cache. */
#include "exact.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "shortlist.h"

#define BAND 36 /* style positions; a multiple of the rows that OpenBLAS takes at once */

Tensor *
exact_patch_norms (Job *job, const Tensor *style, const Tensor *patch_weights, int size)
{
  SCOPED Tensor *squares = tensor_new_like (job, patch_weights);
  Tensor *norms = tensor_new_like (job, patch_weights);
  if (norms == NULL)
    return NULL;
  for (int i = 0; i < tensor_positions (style); i++)
    squares->values[i] = cblas_sdot (style->channels, tensor_at (style, i, 0), 1, tensor_at (style, i, 0), 1);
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
  float *query_columns;  /* [query height][channels][columns] */
  int columns;           /* the query's width, rounded up to PANEL */
  size_t stride;         /* between the rows of a block of scores: the columns and both borders */
  size_t block_size;     /* a block of scores is [style width][stride] */
  Candidate *shortlists; /* [query position][listed] */
  int listed;
  GMutex *row_locks; /* over each query row's shortlists */
} Search;

/* The scores of patches one row high: [left edge in the style][query x]. */
static void
score_rows (const Search *search, int query_y, int style_y, float *positions, float *out)
{
  const Tensor *query = search->query, *style = search->style;
  int reach = search->size / 2, width = query->width, channels = query->channels;
  size_t row = inside (query_y, query->height, query->wraps), stride = search->stride;
  const float *terms[LARGEST_PATCH];
  for (int dx = 0; dx < search->size; dx++)
    terms[dx] = positions + dx * (stride + 1);
  /* A band of the style's row at a time, so that its scores are added up while in the first cache. The
   * last few of one band begin the next. */
  for (int first = 0, held = 0; first < style->width; first += BAND)
    {
      int count = MIN (BAND, style->width - first), done = held + count - 2 * reach;
      float *fresh = positions + held * stride + reach;
      cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, count, width, channels, 1,
                   tensor_at (style, first, style_y), channels,
                   search->query_columns + row * channels * search->columns, search->columns, 0, fresh,
                   (int) stride);
      for (float *scores = fresh; scores < fresh + count * stride; scores += stride)
        for (int i = 1; i <= reach; i++)
          {
            scores[-i] = scores[inside (-i, width, query->wraps)];
            scores[width - 1 + i] = scores[inside (width - 1 + i, width, query->wraps)];
          }
      search->kernels->sum (terms, search->size, out + (first - held) * stride, done * stride);
      held = 2 * reach;
      memmove (positions, positions + done * stride, sizeof (float) * held * stride);
    }
}

/* The terms add up to the scores, [left edge in the style][query x], of query row y and the style row whose
 * first patch is given. */
static void
offer_rows (const Search *search, const float *const *terms, float *scores, int y, int first_patch,
            int patch_count)
{
  int width = search->query->width, listed = search->listed;
  const float *factors = search->factors->values + first_patch;
  Candidate *lists = search->shortlists + (gsize) y * width * listed;
  if (listed > 1)
    search->kernels->sum (terms, search->size, scores, patch_count * search->stride);
  g_mutex_lock (&search->row_locks[y]);
  for (int left = 0; listed == 1 && left < width; left += PANEL)
    {
      float best[PANEL];
      gint32 winners[PANEL];
      const float *columns[LARGEST_PATCH];
      for (int dy = 0; dy < search->size; dy++)
        columns[dy] = terms[dy] + left;
      search->kernels->column_best (columns, search->size, search->stride, factors, patch_count, PANEL, best,
                                    winners);
      for (int i = 0; i < MIN (PANEL, width - left) && winners[i] >= 0; i++)
        shortlist_offer (lists + left + i, 1, (Candidate){ best[i], first_patch + winners[i] });
    }
  for (gsize x = 0; listed > 1 && x < (gsize) width; x++)
    for (int u = 0; u < patch_count; u++)
      if (factors[u] != 0)
        shortlist_offer (lists + x * listed, listed,
                         (Candidate){ scores[u * search->stride + x] * factors[u], first_patch + u });
  g_mutex_unlock (&search->row_locks[y]);
}

/* Scores each query row y against style row y + offset. The scratch holds size + 2 blocks. */
static void
walk_diagonal (const Search *search, int offset, float *scratch)
{
  const Tensor *query = search->query, *style = search->style;
  int size = search->size, reach = size / 2, patches_across = style->width - 2 * reach;
  int first = MAX (0, reach - offset), end = MIN (query->height, style->height - reach - offset);
  float *positions = scratch, *patches = scratch + search->block_size, *ring = patches + search->block_size;
  for (int row = first - reach; row < end + reach; row++)
    {
      score_rows (search, row, row + offset, positions, ring + (row + reach) % size * search->block_size);
      int y = row - reach;
      if (y < first)
        continue;
      const float *terms[LARGEST_PATCH];
      for (int dy = 0; dy < size; dy++)
        terms[dy] = ring + (y + dy) % size * search->block_size;

      offer_rows (search, terms, patches, y, (y + offset) * style->width + reach, patches_across);
    }
}

static float *
transposed_rows (Job *job, const Tensor *query, int columns)
{
  float *out = job_alloc (job, (gsize) query->height * query->channels * columns, sizeof (float));
  if (out == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < query->height; y++)
    cblas_somatcopy (CblasRowMajor, CblasTrans, query->width, query->channels, 1, tensor_at (query, 0, y),
                     query->channels, out + (gsize) y * query->channels * columns, columns);
  return out;
}

Matches *
exact_match (Job *job, const Tensor *query, Patches style, const Tensor *factors, const int *ranks)
{
  if (job_stopped (job))
    return NULL;
  PROFILED ("exact search",
            2.0 * tensor_positions (query) * tensor_positions (style.features) * query->channels);
  int reach = style.size / 2, positions = tensor_positions (query), listed = 1;
  for (int i = 0; ranks != NULL && i < positions; i++)
    listed = MAX (listed, ranks[i] + 1);
  int columns = round_up (query->width, PANEL);
  gsize stride = round_up (query->width + 2 * reach, PANEL), block_size = style.features->width * stride;
  gsize scratch_size = (style.size + 2) * block_size;
  SCOPED float *query_columns = transposed_rows (job, query, columns);
  SCOPED float *scratch = job_alloc0 (job, job->threads * scratch_size, sizeof (float));
  SCOPED Candidate *shortlists = job_alloc (job, (gsize) positions * listed, sizeof (Candidate));
  SCOPED GMutex *row_locks = job_alloc (job, query->height, sizeof (GMutex));
  Matches *matches = matches_new (job, query);
  if (matches == NULL)
    return NULL;
  for (gsize i = 0; i < (gsize) positions * listed; i++)
    shortlists[i] = (Candidate){ -INFINITY, reach * style.features->width + reach };
  for (int y = 0; y < query->height; y++)
    g_mutex_init (&row_locks[y]);
  Search search = { job->kernels, query,  style.features, factors,    style.size, query_columns,
                    columns,      stride, block_size,     shortlists, listed,     row_locks };

  PARALLEL_FOR
  for (int offset = reach + 1 - query->height; offset < style.features->height - reach; offset++)
    if (!job_cancelled (job))
      walk_diagonal (&search, offset, scratch + omp_get_thread_num () * scratch_size);

  for (int y = 0; y < query->height; y++)
    g_mutex_clear (&row_locks[y]);
  for (gsize i = 0; i < (gsize) positions; i++)
    matches->patches[i] =
        shortlist_take (shortlists + i * listed, listed, ranks != NULL ? ranks[i] : 0).patch;
  return matches;
}
