/* Motley's own weights files, which can be read and checked while a program is still starting. */
#pragma once

#include "safetensors.h"

#define PAINTING_WEIGHTS "motley.safetensors"
#define VISION_WEIGHTS "motley-vision.safetensors"

/* Opens one of the two, or takes it from motley_preload(). */
Safetensors *own_weights_open (Job *job, const char *name);
