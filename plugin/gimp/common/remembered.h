/* What GIMP keeps for us until it quits. */
#pragma once

#include "host.h"
#include "motley.h"

/* As many as GIMP's preferences allow. */
int preferred_threads (void);

/* What Repeat goes on from. NULL if nothing has been painted by hand yet. */
void last_recipe_save (const MotleyRecipe *recipe, HostItem content);
MotleyRecipe *last_recipe_load (void);
/* The layer that it was painted from, or HOST_NONE. */
HostItem last_content (void);

/* Which layer a recipe's style was. It may be renamed or painted on afterwards. HOST_NONE if it is closed. */
void style_layer_note (const MotleyIdentity *style, int layer);
HostItem style_layer_find (const MotleyIdentity *style);
