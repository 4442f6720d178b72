/* Improves matches locally, so that neighbours continue each other. */
#include <math.h>

#include "search.h"

#define STEPS_A_DEVIATION 12
#define CODE_OF_MEAN 40 /* below the middle, since features have a long upper tail */

struct QuantisedMap
{
  int width, positions, channels;
  float scales[MOST_CHANNELS], offsets[MOST_CHANNELS];
  guint8 *usable; /* [positions], after the codes */
  _Alignas(BLOCK_ALIGNMENT) guint8 codes[];
};

QuantisedMap *
quantised_map_new (Job *job, const Tensor *style, const Stats *stats, const Tensor *patch_weights)
{
  if (job_stopped (job))
    return NULL;
  int channels = style->channels, positions = tensor_positions (style);
  QuantisedMap *map = job_alloc (job, 1, sizeof (QuantisedMap) + (gsize) positions * (channels + 1));
  if (map == NULL)
    return NULL;
  float variance = 1e-6f;
  for (int c = 0; c < channels; c++)
    variance += stats->deviation[c] * stats->deviation[c] / channels;
  *map = (QuantisedMap){ style->width, positions, channels,
                         .usable = map->codes + (gsize) positions * channels };
  for (int c = 0; c < channels; c++)
    {
      map->scales[c] = STEPS_A_DEVIATION / sqrtf (variance);
      map->offsets[c] = CODE_OF_MEAN + 0.5f - stats->mean[c] * map->scales[c];
    }
  PARALLEL_FOR
  for (int y = 0; y < style->height; y++)
    job->kernels->quantise (tensor_at (style, 0, y), style->width, channels, map->scales, map->offsets,
                            MOST_CODE, map->codes + (gsize) y * style->width * channels);
  for (int i = 0; i < positions; i++)
    map->usable[i] = patch_weights->values[i] > 0;
  return map;
}

inline gboolean
quantised_map_can_use (const QuantisedMap *map, int patch)
{
  return (unsigned) patch < (unsigned) map->positions && map->usable[patch];
}

/* [height + 2][width + 2][channels]: the query with a border. */
static guint8 *
encode_query (Job *job, const QuantisedMap *map, const Tensor *query)
{
  gsize channels = query->channels, stride = (query->width + 2) * channels;
  guint8 *codes = job_alloc (job, query->height + 2, stride);
  if (codes == NULL)
    return NULL;
  PARALLEL_FOR
  for (int y = -1; y <= query->height; y++)
    for (int x = -1, run; x <= query->width; x += run)
      {
        run = x == 0 ? query->width : 1;
        job->kernels->quantise (tensor_near (query, x, y), run, channels, map->scales, map->offsets,
                                MOST_CODE, codes + (y + 1) * stride + (x + 1) * channels);
      }
  return codes;
}

typedef struct
{
  const Kernels *kernels;
  const Search *search;
  const QuantisedMap *map;
  const guint8 *query_codes;
  const Matches *matches;
  float factor, toll; /* of one break */
  float variance;     /* of a patch, in the unit of its distances */
} Sweep;

static const int ways[4][2] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };

/* The patch that would continue the match at (x - dx, y - dy), or -1. */
static inline int
continuation (const Sweep *sweep, int x, int y, int dx, int dy)
{
  int patch = matches_near (sweep->matches, x - dx, y - dy);
  return patch < 0 ? -1 : patch + dy * sweep->map->width + dx;
}

static inline int
count_breaks (int patch, const int *continuations)
{
  return (patch != continuations[0]) + (patch != continuations[1]) + (patch != continuations[2])
         + (patch != continuations[3]);
}

static inline float
cost (const Sweep *sweep, const guint8 *query_patch, const float *part_costs, int patch, int breaks)
{
  const QuantisedMap *map = sweep->map;
  gsize channels = map->channels;
  gint32 distance = sweep->kernels->patch_distance (query_patch, (sweep->matches->width + 2) * channels,
                                                    map->codes + (patch - map->width - 1) * channels,
                                                    map->width * channels, 3 * map->channels);
  float total = distance * (1 + sweep->factor * breaks) + sweep->toll * breaks;
  return part_costs == NULL ? total
                            : total + sweep->variance * part_costs[sweep->search->style.parts->labels[patch]];
}

static inline int
best_patch (const Sweep *sweep, int x, int y)
{
  const QuantisedMap *map = sweep->map;
  int width = sweep->matches->width, candidates[4];
  const gint32 *at = sweep->matches->patches + (gsize) y * width + x;
  int own = *at, best = own;
  gboolean is_inside = x > 0 && y > 0 && x < width - 1 && y < sweep->matches->height - 1;
  for (int i = 0; i < 4; i++)
    candidates[i] = is_inside ? at[-ways[i][1] * width - ways[i][0]] + ways[i][1] * map->width + ways[i][0]
                              : continuation (sweep, x, y, ways[i][0], ways[i][1]);
  int breaks = count_breaks (own, candidates);
  if (breaks == 0)
    return own;

  const guint8 *query_patch = sweep->query_codes + ((gsize) y * (width + 2) + x) * map->channels;
  const float *part_costs = sweep->search->costs != NULL ? search_costs_at (sweep->search, x, y) : NULL;
  float lowest = cost (sweep, query_patch, part_costs, own, breaks);
  for (int i = 0; i < 4; i++)
    {
      int patch = candidates[i];
      gboolean skip = patch == own || !quantised_map_can_use (map, patch);
      for (int j = 0; j < i; j++)
        skip |= candidates[j] == patch;
      if (skip)
        continue;
      float its_cost = cost (sweep, query_patch, part_costs, patch, count_breaks (patch, candidates));
      best = its_cost < lowest ? patch : best;
      lowest = MIN (lowest, its_cost);
    }
  return best;
}

/* Every other position, from `first` on. */
static void
sweep_row (const Sweep *sweep, Matches *matches, int first, int y)
{
  const QuantisedMap *map = sweep->map;
  /* The style is read at random, so what the rows below will want is fetched meanwhile. */
  const gint32 *below =
      sweep->search->earlier->patches + (gsize) MIN (y + 2, matches->height - 1) * matches->width;
  for (int x = first; x < matches->width; x += 2)
    {
      for (int dy = -1; dy <= 1; dy++)
        __builtin_prefetch (map->codes + (gssize) (below[x] + dy * map->width) * map->channels, 0, 2);
      matches->patches[y * matches->width + x] = best_patch (sweep, x, y);
    }
}

Matches *
cohere (Job *job, const Search *search, Coherence coherence)
{
  if (job_stopped (job))
    return NULL;
  TIMED_PASS ("coherence", tensor_bytes (search->query) * 1.75);
  const QuantisedMap *map = search->style.quantised;
  SCOPED guint8 *query_codes = encode_query (job, map, search->query);
  Matches *matches = matches_copy (job, search->earlier);
  if (matches == NULL)
    return NULL;
  Sweep sweep = {
    job->kernels,
    search,
    map,
    query_codes,
    matches,
    .factor = coherence.factor / 4,
    .toll = coherence.toll / 4 * 9 * map->channels * STEPS_A_DEVIATION * STEPS_A_DEVIATION,
    .variance = 9 * map->channels * STEPS_A_DEVIATION * STEPS_A_DEVIATION,
  };
  /* Like a chessboard's squares, each colour looks only at the other, so the order does not matter. */
  for (int colour = 0; colour < 2 * coherence.sweeps; colour++)
    {
      PARALLEL_FOR
      for (int top = 0; top < matches->height; top += 8)
        for (int y = top; y < MIN (top + 8, matches->height); y++)
          sweep_row (&sweep, matches, (y + colour) % 2, y);
    }
  return matches;
}
