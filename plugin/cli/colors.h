#pragma once

#include "icc.h"
#include "vips-util.h"

/* For a grey or RGB image. With no profile, floats are linear light and integers are sRGB. */
Colors colors_of (VipsImage *image);
