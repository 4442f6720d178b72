/* An image apart from Motley's results. */
#pragma once

#include "host.h"
#include "request/source.h"

/* Of HostItem, from the top down: every layer that is no group, no result, and in no group of results. */
GArray *picture_layers (HostImage image);

/* Whether any of those shows that is not this layer or a part of it. */
gboolean visible_has_other_layers (HostItem layer);

/* Fills in a source as snapshot_take() does, with the composite of those that show. */
gboolean visible_take (Source *source, HostImage image, int thumbnail_size, GError **error);
