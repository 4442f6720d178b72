/* What the artist protects keeps the content's shapes, in the painting's colours and under fainter marks. */
#pragma once

#include "pairing.h"

/* Stretches the mask over the cells, and lets it fade out past its edge, so that its outline does not show.
 */
void protection_read (Job *job, const MotleyStencil *mask, Tensor *cells);

/* Changes the painting in place, and returns one channel for each cell: how far a print is to take the
 * content's finest detail there. NULL if nothing is protected. */
Tensor *protect_shapes (Job *job, const Pairing *pairing, Tensor *painting);
