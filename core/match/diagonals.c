/* A patch score is the sum of size x size position scores along a diagonal. So one query row is multiplied
 * with one style row, at the depth of the channels alone, and both rows then step down together: each such
 * product serves `size` rows of patches while it is still in the cache. */
#include "diagonals.h"

#include <string.h>

#include "byte-rows.h"

#define BAND 32 /* style positions */

typedef struct
{
  const Kernels *kernels;
  const Tensor *query, *style;
  int size;
  const ByteRows *bytes;
  size_t stride;     /* between the rows of a block of scores: the columns and both borders */
  size_t block_size; /* a block of scores is [style width + 1][stride] */
  GMutex *row_locks;
  RowScoresFunc take;
  gpointer data;
} Walk;

/* The scores of patches one row high: [left edge in the style][query x]. */
static void
score_rows (const Walk *walk, int query_y, int style_y, float *positions, float *out)
{
  const Tensor *query = walk->query, *style = walk->style;
  int reach = walk->size / 2;
  size_t stride = walk->stride;
  const float *terms[LARGEST_PATCH];
  for (int dx = 0; dx < walk->size; dx++)
    terms[dx] = positions + PANEL - reach + dx * (stride + 1);
  /* A band of the style's row at a time, so that its scores are added up while in the first cache. The
   * last few of one band begin the next. */
  for (int first = 0, held = 0; first < style->width; first += BAND)
    {
      int count = MIN (BAND, style->width - first), done = held + count - 2 * reach;
      float *fresh = positions + held * stride + PANEL;
      byte_rows_multiply (walk->kernels, walk->bytes, inside (query_y, query->height, query->wraps),
                          style_y * style->width + first, count, fresh, stride);
      for (int i = 1; i <= reach; i++)
        for (int side = 0; side < 2; side++)
          {
            int to = side == 0 ? -i : query->width - 1 + i, from = inside (to, query->width, query->wraps);
            for (float *scores = fresh; scores < fresh + count * stride; scores += stride)
              scores[to] = scores[from];
          }
      walk->kernels->sum (terms, walk->size, out + (first - held) * stride, done * stride);
      held = 2 * reach;
      memmove (positions + PANEL - reach, positions + PANEL - reach + done * stride,
               sizeof (float) * held * stride);
    }
}

/* Scores each query row y against style row y + offset. The scratch holds size + 2 blocks. */
static void
walk_diagonal (const Walk *walk, int offset, float *scratch)
{
  const Tensor *query = walk->query, *style = walk->style;
  int size = walk->size, reach = size / 2, patches_across = style->width - 2 * reach;
  int first = MAX (0, reach - offset), end = MIN (query->height, style->height - reach - offset);
  float *positions = scratch, *ring = scratch + 2 * walk->block_size;
  for (int row = first - reach; row < end + reach; row++)
    {
      score_rows (walk, row, row + offset, positions, ring + (row + reach) % size * walk->block_size);
      int y = row - reach;
      if (y < first)
        continue;
      const float *terms[LARGEST_PATCH];
      for (int dy = 0; dy < size; dy++)
        terms[dy] = ring + (y + dy) % size * walk->block_size;

      g_mutex_lock (&walk->row_locks[y]);
      walk->take (
          &(RowScores){ terms, size, walk->stride, y, (y + offset) * style->width + reach, patches_across },
          walk->data);
      g_mutex_unlock (&walk->row_locks[y]);
    }
}

void
diagonals_walk (Job *job, const Tensor *query, const Tensor *style, int size, RowScoresFunc take,
                gpointer data)
{
  if (job_stopped (job))
    return;
  PROFILED ("exact search in bytes",
            2.0 * tensor_positions (query) * tensor_positions (style) * query->channels);
  int reach = size / 2;
  gsize stride = round_up (query->width + 2 * reach, PANEL), block_size = (style->width + 1) * stride,
        scratch_size = (size + 2) * block_size;
  g_autoptr (ByteRows) bytes = byte_rows_new (job, query, style);
  SCOPED float *scratch = job_alloc0 (job, job->threads * scratch_size, sizeof (float));
  SCOPED GMutex *row_locks = job_alloc (job, query->height, sizeof (GMutex));
  if (row_locks == NULL)
    return;
  for (int y = 0; y < query->height; y++)
    g_mutex_init (&row_locks[y]);
  Walk walk = { job->kernels, query, style, size, bytes, stride, block_size, row_locks, take, data };
  PARALLEL_FOR
  for (int offset = reach + 1 - query->height; offset < style->height - reach; offset++)
    if (!job_cancelled (job))
      walk_diagonal (&walk, offset, scratch + omp_get_thread_num () * scratch_size);
  for (int y = 0; y < query->height; y++)
    g_mutex_clear (&row_locks[y]);
}
