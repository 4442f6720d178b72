#include "feature-cache.h"

#include "image/atlas.h"
#include "image/saliency.h"
#include "match/readout.h"
#include "match/swatches.h"
#include "match/vote.h"

G_STATIC_ASSERT (ATLAS_CELL % MODEL_CELL == 0);

/* A map of averaged patches reads paler than the style's own. */
#define READOUT_CONTRAST 1.14f

typedef enum
{
  FEATURES,
  HALVED_PIXELS,
  CELL_WEIGHTS,
  WHITE,
  STATS,
  NORMS,
  QUANTISED,
  INDEX_BY_ANGLE,
  INDEX_BY_DISTANCE,
  PARTS,
  PART_MOMENTS,
  VOTING_PIXELS,
  SMOOTH_HUES,
  SALIENCY,
  READOUT,
  SWATCHES,
  SWATCH_NORMS,
} Kind;

typedef struct
{
  Kind kind;
  int level, size; /* these and the damping are 0 where they do not apply */
  double damping;
  void *value;
} Entry;

struct FeatureCache
{
  Model *model;
  Tensor *pixels;
  Parts *parts;
  Palette palette;
  FeatureCache *half;
  GArray *entries;
};

static void
clear_entry (gpointer data)
{
  Entry *entry = data;
  if (entry->kind == INDEX_BY_ANGLE || entry->kind == INDEX_BY_DISTANCE)
    g_clear_pointer (&entry->value, index_free);
  else
    block_clear (&entry->value);
}

/* Sets the value of the key, if the cache has it. */
static gboolean
find (const FeatureCache *cache, Entry *key)
{
  for (guint i = 0; i < cache->entries->len; i++)
    {
      const Entry *entry = &g_array_index (cache->entries, Entry, i);
      if (entry->kind == key->kind && entry->level == key->level && entry->size == key->size
          && entry->damping == key->damping)
        key->value = entry->value;
    }
  return key->value != NULL;
}

/* What a stopped job made may be unfinished, so it is not kept. */
static void *
keep (Job *job, FeatureCache *cache, Entry entry, void *value)
{
  entry.value = value;
  if (job_stopped (job))
    clear_entry (&entry);
  else
    g_array_append_val (cache->entries, entry);
  return entry.value;
}

/* The entry whose key is the last arguments. `making` is evaluated only if it is missing. */
#define CACHED(making, ...)                                                                                  \
  ({                                                                                                         \
    Entry key = { __VA_ARGS__, .value = NULL };                                                              \
    job_stopped (job) || find (cache, &key) ? key.value : keep (job, cache, key, making);                    \
  })

FeatureCache *
cache_new (Job *job, Model *model, Tensor *pixels, Parts *parts)
{
  if (job_stopped (job))
    {
      block_free (pixels);
      block_free (parts);
      return NULL;
    }
  FeatureCache *cache = g_new (FeatureCache, 1);
  *cache = (FeatureCache){ model, pixels, parts, palette_measure (pixels),
                           .entries = g_array_new (FALSE, FALSE, sizeof (Entry)) };
  g_array_set_clear_func (cache->entries, clear_entry);
  return cache;
}

void
cache_drop_features (FeatureCache *cache)
{
  for (guint i = cache->entries->len; i > 0; i--)
    if (g_array_index (cache->entries, Entry, i - 1).kind <= WHITE)
      g_array_remove_index (cache->entries, i - 1);
}

void
cache_drop_all (FeatureCache *cache)
{
  g_array_set_size (cache->entries, 0);
}

void
cache_drop_floats (FeatureCache *cache)
{
  block_clear (&cache->pixels);
  cache_drop_features (cache);
}

void
cache_set_parts (FeatureCache *cache, Parts *parts)
{
  block_free (cache->parts);
  cache->parts = parts;
  g_clear_pointer (&cache->half, cache_free);
  for (guint i = cache->entries->len; i > 0; i--)
    {
      Kind kind = g_array_index (cache->entries, Entry, i - 1).kind;
      if (kind == PARTS || kind == PART_MOMENTS || kind == INDEX_BY_ANGLE || kind == INDEX_BY_DISTANCE)
        g_array_remove_index (cache->entries, i - 1);
    }
}

void
cache_free (FeatureCache *cache)
{
  block_free (cache->pixels);
  block_free (cache->parts);
  g_clear_pointer (&cache->half, cache_free);
  g_array_unref (cache->entries);
  g_free (cache);
}

const Tensor *
cache_pixels (const FeatureCache *cache)
{
  return cache->pixels;
}

const Palette *
cache_palette (const FeatureCache *cache)
{
  return &cache->palette;
}

const Tensor *
cache_voting_pixels (Job *job, FeatureCache *cache)
{
  return CACHED (vote_prepare (job, cache->pixels), VOTING_PIXELS);
}

const Tensor *
cache_smooth_hues (Job *job, FeatureCache *cache)
{
  return CACHED (palette_smooth_hues (job, cache->pixels), SMOOTH_HUES);
}

const Tensor *
cache_saliency (Job *job, FeatureCache *cache)
{
  return CACHED (saliency_new (job, cache->pixels), SALIENCY);
}

static const Tensor *
halved_pixels (Job *job, FeatureCache *cache)
{
  return CACHED (atlas_halved (job, cache->pixels), HALVED_PIXELS);
}

const Tensor *
cache_features (Job *job, FeatureCache *cache, int level)
{
  if (job_stopped (job))
    return NULL;
  if (level == 0)
    return cache->pixels;
  if (level == POOLED_LEVEL)
    return CACHED (tensor_pooled (job, cache_features (job, cache, HALVED_LEVEL)), FEATURES, level);
  if (level == HALVED_LEVEL)
    return CACHED (model_encode (job, cache->model, halved_pixels (job, cache), 0, 2), FEATURES, level);
  /* Few methods read level 1, so it is passed over unless it is there. */
  int below = level == 2 && !find (cache, &(Entry){ FEATURES, .level = 1 }) ? 0 : level - 1;
  return CACHED (model_encode (job, cache->model, cache_features (job, cache, below), below, level), FEATURES,
                 level);
}

/* Of a position, in pixels. */
static int
side_of (int level)
{
  return (1 << (level == POOLED_LEVEL ? 4 : level == HALVED_LEVEL ? 3 : level)) / 2;
}

static const Tensor *
cell_weights (Job *job, FeatureCache *cache, int level)
{
  return CACHED (atlas_cell_weights (job, cache->pixels, side_of (level)), CELL_WEIGHTS, level);
}

const Stats *
cache_stats (Job *job, FeatureCache *cache, int level)
{
  return CACHED (stats_new (job, cache_features (job, cache, level), cell_weights (job, cache, level)), STATS,
                 level);
}

const Tensor *
cache_white (Job *job, FeatureCache *cache, int level, double damping)
{
  return CACHED (
      stats_whiten (job, cache_stats (job, cache, level), cache_features (job, cache, level), damping), WHITE,
      level, .damping = damping);
}

/* For use inside CACHED(): makes the patches' weights, and leaves them in `scoped` to be freed. */
static const Tensor *
patch_weights (Job *job, FeatureCache *cache, int level, int size, Tensor **scoped)
{
  return *scoped = patch_weights_new (job, cell_weights (job, cache, level), size);
}

const ByteConv *
cache_readout (Job *job, FeatureCache *cache)
{
  SCOPED Tensor *weights = NULL;
  return CACHED (readout_fit (job, cache_features (job, cache, 2), halved_pixels (job, cache),
                              patch_weights (job, cache, 2, 3, &weights), READOUT_CONTRAST),
                 READOUT);
}

FeatureCache *
cache_half (Job *job, FeatureCache *cache)
{
  if (job_stopped (job))
    return NULL;
  if (cache->half == NULL)
    {
      Tensor *padded = atlas_padded (job, halved_pixels (job, cache));
      Parts *parts =
          padded != NULL ? parts_reduced (job, cache->parts, 2, padded->width, padded->height) : NULL;
      cache->half = cache_new (job, cache->model, padded, parts);
    }
  return cache->half;
}

static Patches
patches_of (Job *job, FeatureCache *cache, const Tensor *features, int level, int size)
{
  if (features == NULL)
    return (Patches){ .size = size };
  Patches patches = { size, features->width, .features = features };
  if (cache->parts != NULL)
    patches.parts = CACHED (
        parts_reduced (job, cache->parts, side_of (level), features->width, features->height), PARTS, level);
  return patches;
}

const PartMoments *
cache_part_moments (Job *job, FeatureCache *cache, int level)
{
  Patches patches = patches_of (job, cache, cache_features (job, cache, level), level, 1);
  return CACHED (part_moments_new (job, patches.features, cell_weights (job, cache, level), patches.parts),
                 PART_MOMENTS, level);
}

Patches
cache_exact_patches (Job *job, FeatureCache *cache, int level, int size, double damping)
{
  SCOPED Tensor *weights = NULL;
  Patches patches = patches_of (job, cache, cache_features (job, cache, level), level, size);
  if (damping != UNWHITENED)
    patches.features = cache_white (job, cache, level, damping);
  patches.norms = CACHED (
      exact_patch_norms (job, patches.features, patch_weights (job, cache, level, size, &weights), size),
      NORMS, level, size, damping);
  return patches;
}

Patches
cache_coherent_patches (Job *job, FeatureCache *cache, int level, int size)
{
  SCOPED Tensor *weights = NULL;
  Patches patches = patches_of (job, cache, cache_features (job, cache, level), level, size);
  patches.quantised = CACHED (quantised_map_new (job, patches.features, cache_stats (job, cache, level),
                                                 patch_weights (job, cache, level, size, &weights)),
                              QUANTISED, level, size);
  return patches;
}

Patches
cache_indexed_patches (Job *job, FeatureCache *cache, int level, gboolean by_angle)
{
  SCOPED Tensor *weights = NULL;
  Patches patches = cache_coherent_patches (job, cache, level, 3);
  patches.index = CACHED (index_new (job, patches.features, patch_weights (job, cache, level, 3, &weights),
                                     patches.parts, by_angle),
                          by_angle ? INDEX_BY_ANGLE : INDEX_BY_DISTANCE, level);
  return patches;
}

static Tensor *
swatch_norms_new (Job *job, FeatureCache *cache, Patches patches, int level, const StyleSubjects *subjects)
{
  SCOPED Tensor *cells = tensor_copy (job, cell_weights (job, cache, level));
  for (int y = 0, side = side_of (level); cells != NULL && y < cells->height; y++)
    for (int x = 0; x < cells->width; x++)
      {
        int label = subjects->labels
                        ->labels[side * y / SUBJECT_CELL * subjects->labels->width + side * x / SUBJECT_CELL];
        *tensor_at (cells, x, y) *= subjects->parts[label].role == ROLE_THING;
      }
  SCOPED Tensor *weights = patch_weights_new (job, cells, patches.size);
  return exact_patch_norms (job, patches.features, weights, patches.size);
}

Patches
cache_swatch_patches (Job *job, FeatureCache *cache, int level, int size, const StyleSubjects *subjects)
{
  const Tensor *swatches = CACHED (swatches_new (job, cache->pixels, NULL, level), SWATCHES, level);
  Patches patches = patches_of (job, cache, swatches, level, size);
  patches.norms = CACHED (swatch_norms_new (job, cache, patches, level, subjects), SWATCH_NORMS, level, size);
  return patches;
}
