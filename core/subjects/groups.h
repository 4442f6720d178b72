/* Two or more groups of styles, each of which is to paint its share of the picture. */
#pragma once

#include "pairing.h"

/* Gives each of the content's parts nearly whole to one group, as far as the shares allow. */
void groups_separate (Pairing *pairing);

/* One channel a group: how much of each cell is its to paint. Left to itself, the search would take whichever
 * fits, and miss the shares. NULL for fewer than two groups. */
Tensor *groups_areas (Job *job, const Pairing *pairing);

/* Lays the zones of a directed pairing over the areas of the unzoned one, which may be NULL. In place. */
void groups_direct (Job *job, const Pairing *pairing, Tensor *areas);
