/* Thin coats over the strokes, which bring back what the search has lost. Each changes the painting in place.
 */
#pragma once

#include "pairing.h"

/* The figure's small shapes, such as an eye or a hoof, go towards the underpainting's. `amount` is 1 at the
 * default, and at most 1.8. */
void redraw_figure (Job *job, const Pairing *pairing, const Tensor *recoloured, const Tensor *saliency,
                    float amount, Tensor *painting);

/* Adds Recoloured.tints. Things get back the contrast that sets them apart in the content, and the broad
 * colours go towards the underpainting's: most of all on hair and plain grounds. */
void glaze (Job *job, const Pairing *pairing, const Tensor *underpainting, const Tensor *tints,
            Tensor *painting);
