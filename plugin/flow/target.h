/* The image's side of a run: which layer is painted, and where the results go. */
#pragma once

#include "host.h"
#include "motley.h"

typedef struct
{
  HostImage image;
  HostItem content;
  HostItem anchor; /* results go directly above it: the content, or an earlier result of the content */
} MotleyTarget;

/* Targets the drawable, or its layer if it is a mask. */
gboolean motley_target_find (MotleyTarget *target, HostImage image, HostItem drawable, GError **error);

/* Checks that results can be added now, and gives the selected part of the content. */
gboolean motley_target_check (const MotleyTarget *target, MotleyRect *region, GError **error);

/* An empty buffer that holds what a new layer of the image would, at the same depth. */
GeglBuffer *motley_target_new_buffer (const MotleyTarget *target, int width, int height);

/* Adds a layer for each buffer, the first on top, in one undo step. Only the region of a buffer is used.
 * Empties the array, and returns the layers' ids in its order. */
GArray *motley_target_add_layers (const MotleyTarget *target, GPtrArray *buffers, const MotleyRect *region,
                                  int first_seed);
