/* A patch score is the sum of size x size position scores along a diagonal. So one query row is multiplied
 * with one style row, at the depth of the channels alone, and both rows then step down together: each such
 * product serves `size` rows of patches while it is still in the cache. */
#include "exact.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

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
  float score;
  gint32 patch;
} Candidate;

typedef struct
{
  const Kernels *kernels;
  const Tensor *query, *style, *factors;
  int size;
  float *query_columns; /* [query height][channels][columns] */
  int columns;          /* the query's width, rounded up to PANEL */
  size_t stride;        /* between the rows of a block of scores: the columns and both borders */
  size_t block_size;    /* a block of scores is [style width][stride] */
} Search;

/* Whatever order they come in, the same candidate wins. */
static inline void
offer (Candidate *best, Candidate candidate)
{
  if (candidate.score > best->score || (candidate.score == best->score && candidate.patch < best->patch))
    *best = candidate;
}

/* The scores of patches one row high: [left edge in the style][query x]. */
static void
score_rows (const Search *search, int query_y, int style_y, float *positions, float *out)
{
  const Tensor *query = search->query, *style = search->style;
  int reach = search->size / 2, width = query->width, channels = query->channels;
  size_t row = inside (query_y, query->height, query->wraps);
  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, style->width, width, channels, 1,
               tensor_at (style, 0, style_y), channels,
               search->query_columns + row * channels * search->columns, search->columns, 0,
               positions + reach, (int) search->stride);
  for (int u = 0; u < style->width; u++)
    for (int i = 1; i <= reach; i++)
      {
        float *scores = positions + u * search->stride + reach;
        scores[-i] = scores[inside (-i, width, query->wraps)];
        scores[width - 1 + i] = scores[inside (width - 1 + i, width, query->wraps)];
      }
  const float *terms[LARGEST_PATCH];
  for (int dx = 0; dx < search->size; dx++)
    terms[dx] = positions + dx * (search->stride + 1);
  search->kernels->sum (terms, search->size, out, (style->width - 2 * reach) * search->stride);
}

/* Scores each query row y against style row y + offset. The scratch holds size + 2 blocks. */
static void
walk_diagonal (const Search *search, int offset, float *scratch, Candidate *best)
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
      search->kernels->sum (terms, size, patches, patches_across * search->stride);

      int first_patch = (y + offset) * style->width + reach;
      for (int left = 0; left < query->width; left += PANEL)
        {
          float scores[PANEL];
          gint32 winners[PANEL];
          search->kernels->column_best (patches + left, search->stride, search->factors->values + first_patch,
                                        patches_across, PANEL, scores, winners);
          for (int i = 0; i < MIN (PANEL, query->width - left); i++)
            if (winners[i] >= 0)
              offer (&best[y * query->width + left + i], (Candidate){ scores[i], first_patch + winners[i] });
        }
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
exact_match (Job *job, const Tensor *query, const Tensor *style, int size, const Tensor *factors)
{
  if (job_stopped (job))
    return NULL;
  int reach = size / 2, positions = tensor_positions (query);
  Search search = { job->kernels, query, style, factors, size, .columns = round_up (query->width, PANEL) };
  search.stride = round_up (query->width + 2 * reach, PANEL);
  search.block_size = style->width * search.stride;
  SCOPED float *query_columns = transposed_rows (job, query, search.columns);
  search.query_columns = query_columns;
  gsize scratch_size = (size + 2) * search.block_size;
  SCOPED float *scratch = job_alloc0 (job, job->threads * scratch_size, sizeof (float));
  SCOPED Candidate *best = job_alloc (job, (gsize) job->threads * positions, sizeof (Candidate));
  Matches *matches = matches_new (job, query);
  if (matches == NULL)
    return NULL;
  for (int i = 0; i < job->threads * positions; i++)
    best[i] = (Candidate){ -INFINITY, reach * style->width + reach };

  PARALLEL_FOR
  for (int offset = reach + 1 - query->height; offset < style->height - reach; offset++)
    {
      gsize thread = omp_get_thread_num ();
      if (!job_cancelled (job))
        walk_diagonal (&search, offset, scratch + thread * scratch_size, best + thread * positions);
    }
  for (int i = 0; i < positions; i++)
    {
      for (int thread = 1; thread < job->threads; thread++)
        offer (&best[i], best[thread * positions + i]);
      matches->patches[i] = best[i].patch;
    }
  return matches;
}
