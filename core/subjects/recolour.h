/* Colours by part, before the search. */
#pragma once

#include "pairing.h"

/* The sketch, with each part in the colours of its share of the styles. `areas` is from groups_areas(). */
Tensor *recolour_parts (Job *job, const Pairing *pairing, const Tensor *areas, const Tensor *sketch);
