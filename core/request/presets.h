/* Named presets and the last settings: recipe files in the user's configuration folder. */
#pragma once

#include "motley.h"

/* Their paths, sorted by name. */
GPtrArray *presets_list (void);
char *preset_name (const char *path);
/* Any name has a path, whether or not the preset exists. */
char *preset_path (const char *name);

/* The path of the preset that the dialog shows under that name, or NULL. */
char *preset_find (const char *name);

char *last_settings_path (void);
/* NULL if there are none that can be read. They stand for no picture, so those from before match-subjects
 * take its default. */
MotleyRecipe *last_settings_load (void);
