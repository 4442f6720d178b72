/* The image's side of a run: which layer is painted, and where the results go. */
#pragma once

#include "host.h"
#include "motley.h"

typedef struct
{
  HostImage image;
  HostItem content;
  HostItem anchor;  /* results go directly above it: the content, or an earlier result of the content */
  gboolean by_hand; /* not from a script: results are shown at once, and several go in a group */
} Target;

typedef struct
{
  GeglBuffer *pixels; /* of the content's size */
  MotleyRecipe *recipe;
} Result;

/* Targets the drawable, or its layer if it is a mask. */
gboolean target_find (Target *target, HostImage image, HostItem drawable, GError **error);

/* Checks that results can be added now, and gives the selected part of the content. */
gboolean target_check (const Target *target, MotleyRect *region, GError **error);

/* In no stack yet. It has alpha even if the content has none, since only a selected part may be painted. */
HostItem result_layer_new (HostImage image, const char *name, int width, int height);

/* How a new layer of the image would store its pixels. */
const Babl *target_format (const Target *target);

/* Adds a layer for each Result, the first on top, in one undo step, and aims the target above them.
 * Only the region of the pixels is used, and they are freed on the way. Returns the layers' HostItems in
 * order. */
GArray *target_add_layers (Target *target, GArray *results, const MotleyRect *region);
