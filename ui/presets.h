/* Named presets and the last settings: recipe files in the user's configuration folder. */
#pragma once

#include "services.h"

/* Their paths, sorted by name. */
GPtrArray *motley_list_presets (void);
char *motley_preset_name (const char *path);
/* Any name has a path, whether or not the preset exists. */
char *motley_preset_path (const char *name);

/* Without the lock, which belongs to one content. Both call the host. */
gboolean motley_save_settings (const MotleyServices *services, const MotleyVariation *variation,
                               const char *path, GError **error);
void motley_save_last_settings (const MotleyServices *services, const MotleyVariation *variation);

/* NULL if there are none that can be read. */
MotleyRecipe *motley_load_last_settings (void);
