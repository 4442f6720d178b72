/* From a variation to its recipe, and back. */
#pragma once

#include "host.h"
#include "request/variation.h"

/* The content may be NULL, as for a preset. The first call for a source reads all its pixels. */
MotleyRecipe *motley_recipe_of (const Variation *variation, const Source *content, GError **error);

/* Finds and opens a recipe's styles, for a content in the image. It adds a line to notices for each style or
 * model that is gone or changed. A style that is gone is left out, so there may be none. */
Variation *motley_open_recipe (const MotleyRecipe *recipe, HostImage image, int thumbnail_size,
                               GString *notices, GError **error);

/* The same where nobody sees a preview first: a style that is gone is a failure. With no notices, a style
 * that is open in GIMP is taken as it is now, even if its file is as it was. */
Variation *motley_open_whole_recipe (const MotleyRecipe *recipe, HostImage image, GString *notices,
                                     GError **error);

/* Adds a line to notices, which may be NULL, if the content is not as the recipe found it. */
gboolean motley_compare_content (const MotleyRecipe *recipe, const Source *content, GString *notices,
                                 GError **error);

/* Adds a line to notices, unless either is NULL. */
void motley_add_notice (GString *notices, const char *line);
