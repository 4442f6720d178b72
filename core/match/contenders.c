/* The search among the few patches that SSN lets win. A patch scores its cosine times its reach, which is its
 * length times its factor, so one with a short reach needs a cosine that none has. Each block of the query
 * tries the parts' patches in the order of their reach, until the rest could not beat what it has. */
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "search.h"
#include "shortlist.h"

#define SIDE 4               /* of a block, whose positions fill a PANEL */
#define BATCH 8              /* patches that are tried together */
#define SHORTEST_REACH 0.42f /* of the longest in the part; patches under it are never tried */
#define LUCK 0.7f /* the share by which a score may move, so that a smooth area does not repeat one patch */
#define LUCKS 1024
#define LONGEST_PATCH (LARGEST_PATCH * LARGEST_PATCH * MOST_CHANNELS)
#define LARGEST_BLOCK (SIDE + LARGEST_PATCH - 1)

G_STATIC_ASSERT (PANEL == SIDE * SIDE);

typedef struct
{
  int part_count, length;        /* of a patch, in values */
  int starts[MOST_CHANNELS + 1]; /* where each part begins in the lists below */
  Candidate *reaches;            /* as shares of the longest, falling within each part */
  float *scales;                 /* from a product of bytes to the cosine times the reach */
  guint8 *bytes;                 /* [contender][length] */
  float lucks[LUCKS + PANEL];    /* a block and a patch take any PANEL of them in a row */
} Contenders;

static void
contenders_clear (Contenders *contenders)
{
  block_free (contenders->reaches);
  block_free (contenders->scales);
  block_free (contenders->bytes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Contenders, contenders_clear)

/* Fills in the starts and the reaches. */
static void
list_contenders (Patches style, const Tensor *factors, Contenders *contenders)
{
  float bests[MOST_CHANNELS] = { 0 }, longest = 1e-20f;
  int count = tensor_positions (factors), ends[MOST_CHANNELS] = { 0 };
  const float *norms = style.norms->values;
  for (int i = 0; i < count; i++)
    {
      bests[part_of (style.parts, i)] = MAX (bests[part_of (style.parts, i)], norms[i] * factors->values[i]);
      longest = MAX (longest, norms[i] * factors->values[i]);
    }
  /* The first pass counts them. */
  for (int pass = 0; pass < 2; pass++)
    {
      for (int i = 0; i < count; i++)
        {
          float reach = norms[i] * factors->values[i];
          if (factors->values[i] == 0 || reach < SHORTEST_REACH * bests[part_of (style.parts, i)])
            continue;
          int place = ends[part_of (style.parts, i)]++;
          if (pass == 1)
            contenders->reaches[place] = (Candidate){ reach / longest, i };
        }
      for (int part = 0; pass == 0 && part < contenders->part_count; part++)
        {
          contenders->starts[part + 1] = contenders->starts[part] + ends[part];
          ends[part] = contenders->starts[part];
        }
    }
  for (int part = 0; part < contenders->part_count; part++)
    shortlist_sort (contenders->reaches + contenders->starts[part], ends[part] - contenders->starts[part]);
}

/* `values` is scratch. */
static void
pack_contender (const Kernels *kernels, Patches style, const Contenders *contenders, gsize i, float *values)
{
  int patch = contenders->reaches[i].patch, reach = style.size / 2;
  gsize line = contenders->length / style.size;
  for (int row = 0; row < style.size; row++)
    memcpy (values + row * line, tensor_at (style.features, patch + (row - reach) * style.width - reach, 0),
            sizeof (float) * line);
  kernels->quantise_each (values, 1, contenders->length, 127, contenders->scales + i,
                          contenders->bytes + i * contenders->length);
  contenders->scales[i] *= contenders->reaches[i].score / (style.norms->values[patch] + 1e-20f);
}

/* What one thread knows of its block. */
typedef struct
{
  _Alignas(BLOCK_ALIGNMENT) float values[LARGEST_BLOCK * LARGEST_BLOCK * MOST_CHANNELS];
  guint8 bytes[LARGEST_BLOCK * LARGEST_BLOCK * MOST_CHANNELS];
  gint8 weights[LONGEST_PATCH * PANEL]; /* the positions' patches, for a ByteProduct */
  float penalties[MOST_CHANNELS][PANEL];
  float scales[PANEL];
  gint32 totals[PANEL];
} Block;

static void
pack_block (const Kernels *kernels, const Tensor *query, int size, int left, int top, Block *block)
{
  gsize channels = query->channels;
  int side = SIDE + size - 1;
  for (int i = 0; i < side * side; i++)
    memcpy (block->values + i * channels,
            tensor_near (query, left - size / 2 + i % side, top - size / 2 + i / side),
            sizeof (float) * channels);
  float scale;
  kernels->quantise_each (block->values, 1, side * side * query->channels, MOST_BYTE_PAIR / 2, &scale,
                          block->bytes);
  gint32 sums[LARGEST_BLOCK * LARGEST_BLOCK] = { 0 }, squares[LARGEST_BLOCK * LARGEST_BLOCK] = { 0 };
  for (int i = 0; i < side * side; i++)
    {
      gint32 sum = 0, square = 0;
      for (guint8 *byte = block->bytes + i * channels, *end = byte + channels; byte < end; byte++)
        {
          gint16 value = (gint16) (*byte - 128);
          sum += value;
          square += value * value;
          *byte ^= 128;
        }
      sums[i] = sum;
      squares[i] = square;
    }
  for (int position = 0; position < PANEL; position++)
    {
      gint32 total = 0, square = 0;
      gint8 *out = block->weights + (gsize) 4 * position;
      for (int row = 0, first = position / SIDE * side + position % SIDE; row < size; row++, first += side)
        {
          for (int i = first; i < first + size; i++)
            {
              total += sums[i];
              square += squares[i];
            }
          for (const guint8 *in = block->bytes + first * channels, *end = in + size * channels; in < end;
               in += 4, out += (gsize) 4 * PANEL)
            memcpy (out, in, 4);
        }
      block->totals[position] = total;
      block->scales[position] = 1 / sqrtf (square + 1e-3f);
    }
}

/* The part whose next patch could gain the most at some position, or -1 if none could gain. */
static int
most_promising (const Contenders *contenders, const Block *block, const int *nexts, const float *bests,
                float likely_cosine)
{
  int chosen = -1;
  float most = 0;
  for (int part = 0; part < contenders->part_count; part++)
    {
      if (nexts[part] >= contenders->starts[part + 1])
        continue;
      float bar = G_MAXFLOAT;
#pragma omp simd reduction(min : bar)
      for (int i = 0; i < PANEL; i++)
        bar = MIN (bar, bests[i] + block->penalties[part][i]);
      float gain = likely_cosine * contenders->reaches[nexts[part]].score - bar;
      chosen = gain > most ? part : chosen;
      most = MAX (most, gain);
    }
  return chosen;
}

/* Returns how many patches it tried. */
static int
match_block (const Kernels *kernels, const Search *search, const Contenders *contenders, int left, int top,
             Block *block, Matches *matches)
{
  static const float zeros[PANEL];
  pack_block (kernels, search->query, search->style.size, left, top, block);
  float bests[PANEL], scores[BATCH][PANEL];
  int places[PANEL], winners[PANEL], nexts[MOST_CHANNELS];
  for (int i = 0; i < PANEL; i++)
    {
      int x = MIN (left + i % SIDE, matches->width - 1), y = MIN (top + i / SIDE, matches->height - 1);
      const float *costs = search->costs != NULL ? search_costs_at (search, x, y) : NULL;
      for (int part = 0; part < contenders->part_count; part++)
        block->penalties[part][i] = costs != NULL ? costs[part] / 2 : 0;
      places[i] = x == left + i % SIDE && y == top + i / SIDE ? y * matches->width + x : -1;
      bests[i] = -1e3f; /* below any score, and small enough for the parts to differ beside it */
      winners[i] = 0;
    }
  memcpy (nexts, contenders->starts, sizeof (int) * contenders->part_count);
  int tried = 0;
  ByteProduct product = { .line_count = 1,
                          .length = contenders->length,
                          .step = contenders->length,
                          .columns = PANEL,
                          .weights = block->weights,
                          .totals = block->totals,
                          .scales = block->scales,
                          .biases = zeros,
                          .lowest = -INFINITY };
  for (int part; (part = most_promising (contenders, block, nexts, bests, search->likely_cosine)) >= 0;
       nexts[part] += BATCH)
    {
      int first = nexts[part], count = MIN (BATCH, contenders->starts[part + 1] - first);
      product.lines[0] = contenders->bytes + (gsize) first * contenders->length;
      kernels->byte_product (&product, count, contenders->scales + first, scores[0], PANEL);
      tried += count;
      for (int k = 0; k < count; k++)
        {
          const float *lucks =
              contenders->lucks
              + random_scramble ((guint64) places[0] << 32 | contenders->reaches[first + k].patch) % LUCKS;
#pragma omp simd
          for (int i = 0; i < PANEL; i++)
            {
              float score = scores[k][i] * lucks[i] - block->penalties[part][i];
              int wins = -(score > bests[i]);
              winners[i] = (wins & (first + k)) | (~wins & winners[i]);
              bests[i] = MAX (bests[i], score);
            }
        }
    }
  for (int i = 0; i < PANEL; i++)
    if (places[i] >= 0)
      matches->patches[places[i]] = contenders->reaches[winners[i]].patch;
  return tried;
}

Matches *
contender_match (Job *job, const Search *search, const Tensor *factors)
{
  if (job_stopped (job))
    return NULL;
  Patches style = search->style;
  g_auto (Contenders) contenders = { style.parts != NULL ? style.parts->count : 1,
                                     style.size * style.size * search->query->channels,
                                     .reaches =
                                         job_alloc (job, tensor_positions (factors), sizeof (Candidate)) };
  if (contenders.reaches == NULL)
    return NULL;
  TIMED ("search among contenders in bytes", 0);
  list_contenders (style, factors, &contenders);
  for (int i = 0; i < LUCKS + PANEL; i++)
    contenders.lucks[i] = 1 + LUCK * random_signed (i);
  int count = contenders.starts[contenders.part_count];
  contenders.scales = job_alloc (job, count, sizeof (float));
  contenders.bytes = job_alloc (job, count, contenders.length);
  SCOPED Block *blocks = job_alloc (job, job->threads, sizeof (Block));
  Matches *matches = matches_new (job, search->query);
  if (matches == NULL)
    return NULL;
  PARALLEL_FOR
  for (int first = 0; first < count; first += 8 * BATCH)
    for (int i = first; i < MIN (first + 8 * BATCH, count); i++)
      pack_contender (job->kernels, style, &contenders, i, blocks[omp_get_thread_num ()].values);
  int tried = 0;
  PARALLEL_FOR
  for (int top = 0; top < matches->height; top += SIDE)
    for (int left = 0; left < matches->width && !job_cancelled (job); left += SIDE)
      g_atomic_int_add (&tried, match_block (job->kernels, search, &contenders, left, top,
                                             blocks + omp_get_thread_num (), matches));
  timing_add_flops (2.0 * PANEL * tried * contenders.length);
  return matches;
}
