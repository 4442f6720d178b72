/* All the styles in one picture, one below the other, so that the search sees a single map. */
#pragma once

#include "parts.h"
#include "read.h"

/* The sides of an atlas, and of each style's place in it, are multiples of this. */
#define ATLAS_CELL 16

typedef struct
{
  MotleyPicture *picture;
  MotleyRect visible;
  double weight; /* its share of the whole, whatever its size; 0 leaves it out */
  int part;
} AtlasStyle;

typedef struct
{
  AtlasStyle styles[MOTLEY_MOST_STYLES]; /* at least one has weight */
  int style_count;
  gboolean turned;                  /* each also appears mirrored, and turned on its side both ways */
  gboolean keeps_horizons;          /* see border.h */
  double most_area;                 /* of one style, in pixels; larger ones are shrunk to it */
  double shrink;                    /* at most 1; applied after that */
  int part_count;                   /* 0 if the search may take from the styles as it likes ... */
  float shares[MOTLEY_MOST_STYLES]; /* ... and else how much of the picture each part is to paint */
} AtlasPlan;

/* Where one copy of a style lies in the atlas. Bit 0 of a turn mirrors left and right, and bit 1 exchanges
 * the axes. */
typedef struct
{
  int style, turn;
  MotleyRect rect;
} AtlasPlace;

/* From the top down. */
GArray *atlas_places (const AtlasPlan *plan);
/* The one of those that a row of the atlas belongs to. */
const AtlasPlace *atlas_place_at (const GArray *places, int y);
/* The point of the style's picture that a point in the place shows, as shares of its width and height. */
void atlas_trace (const AtlasPlace *place, const AtlasStyle *style, int x, int y, double shares[2]);

/* How many pictures the atlas holds. */
int atlas_copy_count (const AtlasPlan *plan);
/* Whether two plans of the same styles give each of them the same part and size. */
gboolean atlas_same_sizes (const AtlasPlan *a, const AtlasPlan *b);
/* The whole atlas; or unless `padded`, the part of it that the styles themselves fill. */
MotleyRect atlas_extent (const AtlasPlan *plan, gboolean padded);

/* Channel 3 is each pixel's weight, at most 1. It is 0 where the
 * pixel must not be used: transparent and excluded parts, frames, and the gaps between styles. */
Tensor *atlas_new (Job *job, const AtlasPlan *plan);

/* Fails if each of the styles is all one colour. */
void atlas_refuse_blank (Job *job, const AtlasPlan *plan, const Tensor *atlas);
/* The part that each pixel belongs to. NULL if the plan has none. */
Parts *atlas_parts (Job *job, const AtlasPlan *plan);
/* Labels of one plan's atlas, on cells of any size, for another plan of the same styles, on cells of `cell`
 * pixels. Only those of the unturned copies are read. */
Parts *atlas_carry_parts (Job *job, const AtlasPlan *from, const Parts *parts, const AtlasPlan *to, int cell);

Tensor *atlas_halved (Job *job, const Tensor *atlas);
/* Grown with pixels of weight 0 to a size that atlas_new() could have made. */
Tensor *atlas_padded (Job *job, const Tensor *atlas);

/* One channel: the lowest weight in each cell of side x side pixels. */
Tensor *atlas_cell_weights (Job *job, const Tensor *atlas, int side);
