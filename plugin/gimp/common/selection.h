/* Between GIMP's selection and the stencil that stands for it in a recipe. */
#pragma once

#include "host.h"
#include "motley.h"

/* What is selected over a rectangle of the image. NULL if nothing is selected anywhere, and blank if the
 * selection misses the rectangle. */
MotleyStencil *selection_read (HostImage image, MotleyRect rect);

/* Fails for a blank one. It takes NULL. */
gboolean selection_check (const MotleyStencil *selection, GError **error);

/* A rectangle that holds all that is selected of a picture of that size: the whole of it for NULL. */
MotleyRect selection_region (const MotleyStencil *selection, int width, int height);

/* Gives a layer a mask in the stencil's shape, or for NULL in that of the image's own selection. */
void selection_add_mask (HostItem layer, const MotleyStencil *selection);
