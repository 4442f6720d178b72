/* Channels and layers that a script lays over a content or a style, as guides and masks. */
#pragma once

#include "host.h"
#include "motley.h"

/* Copies what a channel, layer or layer mask shows in a rectangle of its image. Past its edges it is clear.
 */
MotleyPicture *overlay_open (HostItem item, const char *name, MotleyRect rect, GError **error);
