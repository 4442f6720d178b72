#pragma once

#include "request/variation.h"
#include "target.h"

/* Renders each seed of each Variation, and only then adds them to the image with their recipes, as one
 * undo step. With no monitor it shows GIMP's progress bar. Returns the new layers' HostItems in order, and
 * aims the target above them. After a failure the image is untouched. */
GArray *motley_paint (MotleyTarget *target, const Source *content, const GPtrArray *variations,
                      const MotleyMonitor *monitor, GError **error);

/* The same for one variation, with a pair that has its styles already, or with NULL. */
GArray *motley_paint_one (MotleyTarget *target, const Source *content, Variation *variation, MotleyPair *pair,
                          const MotleyMonitor *monitor, GError **error);

gboolean motley_save_image (HostImage image, const char *path, GError **error);
gboolean motley_check_not_an_input (const char *path, const GPtrArray *styles, GError **error);
gboolean motley_save_heat_map (MotleyPair *pair, const MotleyParams *params, GError **error);
