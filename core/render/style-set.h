/* The styles of a pair, in groups that each take one of the style-weights. */
#pragma once

#include "image/atlas.h"

typedef struct
{
  GArray *sources;     /* of StyleSource; it holds their pictures */
  GArray *group_sizes; /* of guint */
} Pool;

Pool pool_new (void);
void pool_clear (Pool *pool);
void pool_add_group (Pool *pool, MotleyPicture *const *pictures, guint count);

/* Weighs the styles, and measures those that are not measured yet. The weights may be NULL. */
void pool_prepare (Job *job, Pool *pool, const char *style_weights);
