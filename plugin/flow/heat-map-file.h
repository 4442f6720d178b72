#pragma once

#include "source.h"

/* Writes the file that params->heat_map names, through GIMP. It refuses to overwrite one of the styles,
 * which are MotleySources, or the file of an open image. */
gboolean motley_save_heat_map (MotleyPair *pair, const MotleyParams *params, const GPtrArray *styles,
                               GError **error);
