/* Images of their own, for results that cannot be a layer of the content's: films, larger pictures and files.
 */
#pragma once

#include "host.h"

/* With no layers and no undo. It has the other's precision, profile and resolution, and is never indexed. */
HostImage image_new_like (HostImage image, int width, int height, gboolean is_grey);
/* Once its layers are in. A script's image gets no window. */
void image_hand_over (HostImage image, gboolean by_hand);
