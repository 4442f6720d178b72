#pragma once

#include "model/subject.h"
#include "request/outputs.h"
#include "target.h"

/* Renders each seed of each Variation, and only then adds them to the image with their recipes, as one
 * undo step. With no monitor it shows GIMP's progress bar. Returns the new layers' HostItems in order.
 * After a failure the image is untouched. A film goes to paint_films(). */
GArray *paint_layers (const Target *target, const Subject *subject, const GPtrArray *variations,
                      const MotleyMonitor *monitor, GError **error);

/* The same for one variation, with GIMP's progress bar. What is selected now goes before its own selection.
 * Outputs are needed only for a heat map, which they have claimed. */
GArray *paint_one (const Target *target, const Subject *subject, const Variation *variation,
                   const Outputs *outputs, GError **error);

/* Paints one seed into a layer as from target_new_layers(), or returns HOST_NONE. The pair may have served
 * another content, so that the styles are prepared once. */
HostItem paint_loose (const Target *target, Source *content, Variation *variation, MotleyPair *pair,
                      const MotleyMonitor *monitor, GError **error);
