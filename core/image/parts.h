/* A picture or a map divided into parts. */
#pragma once

#include "base/tensor.h"

/* One block. */
typedef struct
{
  int width, height;
  Wraps wraps;
  int count;       /* at most MOST_CHANNELS */
  guint8 labels[]; /* [height][width]: from 0 to count - 1 */
} Parts;

/* All of it is part 0. */
Parts *parts_new (Job *job, int width, int height, Wraps wraps, int count);
Parts *parts_copy (Job *job, const Parts *parts); /* NULL for NULL */

/* One label for each cell of factor x factor, in a map that may reach past the edges. NULL for NULL. */
Parts *parts_reduced (Job *job, const Parts *parts, int factor, int width, int height);

/* One channel a part: how much of each position lies in it, with soft borders. It covers a rectangle, which
 * may reach past the edges, of the parts stretched to width x height. NULL for NULL. */
Tensor *parts_soften (Job *job, const Parts *parts, MotleyRect rect, double width, double height);

#define PARTS_LEAVING_COST 4

/* The same as costs for a search (see match/search.h), which keep each position to the part that lies there.
 * They fall off softly, so that a border can move to where the patches fit. */
Tensor *parts_costs (Job *job, const Parts *parts, MotleyRect rect, double width, double height);

/* With no parts, all is part 0. */
static inline int
part_of (const Parts *parts, int position)
{
  return parts != NULL ? parts->labels[position] : 0;
}
