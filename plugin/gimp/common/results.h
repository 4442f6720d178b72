/* What a result layer remembers, in the XCF too: its recipe, and so the content that it was painted from. */
#pragma once

#include "host.h"
#include "request/source.h"

char *result_name (const MotleyRecipe *recipe);
void result_mark (HostItem layer, const MotleyRecipe *recipe);

/* NULL, with no error, for a layer that is not a result. */
MotleyRecipe *result_recipe (HostItem layer, GError **error);

/* Whether a layer or group is a result of this image. A duplicate of one, or a copy in an image that lacks
 * its content, is the user's own picture. These two read no pixels. */
gboolean is_result (HostItem layer);
gboolean is_result_of (HostItem layer, HostItem content);

/* The layer that a result was painted from, or HOST_NONE if that is gone. The duplicate of a result that is
 * still in the image is its own content: that is how to paint over a result. */
HostItem result_content (HostItem layer, const MotleyRecipe *recipe);

/* These three take NULL. */
gboolean recipe_paints_visible (const MotleyRecipe *recipe);
gboolean recipe_is_of_film (const MotleyRecipe *recipe);
gboolean recipe_is_larger (const MotleyRecipe *recipe); /* than its content */
/* What `keys` would say for the recipe's: a group's name or a folder's path. NULL with no error if it has
 * none. */
char *recipe_find_keys (const MotleyRecipe *recipe, GError **error);
/* A sentence if the content is not the one that the recipe was made from, or else NULL. */
char *recipe_content_change (const MotleyRecipe *recipe, const Source *content);
