/* Doubles a painting's size, and fills in the new detail with the style's own pixels.
 *
 * The painting is matched against the style at half size. The same places of the style at full size then
 * vote. The two look alike as they are, so no statistics are needed, and every tile stands alone. */
#pragma once

#include "methods/feature-cache.h"

/* Pixels of the small painting that a doubled pixel can depend on, each way. */
#define OCTAVE_REACH 24

typedef struct Octave Octave;

/* Takes the atlas (see picture/atlas.h). The model must outlive the octave, which is a GRcBox. */
Octave *octave_new (Job *job, Model *model, Tensor *atlas);
void octave_unref (Octave *octave);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Octave, octave_unref)

/* The painting's sides are multiples of 8. The caller gives the result its low frequencies back. */
Tensor *octave_double (Job *job, Octave *octave, const Tensor *painting);
