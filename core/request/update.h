/* After a retouch, only what has changed in the content is painted again. */
#pragma once

#include "source.h"

/* A mask of where the content is not the one that the recipe's result was painted from. Fails for a recipe
 * that is NULL, is a film's, has no fingerprint, or is of another size. The name is the result's, for
 * messages. */
MotleyStencil *update_find_changes (const MotleyRecipe *recipe, const char *name, const Source *content,
                                    GError **error);

/* Gives the pair the earlier result and those changes. Call it after motley_pair_set_content(). It also fails
 * if the result has not the content's size. */
gboolean update_apply (MotleyPair *pair, const MotleyRecipe *recipe, MotleyPicture *result,
                       const Source *content, GError **error);
