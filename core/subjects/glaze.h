/* What is done to the colours after the search. Each changes the painting in place. */
#pragma once

#include "pairing.h"

/* Gives back part of the contrast between things that the strokes have lost, and evens out blots within them.
 */
void keep_forms (Job *job, const Pairing *pairing, Tensor *painting);

/* Brings the broad colours back to the recoloured content's, most of all on hair and on plain grounds, where
 * a stray colour would be a patch or a halo. */
void glaze (Job *job, const Pairing *pairing, const Tensor *recoloured, Tensor *painting);

/* Moves the colours towards the style's whole palette, but hardly those of people and plain grounds. */
void grade (Job *job, const Pairing *pairing, Tensor *painting);

/* Gives lettering its own contrast back, in the painting's colours. `amount` is 0-1. */
void reletter (Job *job, const Pairing *pairing, float amount, Tensor *painting);

/* The seed's light: from one side, brighter or dimmer, and warmer or cooler. Black and white stay. */
void relight (Job *job, const Pairing *pairing, Tensor *painting);

/* For Painted.crisp: lettering, and faces that the working size is too coarse for. NULL if there are none. */
Tensor *crisp_places (Job *job, const Pairing *pairing, float amount);
