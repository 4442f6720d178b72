/* How well each part of the styles suits each part of the content: by meaning where there is a likeness, else
 * by colour, by calm and by the seed. */
#pragma once

#include "pairing.h"

/* The fits are logarithms. The pairing has all but its plan and its use. */
void fit_parts (const Pairing *pairing, PartTable fits);
