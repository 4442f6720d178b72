/* The studio's calls to its host. Each returns at once, and tells of a failure in the studio's notice. */
#pragma once

#include "studio.h"

/* Opens the recipe if it is not NULL, or else the last settings. Where those give no style, it takes the
 * suggested one (which may be nowhere), or else a bundled painting. The notice may be empty. */
void motley_errand_start (MotleyStudio *studio, const MotleyRecipe *recipe, Origin suggested,
                          const char *notice);

/* In place of the current styles, or mixed with them. The newest choice wins. */
void motley_errand_choose_styles (MotleyStudio *studio, const Origin *origins, guint count, gboolean mixed);

void motley_errand_apply_preset (MotleyStudio *studio, const char *path);
void motley_errand_save_preset (MotleyStudio *studio, const char *path);

/* The starred variations, or else the current one. */
void motley_errand_add_layers (MotleyStudio *studio);
