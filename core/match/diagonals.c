/* A patch score is the sum of size x size position scores along a diagonal. So one query row is multiplied
 * with one style row, at the depth of the channels alone, and both rows then step down together: each such
 * product serves `size` rows of patches while it is still in the cache. */
#include "diagonals.h"

#include <math.h>
#include <string.h>

#define BAND 32 /* style positions */

/* The query and the style in bytes, laid out to multiply a row of one with a row of the other. */
typedef struct
{
  int channels, columns;
  guint8 *style;
  gint8 *query; /* each row as a ByteProduct's weights */
  gint32 *query_totals;
  float *style_scales, *query_scales, *zeros;
} ByteRows;

static void
pack_query_row (const Kernels *kernels, const ByteRows *rows, const Tensor *query, int y)
{
  int channels = rows->channels;
  for (int x = 0; x < query->width; x++)
    {
      gsize column = (gsize) y * rows->columns + x;
      guint8 bytes[MOST_CHANNELS];
      kernels->quantise_each (tensor_at (query, x, y), 1, channels, MOST_BYTE_PAIR / 2,
                              &rows->query_scales[column], bytes);
      gint32 total = 0;
      for (int c = 0; c < channels; c++)
        {
          total += bytes[c] - 128;
          bytes[c] ^= 128;
        }
      rows->query_totals[column] = total;
      gint8 *packed = rows->query + (column - x % PANEL) * channels + (gsize) (x % PANEL) * 4;
      for (gsize c = 0; c < (gsize) channels; c += 4)
        memcpy (packed + c * PANEL, bytes + c, 4);
    }
}

static void
byte_rows_free (ByteRows *rows)
{
  block_free (rows->style);
  block_free (rows->query);
  block_free (rows->query_totals);
  block_free (rows->style_scales);
  block_free (rows->query_scales);
  block_free (rows->zeros);
  g_free (rows);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ByteRows, byte_rows_free)

static ByteRows *
byte_rows_new (Job *job, const Tensor *query, const Tensor *style)
{
  g_autoptr (ByteRows) rows = g_new0 (ByteRows, 1);
  rows->channels = query->channels;
  rows->columns = round_up (query->width, PANEL);
  gsize all_columns = (gsize) rows->columns * query->height;
  rows->style = job_alloc (job, tensor_positions (style), rows->channels);
  rows->style_scales = job_alloc (job, tensor_positions (style), sizeof (float));
  rows->query = job_alloc0 (job, all_columns, rows->channels);
  rows->query_totals = job_alloc0 (job, all_columns, sizeof (gint32));
  rows->query_scales = job_alloc0 (job, all_columns, sizeof (float));
  rows->zeros = job_alloc0 (job, rows->columns, sizeof (float));
  if (rows->zeros == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = 0; y < MAX (query->height, style->height); y++)
    {
      gsize first = (gsize) y * style->width;
      if (y < style->height)
        job->kernels->quantise_each (tensor_at (style, 0, y), style->width, rows->channels, 127,
                                     rows->style_scales + first, rows->style + first * rows->channels);
      if (y < query->height)
        pack_query_row (job->kernels, rows, query, y);
    }
  return g_steal_pointer (&rows);
}

/* out[i][x] is the dot product of style position first + i and query position (x, query_y). */
static void
byte_rows_multiply (const Kernels *kernels, const ByteRows *rows, int query_y, int first, int count,
                    float *out, size_t stride)
{
  gsize column = (gsize) query_y * rows->columns;
  ByteProduct product = {
    .lines = { rows->style + (gsize) first * rows->channels },
    .line_count = 1,
    .length = rows->channels,
    .step = rows->channels,
    .columns = rows->columns,
    .weights = rows->query + column * rows->channels,
    .totals = rows->query_totals + column,
    .scales = rows->query_scales + column,
    .biases = rows->zeros,
    .lowest = -INFINITY,
  };
  kernels->byte_product (&product, count, rows->style_scales + first, out, stride);
}

typedef struct
{
  const Kernels *kernels;
  const Tensor *query, *style;
  int size;
  int top, bottom; /* the style rows that patches are centred on */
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
      byte_rows_multiply (walk->kernels, walk->bytes,
                          inside (query_y, query->height, query->wraps & WRAPS_DOWN),
                          style_y * style->width + first, count, fresh, stride);
      for (int i = 1; i <= reach; i++)
        for (int side = 0; side < 2; side++)
          {
            int to = side == 0 ? -i : query->width - 1 + i,
                from = inside (to, query->width, query->wraps & WRAPS_ACROSS);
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
  int first = MAX (0, walk->top - offset), end = MIN (query->height, walk->bottom - offset);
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
diagonals_walk (Job *job, const Tensor *query, const Tensor *style, int size, int top, int bottom,
                RowScoresFunc take, gpointer data)
{
  if (job_stopped (job))
    return;
  TIMED ("exact search in bytes",
         2.0 * tensor_positions (query) * style->width * (bottom - top) * query->channels);
  int reach = size / 2;
  gsize stride = round_up (query->width + 2 * reach, PANEL), block_size = (style->width + 1) * stride,
        scratch_size = (size + 2) * block_size;
  g_autoptr (ByteRows) bytes = byte_rows_new (job, query, style);
  SCOPED float *scratch = job_alloc0 (job, job->threads * scratch_size, sizeof (float));
  SCOPED GMutex *row_locks = job_alloc (job, query->height, sizeof (GMutex));
  if (bytes == NULL || row_locks == NULL)
    return;
  for (int y = 0; y < query->height; y++)
    g_mutex_init (&row_locks[y]);
  Walk walk = { job->kernels,
                query,
                style,
                size,
                MAX (top, reach),
                MIN (bottom, style->height - reach),
                bytes,
                stride,
                block_size,
                row_locks,
                take,
                data };
  PARALLEL_FOR
  for (int offset = walk.top + 1 - query->height; offset < walk.bottom; offset++)
    if (!job_cancelled (job))
      walk_diagonal (&walk, offset, scratch + omp_get_thread_num () * scratch_size);
  for (int y = 0; y < query->height; y++)
    g_mutex_clear (&row_locks[y]);
}
