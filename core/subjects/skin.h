/* A style's marks, laid on a face as they lie in the style, look like scars or a rash. So the skin is set
 * back to its dabs, in its complexion, and the marks are drawn out along the form of the face. */
#pragma once

#include "pairing.h"

/* `sketch` is from dab_skin(), and `amount` is the share of the strokes' lights and darks that is replaced.
 * In place. */
void model_skin (Job *job, const Pairing *pairing, const Tensor *sketch, float amount, Tensor *painting);
