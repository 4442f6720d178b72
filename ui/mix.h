/* A variation's styles as the user sees them: a list of ingredients, each a picture or a whole folder, with a
 * share of the result. Each change returns a new variation. One with other styles has no lock. */
#pragma once

#include "variation.h"

guint motley_mix_count (const MotleyVariation *variation);
/* The index in variation->styles of the ingredient's first picture; for the count, their number. */
guint motley_mix_first_picture (const MotleyVariation *variation, guint ingredient);
double motley_mix_percent (const MotleyVariation *variation, guint ingredient);

/* A bundled painting's title, or else the name of the layer, file or folder. */
char *motley_mix_title (const MotleyVariation *variation, guint ingredient);
char *motley_mix_titles (const MotleyVariation *variation);

/* The styles are opened MotleySources. */
MotleyVariation *motley_mix_replace (const MotleyVariation *variation, const GPtrArray *styles);
MotleyVariation *motley_mix_add (const MotleyVariation *variation, const GPtrArray *styles);
MotleyVariation *motley_mix_remove (const MotleyVariation *variation, guint ingredient);
/* The others share the rest as they did before. */
MotleyVariation *motley_mix_set_percent (const MotleyVariation *variation, guint ingredient, double percent);
/* A NULL rectangle gives the whole picture back. */
MotleyVariation *motley_mix_crop (const MotleyVariation *variation, guint picture, const MotleyRect *rect,
                                  GError **error);
