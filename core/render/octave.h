/* An octave doubles a painting's size, and fills in the new detail with the style's own pixels.
 *
 * The painting is matched against the style at half size. The same places of the style at full size then
 * vote. The two look alike as they are, so no statistics are needed, and every tile stands alone. */
#pragma once

#include "methods/feature-cache.h"
#include "style-set.h"

/* Pixels of the small painting that a doubled pixel can depend on, each way. */
#define OCTAVE_REACH 24

typedef struct Octave Octave;

/* The octaves that a pair keeps. Making one costs as much as a dozen tiles. */
typedef struct
{
  Model *model; /* it must outlive them */
  GPtrArray *kept;
} Octaves;

/* A reference to the octave for these styles. Others may be dropped to make room for it. */
Octave *octaves_get (Job *job, Octaves *octaves, const StyleLayout *layout);
/* Drops all but those for an array of StyleLayout, which may be NULL. */
void octaves_keep_only (Octaves *octaves, const GArray *layouts);
void octave_unref (Octave *octave);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Octave, octave_unref)

/* Earlier matches for a rectangle of the octave's search, which has so many positions across and down. A
 * style that has grown with the picture holds the painting's own strokes in more detail, and those are kept.
 * The painting's matches are of level 2 of the working atlas. NULL if that is NULL. */
Matches *octave_carry_matches (Job *job, const Octave *octave, const AtlasPlan *working,
                               const Matches *matches, MotleyRect rect, double across, double down);

/* The search's query is the painting's pixels, with sides in multiples of 8, and any earlier matches are of
 * level 2. The octave fills in the style. The caller gives the result its low frequencies back. */
Tensor *octave_double (Job *job, const Octave *octave, Search search);
