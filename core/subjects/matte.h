/* Divides a picture into skin, hair, the rest of the figure, and the ground. */
#pragma once

#include "subjects.h"

/* The channels of a matte, which add up to 1. */
typedef enum
{
  MATTE_SKIN,
  MATTE_HAIR,
  MATTE_FIGURE,
  MATTE_GROUND,
} Matte;

/* The network's marks are coarse, so their borders are moved to where the colours change. All the maps have
 * one position for each cell. `marks` and `things` are as a Sight's, and `links` is from flow_links(). */
Tensor *matte_new (Job *job, const Tensor *marks, const Tensor *things, const Tensor *colours,
                   const Tensor *links);
