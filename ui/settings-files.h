/* Saves a variation as a preset, or as the last settings. */
#pragma once

#include "request/presets.h"
#include "services.h"

/* Without the lock, which belongs to one content. Both call the host. */
gboolean motley_save_settings (const MotleyServices *services, const Variation *variation, const char *path,
                               GError **error);
void motley_save_last_settings (const MotleyServices *services, const Variation *variation);
