/* From names and recipes to opened styles and variations, and from a variation back to its recipe. */
#pragma once

#include "host.h"
#include "variation.h"

/* Of opened Sources. A folder stands for the pictures in it. */
GPtrArray *styles_open (const RequestHost *host, const Origin *origins, guint count, GError **error);

/* Gives each of the opened styles the crop and the guide of the recipe's style in its place, if it is that
 * same picture. Tells of those that are not, and says in are_same whether all are. */
GPtrArray *styles_crop_like (const RequestHost *host, const GPtrArray *styles, const MotleyRecipe *recipe,
                             gboolean *are_same, GError **error);

typedef enum
{
  RESTORE_WHOLE,        /* a style that is gone, or too small for its crop, is a failure; a change is told */
  RESTORE_AS_IT_IS,     /* the same, but a style is taken as it is now, and nothing is told */
  RESTORE_WHAT_IS_LEFT, /* for a preview: all of that is told, and there may be no style left */
} RestoreMode;

/* Finds and opens the styles of a recipe and of its locks. `styles`, unless NULL, are used for the recipe's
 * own. `stand_ins`, unless NULL, paint a locked part whose styles are gone, which is told. */
Variation *variation_restore (const RequestHost *host, const MotleyRecipe *recipe, const GPtrArray *styles,
                              const GPtrArray *stand_ins, RestoreMode mode, GError **error);

/* Tells if the settings' model is not the recipe's. Fails if it cannot be read. */
gboolean recipe_compare_model (const RequestHost *host, const MotleyRecipe *recipe,
                               const MotleyParams *params, GError **error);

/* The content may be NULL, as for a preset. */
MotleyRecipe *variation_recipe (const RequestHost *host, const Variation *variation, const Source *content,
                                GError **error);
