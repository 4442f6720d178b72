/* What has to stay legible. `amount` is 0-1. */
#pragma once

#include "pairing.h"

/* Gives lettering its own contrast back, in the painting's colours. In place. */
void reletter (Job *job, const Pairing *pairing, float amount, Tensor *painting);

/* For Painted.crisp: lettering, faces that the working size is too coarse for, and what protect_shapes()
 * gave. NULL if there are none. */
Tensor *crisp_places (Job *job, const Pairing *pairing, float amount, const Tensor *protected);
