/* A picture, and all that has been worked out from it. Each thing is made when first asked for, and kept. */
#pragma once

#include "image/palette.h"
#include "match/part-moments.h"
#include "match/search.h"
#include "network/model.h"
#include "subjects/subjects.h"

typedef struct FeatureCache FeatureCache;

/* Cheap stand-ins for levels 3 and 4, on their grids, which are asked for like the network's own: level 2 of
 * the picture at half its size, and the 2 x 2 maxima of that. */
#define HALVED_LEVEL (TOP_LEVEL + 1)
#define POOLED_LEVEL (TOP_LEVEL + 2)

/* Takes the picture, whose channel 3 weighs its pixels, and its parts, which may be NULL. The model must
 * outlive the cache. */
FeatureCache *cache_new (Job *job, Model *model, Tensor *pixels, Parts *parts);
/* Takes other parts, and drops all that went by the old ones. */
void cache_set_parts (FeatureCache *cache, Parts *parts);
void cache_free (FeatureCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FeatureCache, cache_free)

/* The cache keeps ownership of all these, and none of them changes until the parts do. */
const Tensor *cache_pixels (const FeatureCache *cache);
const Palette *cache_palette (const FeatureCache *cache);
const Tensor *cache_voting_pixels (Job *job, FeatureCache *cache);
const Tensor *cache_smooth_hues (Job *job, FeatureCache *cache);
const Tensor *cache_saliency (Job *job, FeatureCache *cache);
const Tensor *cache_features (Job *job, FeatureCache *cache, int level);
const Stats *cache_stats (Job *job, FeatureCache *cache, int level);
const PartMoments *cache_part_moments (Job *job, FeatureCache *cache, int level); /* if it has parts */
const Tensor *cache_white (Job *job, FeatureCache *cache, int level, double damping);
const ByteConv *cache_readout (Job *job, FeatureCache *cache); /* from level 2 to the picture at half size */
FeatureCache *cache_half (Job *job, FeatureCache *cache);      /* at half the size, and padded */

/* For exact_match(), whitened with that damping. */
#define UNWHITENED 0
Patches cache_exact_patches (Job *job, FeatureCache *cache, int level, int size, double damping);
/* For cohere(), and to paste. */
Patches cache_coherent_patches (Job *job, FeatureCache *cache, int level, int size);
/* The same of size 3, and for index_match() too. */
Patches cache_indexed_patches (Job *job, FeatureCache *cache, int level, gboolean by_angle);

/* For exact_match() at level 4, and for match/swatches.h. The subjects are the picture's own. Their faces and
 * signatures are left out. */
Patches cache_swatch_patches (Job *job, FeatureCache *cache, int level, int size,
                              const StyleSubjects *subjects);

/* Frees the features, which are most of the memory. Patches that were got before still serve cohere() and
 * index_match(). */
void cache_drop_features (FeatureCache *cache);
/* The same for all that it has worked out. */
void cache_drop_all (FeatureCache *cache);
/* Frees the picture too. Nothing may be asked for after this. */
void cache_drop_floats (FeatureCache *cache);
