/* What a result layer remembers, in the XCF too: its recipe, and so the content that it was painted from. */
#pragma once

#include "host.h"
#include "motley.h"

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
