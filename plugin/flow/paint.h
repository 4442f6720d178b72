#pragma once

#include "target.h"
#include "variation.h"

/* Renders each seed of each MotleyVariation, and only then adds them to the image with their recipes, as one
 * undo step. With no monitor it shows GIMP's progress bar. Returns the new layers' HostItems in order, and
 * aims the target above them. After a failure the image is untouched. */
GArray *motley_paint (MotleyTarget *target, const MotleySource *content, const GPtrArray *variations,
                      const MotleyMonitor *monitor, GError **error);

/* The same for one variation, with a pair that has its styles already, or with NULL. */
GArray *motley_paint_one (MotleyTarget *target, const MotleySource *content, MotleyVariation *variation,
                          MotleyPair *pair, const MotleyMonitor *monitor, GError **error);
