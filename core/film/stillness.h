/* Measured motion is never quite 0, so paint that followed it would creep over a scene that stands still. */
#pragma once

#include "image/pixel.h"

/* As motion_between(), but 0 where nothing is seen to move. The smallest steps are held back until they add
 * up to something: `owed` keeps them from call to call, and starts as NULL. */
Tensor *motion_without_creep (Job *job, const Tensor *from, const Tensor *to, Tensor **owed);
