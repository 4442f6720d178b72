/* A variation's styles as the user sees them: a list of ingredients, each a picture or a whole folder, with a
 * share of the result. Each change returns a new variation. One with other styles has no lock. */
#pragma once

#include "request/variation.h"

guint motley_mix_count (const Variation *variation);
/* The index in variation->styles of the ingredient's first picture; for the count, their number. */
guint motley_mix_first_picture (const Variation *variation, guint ingredient);
double motley_mix_percent (const Variation *variation, guint ingredient);

/* A bundled painting's title, or else the name of the layer, file or folder. */
char *motley_mix_title (const Variation *variation, guint ingredient);
char *motley_mix_titles (const Variation *variation);

/* The styles are opened Sources. */
Variation *motley_mix_replace (const Variation *variation, const GPtrArray *styles);
Variation *motley_mix_add (const Variation *variation, const GPtrArray *styles);
Variation *motley_mix_remove (const Variation *variation, guint ingredient);
/* The others share the rest as they did before. */
Variation *motley_mix_set_percent (const Variation *variation, guint ingredient, double percent);
/* A NULL rectangle gives the whole picture back. */
Variation *motley_mix_crop (const Variation *variation, guint picture, const MotleyRect *rect,
                            GError **error);
