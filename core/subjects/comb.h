/* A style's marks lie as its painter laid them, whatever they now fall on. On hair that looks like grit. */
#pragma once

#include "pairing.h"

/* On hair, what the strokes have beyond their underpainting is drawn out along the strands. The painting
 * starts as a copy of the strokes. */
void comb_hair (Job *job, const Pairing *pairing, const Tensor *underpainting, const Tensor *strokes,
                Tensor *painting);
