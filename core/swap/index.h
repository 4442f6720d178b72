/* The approximate search for 3 x 3 patches: sketches, and only the nearest cluster of them. */
#pragma once

#include "matches.h"

typedef struct Index Index;

/* `by_angle` compares directions from the mean patch; otherwise distances are compared. */
Index *index_new (Job *job, const Tensor *style, const Tensor *patch_weights, gboolean by_angle);
void index_free (Index *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Index, index_free)

/* With evenness above 0, which suits only an index by angle, patches that are used more than their weight
 * deserves give way to others. 1 is a good balance. */
Matches *index_match (Job *job, const Index *index, const Tensor *query, float evenness);
