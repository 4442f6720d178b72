/* A variation's styles as the user sees them: a list of ingredients, each a picture or a whole folder, with a
 * share of the result. Each change returns a new variation, whose locked part stays as it was. */
#pragma once

#include "request/variation.h"

guint mix_count (const GPtrArray *styles);
double mix_percent (const Variation *variation, guint ingredient);

/* A bundled style's title, or else the name of the layer, file or folder. */
char *mix_title (const Variation *variation, guint ingredient);
char *mix_titles (const Variation *variation);

/* The styles are opened Sources. */
Variation *mix_replace (const Variation *variation, const GPtrArray *styles);
Variation *mix_add (const Variation *variation, const GPtrArray *styles);
Variation *mix_remove (const Variation *variation, guint ingredient);
/* The others share the rest as they did before. */
Variation *mix_set_percent (const Variation *variation, guint ingredient, double percent);
/* Moves the rectangle into the picture, and shrinks it only if it is too large. */
MotleyRect mix_fit_crop (MotleyRect rect, const Source *whole);
/* A NULL rectangle gives the whole picture back. */
Variation *mix_crop (const Variation *variation, guint picture, const MotleyRect *rect, GError **error);

/* The path of the style whose look counts, which is the first; or NULL. */
const char *mix_leader (const Variation *variation);
/* If the variation is led by another style than before, that one's look takes the place of the other's. */
Variation *mix_take_look (const Variation *variation, const Variation *before);

/* Whether a style has far too few pixels for the content, and is one of which a larger scan could be had. */
gboolean mix_is_too_small (const Variation *variation, const Source *content);
