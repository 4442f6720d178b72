/* Motley's dialog. It knows the engine, and its host only through Services. */
#pragma once

#include "services.h"

/* The longer side that the content's thumbnail should have. It stands for the content in the whole view. */
#define MOTLEY_CONTENT_THUMBNAIL_SIZE 1024

/* Shows the dialog until the user closes it. It starts from the recipe, or for NULL from the last settings.
 * Where those give no style, it takes the suggested one, or else a bundled painting. After OK it returns the
 * Variations that remain to be painted, and after Cancel NULL. It may replace the content with one that the
 * host has opened. Initialise GTK and babl first. */
GPtrArray *dialog_run (const Services *services, Source **content, const MotleyRecipe *recipe,
                       Origin suggested_style, const char *notice);
