#include "index.h"

#include <math.h>
#include <string.h>

#include "sketch.h"

#define CLUSTERS 128
#define MOST_KEYS 32768
#define CLUSTERING_ROUNDS 3

typedef float Sketch[SKETCH];

/* The nearest key is the one with the highest dot product plus bias. */
struct Index
{
  gboolean by_angle;
  Conv *sketcher;
  int cluster_count; /* none is empty */
  Sketch centres[CLUSTERS];
  float centre_bias[CLUSTERS];
  int starts[CLUSTERS + 1]; /* where each cluster begins in the three lists below */
  Sketch *keys;
  float *key_bias;
  gint32 *patches;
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
sort_into_clusters (Job *job, const Index *index, const Sketch *sketches, gint32 *listed, int count,
                    int *starts)
{
  SCOPED gint32 *homes = job_alloc (job, count, sizeof (gint32));
  SCOPED gint32 *sorted = job_alloc (job, count, sizeof (gint32));
  memset (starts, 0, sizeof index->starts);
  if (sorted == NULL)
    return;
  PARALLEL_FOR
  for (int piece = 0; piece < count; piece += 8 * PANEL)
    for (int first = piece; first < MIN (piece + 8 * PANEL, count); first += PANEL)
      find_nearest (job->kernels, index->centres, index->centre_bias, index->cluster_count, sketches,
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
move_centres (Index *index, const Sketch *sketches)
{
  int kept = 0;
  for (int cluster = 0; cluster < index->cluster_count; cluster++)
    {
      int first = index->starts[cluster], end = index->starts[cluster + 1];
      if (first == end)
        continue;
      float *centre = memset (index->centres[kept], 0, sizeof (Sketch)), share = 1.0f / (end - first);
      for (int i = first; i < end; i++)
        for (int k = 0; k < SKETCH; k++)
          centre[k] += sketches[index->patches[i]][k] * share;
      index->centre_bias[kept] = make_key (centre, index->by_angle);
      index->starts[kept++] = first;
      index->starts[kept] = end;
    }
  index->cluster_count = kept;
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

Index *
index_new (Job *job, const Tensor *style, const Tensor *patch_weights, gboolean by_angle)
{
  g_autoptr (Index) index = g_new0 (Index, 1);
  index->by_angle = by_angle;
  index->patches = job_alloc (job, MOST_KEYS, sizeof (gint32));
  if (index->patches == NULL)
    return NULL;
  int count = list_patches (patch_weights, index->patches);
  index->sketcher = sketch_fit (job, style, index->patches, count);
  SCOPED Tensor *sketched = conv_apply (job, index->sketcher, style, CONV_LINEAR);
  index->keys = job_alloc (job, count, sizeof (Sketch));
  index->key_bias = job_alloc (job, count, sizeof (float));
  if (job_stopped (job))
    return NULL;

  Sketch *sketches = (Sketch *) sketched->values;
  for (int i = 0; i < count; i++)
    make_key (sketches[index->patches[i]], by_angle);
  index->cluster_count = MIN (CLUSTERS, count);
  for (int cluster = 0; cluster < index->cluster_count; cluster++)
    {
      memcpy (index->centres[cluster], sketches[index->patches[cluster * count / index->cluster_count]],
              sizeof (Sketch));
      index->centre_bias[cluster] = make_key (index->centres[cluster], by_angle);
    }
  for (int round = 0; round < CLUSTERING_ROUNDS; round++)
    {
      sort_into_clusters (job, index, sketches, index->patches, count, index->starts);
      move_centres (index, sketches);
    }
  for (int i = 0; i < count; i++)
    index->key_bias[i] =
        make_key (memcpy (index->keys[i], sketches[index->patches[i]], sizeof (Sketch)), by_angle);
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

Matches *
index_match (Job *job, const Index *index, const Tensor *query, gboolean sparse)
{
  if (job_stopped (job))
    return NULL;
  PROFILED ("indexed search", 0);
  int count = tensor_positions (query), starts[CLUSTERS + 1];
  SCOPED Tensor *sketched = conv_apply (job, index->sketcher, query, CONV_LINEAR);
  SCOPED gint32 *asking = job_alloc (job, count, sizeof (gint32));
  Matches *matches = matches_new (job, query);
  if (matches == NULL)
    return NULL;
  const Sketch *sketches = (const Sketch *) sketched->values;
  count = 0;
  for (int y = 0; y < query->height; y++)
    for (int x = sparse ? 1 - y % 2 : 0; x < query->width; x += sparse ? 2 : 1)
      asking[count++] = y * query->width + x;
  sort_into_clusters (job, index, sketches, asking, count, starts);

  PARALLEL_FOR
  for (int cluster = 0; cluster < index->cluster_count; cluster++)
    for (int first = starts[cluster]; first < starts[cluster + 1]; first += PANEL)
      {
        int first_key = index->starts[cluster], left = starts[cluster + 1] - first;
        gint32 found[PANEL];
        find_nearest (job->kernels, index->keys + first_key, index->key_bias + first_key,
                      index->starts[cluster + 1] - first_key, sketches, asking + first, left, found);
        for (int i = 0; i < MIN (left, PANEL); i++)
          matches->patches[asking[first + i]] = index->patches[first_key + found[i]];
      }
  for (int i = 0; sparse && i < count && !job_stopped (job); i++)
    matches->patches[asking[i] ^ 1] = matches->patches[asking[i]];
  return matches;
}
