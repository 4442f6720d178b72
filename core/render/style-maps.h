/* Maps over the styles, which show what the search works with. */
#pragma once

#include "painting.h"

/* Where the activations are strongest, and so where SSN changes most, as in Fig. 1 of "DivSwapper": the
 * styles in grey, under the length of their level-4 features. Blue is the weakest, then green, yellow and
 * red. */
Tensor *heat_map_new (Job *job, FeatureCache *style, const AtlasPlan *plan);

/* One channel, over one of the painting's style pictures: 0 where nothing was taken, towards 1 where much
 * was. */
Tensor *usage_new (Job *job, const Painting *painting, int style);

/* See motley_pair_pairing(). What is held in other styles is left out. */
GPtrArray *pairing_map_new (Job *job, const Painting *painting, const GPtrArray *things);
