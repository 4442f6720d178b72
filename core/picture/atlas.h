/* All the styles in one picture, one below the other, so that the search sees a single map. */
#pragma once

#include "source.h"

typedef struct
{
  MotleyPicture *picture;
  MotleyRect visible;
} StyleSource;

typedef struct
{
  double most_area; /* in pixels; larger styles are shrunk to it */
  double shrink;    /* at most 1; applied after that */
} AtlasScale;

/* Whether most_area shrinks any of the styles. */
gboolean atlas_is_reduced (const StyleSource *sources, int count, AtlasScale scale);

/* The sides are multiples of MODEL_CELL. Channel 3 is each pixel's weight: 0 where it must not be used. */
Tensor *atlas_new (Job *job, const StyleSource *sources, int count, AtlasScale scale);

/* The part of the atlas that the styles themselves fill. */
MotleyRect atlas_extent (const StyleSource *sources, int count, AtlasScale scale);

Tensor *atlas_halved (Job *job, const Tensor *atlas);
/* Grown with pixels of weight 0 to a size that atlas_new() could have made. */
Tensor *atlas_padded (Job *job, const Tensor *atlas);

/* One channel: the lowest weight in each cell of side x side pixels. */
Tensor *atlas_cell_weights (Job *job, const Tensor *atlas, int side);
