/* Lets a map flow over a picture's smooth areas up to their edges, as in Gastal and Oliveira's domain
 * transform. So a tower's part does not spill into the sky beside it. */
#pragma once

#include "image/pixel.h"

/* Two channels: how freely each pixel mixes with the one to its right, and with the one below. */
Tensor *flow_links (Job *job, const Tensor *picture);

/* The map has the links' size, and channels in fours. In place. */
void flow (Job *job, Tensor *map, const Tensor *links, int rounds);
