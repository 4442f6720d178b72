/* An image's layers, through all their groups. */
#pragma once

#include "host.h"
#include "motley.h"

/* Of HostItem, from the top down. A group comes before its layers. */
GArray *stack_list (HostImage image);

/* Whether the layer is the other one, or lies inside it. */
gboolean stack_is_within (HostItem layer, HostItem other);
/* Whether the layer and the groups round it are all visible. True for HOST_NONE. */
gboolean stack_is_shown (HostItem layer);

/* Where a drawable lies in its image, or for HOST_NONE the whole canvas. */
MotleyRect stack_rect (HostImage image, HostItem drawable);

/* Directly above the anchor, or for HOST_NONE on top of the image. */
void stack_insert_above (HostImage image, HostItem layer, HostItem anchor);
