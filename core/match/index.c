/* The approximate search. Each part of the style has clusters of its own. */
#include <math.h>
#include <string.h>

#include "search.h"
#include "sketch.h"

#define CLUSTERS 128
#define MOST_KEYS 32768
#define CLUSTERING_ROUNDS 3

typedef float Sketch[SKETCH];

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

/* Puts a sketch in the form for comparing, and returns its bias. */
static float
make_key (float *sketch, gboolean by_angle)
{
  float square = 0;
  for (int k = 0; k < SKETCH; k++)
    square += sketch[k] * sketch[k];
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
  for (int i = 0; i < PANEL; i++)
    for (int k = 0; k < SKETCH; k++)
      panel[k][i] = sketches[listed[MIN (i, count - 1)]][k];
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

Index *
index_new (Job *job, const Tensor *style, const Tensor *patch_weights, const Parts *parts, gboolean by_angle)
{
  int part_count = parts != NULL ? parts->count : 1;
  g_autoptr (Index) index = g_malloc0 (sizeof (Index) + part_count * sizeof (Clusters));
  index->by_angle = by_angle;
  SCOPED gint32 *listed = job_alloc (job, MOST_KEYS, sizeof (gint32));
  if (listed == NULL)
    return NULL;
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
  for (int part = 0, first = 0, end = 0; part < part_count; part++, first = end)
    {
      for (int i = 0; i < count; i++)
        if (parts == NULL || parts->labels[listed[i]] == part)
          index->patches[end++] = listed[i];
      index->parts[part] = (Clusters){ .keys = index->keys + first,
                                       .key_bias = index->key_bias + first,
                                       .patches = index->patches + first };
      make_clusters (job, &index->parts[part], sketches, end - first, divide_up (CLUSTERS, part_count),
                     by_angle);
    }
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
  gint32 *asking;         /* the positions to find a match for */
  int count;
  gboolean sparse;
} Lookup;

static float
misfit_of (const Index *index, const float *sketch, const float *key)
{
  Sketch own;
  make_key (memcpy (own, sketch, sizeof own), index->by_angle);
  float square = 0;
  for (int k = 0; k < SKETCH; k++)
    square += (own[k] - key[k]) * (own[k] - key[k]);
  return square / index->variance;
}

static gboolean
look_up (Job *job, gpointer data, int part, Matches *matches, float *misfits)
{
  const Lookup *lookup = data;
  const Clusters *clusters = &lookup->index->parts[MAX (0, part)];
  const gint32 *asking = lookup->asking;
  int starts[CLUSTERS + 1];
  if (clusters->count == 0)
    return FALSE;
  sort_into_clusters (job, clusters, lookup->sketches, lookup->asking, lookup->count, starts);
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
            matches->patches[position] = clusters->patches[key];
            if (misfits != NULL)
              misfits[position] = misfit_of (lookup->index, lookup->sketches[position], clusters->keys[key]);
          }
      }
  for (int i = 0; lookup->sparse && i < lookup->count && !job_stopped (job); i++)
    {
      matches->patches[asking[i] ^ 1] = matches->patches[asking[i]];
      if (misfits != NULL)
        misfits[asking[i] ^ 1] = misfits[asking[i]];
    }
  return TRUE;
}

Matches *
index_match (Job *job, const Search *search, gboolean sparse)
{
  if (job_stopped (job))
    return NULL;
  TIMED ("indexed search", 0);
  const Tensor *query = search->query;
  SCOPED Tensor *sketched = conv_apply (job, search->style.index->sketcher, query, CONV_LINEAR);
  SCOPED gint32 *asking = job_alloc (job, tensor_positions (query), sizeof (gint32));
  if (asking == NULL)
    return NULL;
  Lookup lookup = { search->style.index, (const Sketch *) sketched->values, asking, .sparse = sparse };
  for (int y = 0; y < query->height; y++)
    for (int x = sparse ? 1 - y % 2 : 0; x < query->width; x += sparse ? 2 : 1)
      asking[lookup.count++] = y * query->width + x;
  return search_run (job, search, look_up, &lookup);
}
