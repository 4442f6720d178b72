/* The approximate search. Each part of the style has clusters of its own. */
#include <math.h>
#include <string.h>

#include "image/pixel.h"
#include "search.h"
#include "sketch.h"

#define CLUSTERS 128
#define MOST_KEYS 32768
#define CLUSTERING_ROUNDS 3
#define MOST_EVEN_PARTS 8 /* so many divide the clusters evenly; more get them by their size */

typedef float Sketch[SKETCH] __attribute__ ((aligned (16)));

/* The nearest key is the one with the highest dot product plus bias. */
typedef struct
{
  int count; /* none is empty */
  Sketch centres[CLUSTERS];
  float centre_bias[CLUSTERS];
  int starts[CLUSTERS + 1]; /* where each cluster begins in the three lists below */
  Sketch *keys;
  float *key_bias;
  gint32 *patches;
} Clusters;

struct Index
{
  gboolean by_angle;
  Conv *sketcher;
  float variance; /* the mean square of the keys */
  Sketch *keys;   /* these three lists hold those of all the parts */
  float *key_bias;
  gint32 *patches;
  Clusters parts[];
};

static inline float
dot (const float *a, const float *b)
{
  Pixel total = { 0 };
  for (int k = 0; k < SKETCH; k += 4)
    total += *(const Pixel *) (a + k) * *(const Pixel *) (b + k);
  return (total[0] + total[2]) + (total[1] + total[3]);
}

/* Puts a sketch in the form for comparing, and returns its bias. */
static float
make_key (float *sketch, gboolean by_angle)
{
  float square = dot (sketch, sketch);
  if (!by_angle)
    return -square / 2;
  float scale = 1 / sqrtf (square + 1e-12f);
  for (int k = 0; k < SKETCH; k++)
    sketch[k] *= scale;
  return 0;
}

/* The nearest key to each of up to PANEL listed sketches. */
static void
find_nearest (const Kernels *kernels, const Sketch *keys, const float *bias, int key_count,
              const Sketch *sketches, const gint32 *listed, int count, gint32 *found)
{
  _Alignas(BLOCK_ALIGNMENT) float panel[SKETCH][PANEL];
  gint32 best[PANEL];
  for (int i = 0; i < PANEL; i += 4)
    {
      const float *own[4];
      for (int j = 0; j < 4; j++)
        own[j] = sketches[listed[MIN (i + j, count - 1)]];
      for (int k = 0; k < SKETCH; k++)
        for (int j = 0; j < 4; j++)
          panel[k][i + j] = own[j][k];
    }
  kernels->nearest (keys[0], bias, key_count, panel[0], best);
  memcpy (found, best, sizeof (gint32) * MIN (count, PANEL));
}

/* Sorts the listed sketches by their nearest centre. starts[] gets each cluster's place in the list. */
static void
sort_into_clusters (Job *job, const Clusters *clusters, const Sketch *sketches, gint32 *listed, int count,
                    int *starts)
{
  SCOPED gint32 *homes = job_alloc (job, count, sizeof (gint32));
  SCOPED gint32 *sorted = job_alloc (job, count, sizeof (gint32));
  memset (starts, 0, sizeof clusters->starts);
  if (sorted == NULL)
    return;
  PARALLEL_FOR
  for (int piece = 0; piece < count; piece += 8 * PANEL)
    for (int first = piece; first < MIN (piece + 8 * PANEL, count); first += PANEL)
      find_nearest (job->kernels, clusters->centres, clusters->centre_bias, clusters->count, sketches,
                    listed + first, count - first, homes + first);
  for (int i = 0; i < count; i++)
    starts[homes[i]]++;
  for (int cluster = 0; cluster < CLUSTERS; cluster++)
    starts[cluster + 1] += starts[cluster];
  for (int i = count - 1; i >= 0; i--)
    sorted[--starts[homes[i]]] = listed[i];
  memcpy (listed, sorted, sizeof (gint32) * count);
}

/* Moves each centre to the mean of its members, and drops those that have none. */
static void
move_centres (Clusters *clusters, const Sketch *sketches, gboolean by_angle)
{
  int kept = 0;
  for (int cluster = 0; cluster < clusters->count; cluster++)
    {
      int first = clusters->starts[cluster], end = clusters->starts[cluster + 1];
      if (first == end)
        continue;
      float *centre = memset (clusters->centres[kept], 0, sizeof (Sketch)), share = 1.0f / (end - first);
      for (int i = first; i < end; i++)
        for (int k = 0; k < SKETCH; k++)
          centre[k] += sketches[clusters->patches[i]][k] * share;
      clusters->centre_bias[kept] = make_key (centre, by_angle);
      clusters->starts[kept++] = first;
      clusters->starts[kept] = end;
    }
  clusters->count = kept;
}

/* The usable patches, or an even sample of them. Returns their number. */
static int
list_patches (const Tensor *patch_weights, gint32 *patches)
{
  gint64 usable = 0, seen = 0;
  for (int i = 0; i < tensor_positions (patch_weights); i++)
    usable += patch_weights->values[i] > 0;
  int count = 0;
  for (int i = 0; i < tensor_positions (patch_weights); i++)
    if (patch_weights->values[i] > 0 && seen++ * MIN (usable, MOST_KEYS) >= count * usable)
      patches[count++] = i;
  return count;
}

/* Groups the `count` patches that clusters->patches lists, and fills in their keys. */
static void
make_clusters (Job *job, Clusters *clusters, const Sketch *sketches, int count, int most, gboolean by_angle)
{
  clusters->count = MIN (most, count);
  for (int cluster = 0; cluster < clusters->count; cluster++)
    {
      memcpy (clusters->centres[cluster], sketches[clusters->patches[cluster * count / clusters->count]],
              sizeof (Sketch));
      clusters->centre_bias[cluster] = make_key (clusters->centres[cluster], by_angle);
    }
  for (int round = 0; round < CLUSTERING_ROUNDS && count > 0; round++)
    {
      sort_into_clusters (job, clusters, sketches, clusters->patches, count, clusters->starts);
      move_centres (clusters, sketches, by_angle);
    }
  for (int i = 0; i < count; i++)
    clusters->key_bias[i] =
        make_key (memcpy (clusters->keys[i], sketches[clusters->patches[i]], sizeof (Sketch)), by_angle);
}

/* Each on one thread, in a job of its own. */
static void
cluster_small_parts (Job *job, Index *index, const Sketch *sketches, const int *starts, int part_count)
{
  PARALLEL_FOR
  for (int part = 0; part < part_count; part++)
    {
      int size = starts[part + 1] - starts[part];
      Job own = { job->kernels, .threads = 1 };
      make_clusters (&own, &index->parts[part], sketches, size, CLAMP ((int) sqrt (size), 1, CLUSTERS),
                     index->by_angle);
      if (own.error != NULL && !g_atomic_pointer_compare_and_exchange (&job->error, NULL, own.error))
        g_error_free (own.error);
    }
}

Index *
index_new (Job *job, const Tensor *style, const Tensor *patch_weights, const Parts *parts, gboolean by_angle)
{
  int part_count = parts != NULL ? parts->count : 1;
  g_autoptr (Index) index = g_malloc0 (sizeof (Index) + part_count * sizeof (Clusters));
  index->by_angle = by_angle;
  SCOPED gint32 *listed = job_alloc (job, MOST_KEYS, sizeof (gint32));
  if (listed == NULL)
    return NULL;
  TIMED_PASS ("indexing", 2 * tensor_bytes (style));
  int count = list_patches (patch_weights, listed);
  index->sketcher = sketch_fit (job, style, listed, count);
  SCOPED Tensor *sketched = conv_apply (job, index->sketcher, style, CONV_LINEAR);
  index->patches = job_alloc (job, count, sizeof (gint32));
  index->keys = job_alloc (job, count, sizeof (Sketch));
  index->key_bias = job_alloc (job, count, sizeof (float));
  if (job_stopped (job))
    return NULL;

  Sketch *sketches = (Sketch *) sketched->values;
  index->variance = by_angle ? 1 : 1e-12f;
  for (int i = 0; i < count; i++)
    index->variance -= 2 * make_key (sketches[listed[i]], by_angle) / count;
  int starts[MOST_CHANNELS + 2] = { 0 };
  for (int i = 0; i < count; i++)
    starts[part_of (parts, listed[i]) + 2]++;
  for (int part = 0; part < part_count; part++)
    starts[part + 2] += starts[part + 1];
  for (int i = 0; i < count; i++)
    index->patches[starts[part_of (parts, listed[i]) + 1]++] = listed[i];
  for (int part = 0; part < part_count; part++)
    index->parts[part] = (Clusters){ .keys = index->keys + starts[part],
                                     .key_bias = index->key_bias + starts[part],
                                     .patches = index->patches + starts[part] };
  if (part_count > MOST_EVEN_PARTS)
    cluster_small_parts (job, index, sketches, starts, part_count);
  else
    for (int part = 0; part < part_count; part++)
      make_clusters (job, &index->parts[part], sketches, starts[part + 1] - starts[part],
                     divide_up (CLUSTERS, part_count), by_angle);
  return job_stopped (job) ? NULL : g_steal_pointer (&index);
}

void
index_free (Index *index)
{
  block_free (index->sketcher);
  block_free (index->keys);
  block_free (index->key_bias);
  block_free (index->patches);
  g_free (index);
}

typedef struct
{
  const Index *index;
  const Sketch *sketches; /* of the query */
  const Search *search;
  gboolean sparse;
} Lookup;

static float
misfit_of (const Index *index, const float *sketch, const float *key)
{
  float own = dot (sketch, sketch), scale = index->by_angle ? 1 / sqrtf (own + 1e-12f) : 1;
  return (own * scale * scale - 2 * scale * dot (sketch, key) + dot (key, key)) / index->variance;
}

/* Each of the positions takes its nearest patch of one part, unless its match so far has a lower total. With
 * no totals, it is the only part. */
static void
look_in (Job *job, const Lookup *lookup, const Clusters *clusters, gint32 *asking, int count,
         const float *costs, Matches *matches, float *totals)
{
  int starts[CLUSTERS + 1];
  sort_into_clusters (job, clusters, lookup->sketches, asking, count, starts);
  for (int cluster = 0; cluster < clusters->count; cluster++)
    timing_add_flops (2.0 * SKETCH * (starts[cluster + 1] - starts[cluster])
                      * (clusters->count + clusters->starts[cluster + 1] - clusters->starts[cluster]));
  PARALLEL_FOR
  for (int cluster = 0; cluster < clusters->count; cluster++)
    for (int first = starts[cluster]; first < starts[cluster + 1]; first += PANEL)
      {
        int first_key = clusters->starts[cluster], left = starts[cluster + 1] - first;
        gint32 found[PANEL];
        find_nearest (job->kernels, clusters->keys + first_key, clusters->key_bias + first_key,
                      clusters->starts[cluster + 1] - first_key, lookup->sketches, asking + first, left,
                      found);
        for (int i = 0; i < MIN (left, PANEL); i++)
          {
            int position = asking[first + i], key = first_key + found[i];
            if (totals != NULL)
              {
                float total = misfit_of (lookup->index, lookup->sketches[position], clusters->keys[key])
                              + costs[position];
                if (total >= totals[position])
                  continue;
                totals[position] = total;
              }
            matches->patches[position] = clusters->patches[key];
          }
      }
}

/* A position that is asked for, and where its costs are. */
typedef struct
{
  gint32 position;
  float limit; /* the lowest cost that is too much */
  const float *costs;
} Question;

static int
list_questions (const Lookup *lookup, gboolean with_costs, Question *questions)
{
  const Search *search = lookup->search;
  int count = 0;
  for (int y = 0; y < search->query->height; y++)
    for (int x = lookup->sparse ? 1 - y % 2 : 0; x < search->query->width; x += lookup->sparse ? 2 : 1)
      {
        if (search->earlier != NULL && search->shares == NULL && !lookup->sparse
            && matches_near (search->earlier, x, y) >= 0)
          continue;
        const float *costs = with_costs ? search_costs_at (search, x, y) : NULL;
        float lowest = G_MAXFLOAT;
        for (int part = 0; costs != NULL && search->too_costly > 0 && part < search->costs->channels; part++)
          lowest = lookup->index->parts[part].count > 0 && costs[part] < lowest ? costs[part] : lowest;
        questions[count++] = (Question){ y * search->query->width + x, lowest + search->too_costly, costs };
      }
  return count;
}

static gboolean
look_up (Job *job, gpointer data, int only_part, Matches *matches, float *misfits)
{
  const Lookup *lookup = data;
  const Parts *parts = lookup->search->style.parts;
  int positions = matches->width * matches->height, first = MAX (0, only_part),
      end = only_part < 0 && parts != NULL ? parts->count : first + 1;
  SCOPED Question *questions = job_alloc (job, positions, sizeof (Question));
  SCOPED gint32 *asking = job_alloc (job, positions, sizeof (gint32));
  SCOPED float *costs = job_alloc0 (job, positions, sizeof (float[2]));
  if (costs == NULL || (only_part >= 0 && lookup->index->parts[only_part].count == 0))
    return FALSE;
  float *totals = misfits != NULL ? misfits : end - first > 1 ? costs + positions : NULL;
  for (int i = 0; totals != NULL && i < positions; i++)
    totals[i] = INFINITY;
  int count = list_questions (lookup, end - first > 1 && lookup->search->costs != NULL, questions);
  for (int part = first; part < end; part++)
    {
      int asked = 0;
      for (int i = 0; i < count && lookup->index->parts[part].count > 0; i++)
        if (questions[i].costs == NULL || questions[i].costs[part] < questions[i].limit)
          {
            asking[asked++] = questions[i].position;
            costs[questions[i].position] = questions[i].costs != NULL ? questions[i].costs[part] : 0;
          }
      if (asked > 0)
        look_in (job, lookup, &lookup->index->parts[part], asking, asked, costs, matches, totals);
    }
  for (int i = 0; lookup->sparse && i < count && !job_stopped (job); i++)
    {
      matches->patches[questions[i].position ^ 1] = matches->patches[questions[i].position];
      if (misfits != NULL)
        misfits[questions[i].position ^ 1] = misfits[questions[i].position];
    }
  return TRUE;
}

Matches *
index_match (Job *job, const Search *search, gboolean sparse)
{
  if (job_stopped (job))
    return NULL;
  TIMED ("indexed search", 0);
  SCOPED Tensor *sketched = conv_apply (job, search->style.index->sketcher, search->query, CONV_LINEAR);
  if (sketched == NULL)
    return NULL;
  Lookup lookup = { search->style.index, (const Sketch *) sketched->values, search, sparse };
  return search_run (job, search, look_up, &lookup);
}
