/* What the content gets back after the search. Each changes the painting in place. */
#pragma once

#include "pairing.h"

/* Gives back part of the contrast between things that the strokes have lost, and evens out blots within them.
 */
void keep_forms (Job *job, const Pairing *pairing, Tensor *painting);

/* Brings the broad colours back to the recoloured content's, most of all on hair and on plain grounds, where
 * a stray colour would be a patch or a halo. */
void glaze (Job *job, const Pairing *pairing, const Tensor *recoloured, Tensor *painting);

/* Gives the figure back the shapes that it is known by, such as an animal's eyes. `amount` is 0-1. */
void redraw_figure (Job *job, const Pairing *pairing, const Tensor *recoloured, const Tensor *saliency,
                    float amount, Tensor *painting);
