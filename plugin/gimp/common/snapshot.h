/* Copies of drawables, at their own depth. The engine reads a copy because the user may paint on or close
 * the original at any time, and GIMP kills a plug-in that reads a closed layer. Reading a copy also needs
 * no libgimp call, so any thread may do it. */
#pragma once

#include "host.h"
#include "request/source.h"

/* What the selection of the drawable's image means. */
typedef enum
{
  SELECTION_IGNORED,
  SELECTION_IS_USED, /* the rest becomes transparent */
} SelectionRole;

/* Fills in the pixels, size and thumbnail (none for size 0) of a source that has its name. A layer's mask
 * counts as alpha. */
gboolean snapshot_take (Source *source, HostItem drawable, SelectionRole role, int thumbnail_size,
                        GError **error);

/* The same for a layer as it lies on its image's canvas, which is clear round it. */
gboolean snapshot_take_on_canvas (Source *source, HostItem layer, int thumbnail_size, GError **error);
/* The same for a layer's own pixels, without its mask and its live filters. */
gboolean snapshot_take_bare (Source *source, HostItem layer, GError **error);

/* The same for all that shows in an image. */
gboolean snapshot_take_composite (Source *source, HostImage image, int thumbnail_size, GError **error);

/* Gives a source that was taken with no thumbnail its own, on any thread. */
void snapshot_make_thumbnail (Source *source, int size);

/* Copies a rectangle as the drawable's live filters show it. What lies outside the drawable is zero. */
GeglBuffer *snapshot_copy (HostItem drawable, const GeglRectangle *rect);
