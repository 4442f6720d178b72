/* Styles that guides have put side by side were each painted in a light of their own, and so look like a
 * collage. One glaze over them all gives them the same. */
#pragma once

#include "pairing.h"

/* Changes the painting in place, if it has guides and several styles. `areas` is from groups_areas(). */
void share_light (Job *job, const Pairing *pairing, const Tensor *areas, Tensor *painting);
