#pragma once

#include "source.h"
#include "target.h"

/* Renders every seed under GIMP's progress bar, and only then adds the results to the image. The styles are
 * opened MotleySources. Returns the new layers' ids in seed order; after a failure the image is untouched. */
GArray *motley_paint (const MotleyTarget *target, const MotleySource *content, const GPtrArray *styles,
                      const MotleyParams *params, GError **error);
