/* The picture that the setting lock-mask names. */
#pragma once

#include "host.h"
#include "motley.h"

/* What a channel, layer or layer mask shows where the content lies. */
MotleyPicture *motley_lock_mask_from_item (HostItem item, HostItem content, GError **error);
