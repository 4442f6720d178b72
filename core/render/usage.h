/* Traces a rendition's patches back to the style pictures. */
#pragma once

#include "painting.h"

/* One channel, over one of the pool's pictures: 0 where nothing was taken, towards 1 where much was. */
Tensor *usage_new (Job *job, const Rendition *rendition, const Pool *pool, int source);
