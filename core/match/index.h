/* The approximate search for 3 x 3 patches: sketches, and only the nearest cluster of them. */
#pragma once

#include "matches.h"

typedef struct Index Index;

/* `by_angle` compares directions from the mean patch; otherwise distances are compared. */
Index *index_new (Job *job, const Tensor *style, const Tensor *patch_weights, gboolean by_angle);
void index_free (Index *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Index, index_free)

/* A sparse search asks for one colour of a chessboard, on a map of even width. The other, which cohere()
 * mends first, copies its neighbour. */
Matches *index_match (Job *job, const Index *index, const Tensor *query, gboolean sparse);
