/* Matching by colour, with no network. A picture's tone is kept apart from its marks, so that a smooth grey
 * matches hatching of that grey. The searches here need the style's norms, which say what is usable. */
#pragma once

#include "image/pixel.h"
#include "search.h"

#define COARSEST_SWATCHES 4 /* the level at which they are padded for exact_match() */
#define GRAIN_WEIGHT 0.17f

/* The Pixels of a position. */
typedef enum
{
  SWATCH_MARKS, /* the luma of its four quarters, less the tone */
  SWATCH_TONE,  /* luma, two chromas and a constant */
  SWATCH_GRAIN, /* the way that its lines run, as in image/grain.h */
} SwatchPart;

static inline Pixel *
swatch_at (const Tensor *swatches, int x, int y)
{
  return (Pixel *) tensor_at (swatches, x, y);
}

/* Whether the patch is usable, and of the same part as another. */
static inline gboolean
swatch_may_replace (Patches style, int patch, int other)
{
  return (unsigned) patch < (unsigned) tensor_positions (style.norms) && style.norms->values[patch] >= 0
         && (style.parts == NULL || style.parts->labels[patch] == style.parts->labels[other]);
}

/* A map with the positions of one of the network's levels, from 2 up. Its grain is that of the directions,
 * which have any size, or for NULL the picture's own. */
Tensor *swatches_new (Job *job, const Tensor *picture, const Tensor *directions, int level);

/* Covers the coarsest level with large pieces of the style, each of which grows while it fits to within the
 * tolerance. search->earlier offers a start for each, and says which part paints where. What has been used
 * costs more, so that no piece is stamped all over a plain area. */
Matches *swatches_lay_pieces (Job *job, const Search *search, float tolerance);

/* Improves search->earlier by PatchMatch (Barnes et al.): each position tries to continue its neighbours, and
 * tries some other patches if it fits badly. `toll` is the cost, as a squared difference of luma, of
 * continuing no neighbour. The salt picks the patches that are tried. */
Matches *swatches_refine (Job *job, const Search *search, float toll, guint64 salt);

/* As matches_doubled(), but the edges of the pieces wander, or they would be seen to be made of squares. */
Matches *swatches_doubled (Job *job, const Matches *matches, Patches finer);
