/* Finds a painting's frame, or the border of its scan, which would be pasted in as streaks. */
#pragma once

#include "pixel.h"

/* The rectangle inside any straight edge that runs along a whole side, near it. With `keeps_horizons`, a
 * broad band along one side alone counts as a part of the picture. */
MotleyRect border_find_inside (const Tensor *picture, gboolean keeps_horizons);
