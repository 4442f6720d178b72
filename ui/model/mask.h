/* An area that is being marked: a coarse grid over a picture. */
#pragma once

#include "camera.h"
#include "request/source.h"

/* Free it with g_free(). */
typedef struct
{
  int width, height;
  guint8 cells[]; /* [height][width]: 255 in the area, and else 0 */
} Mask;

typedef struct
{
  double x, y;
} Point;

/* Of the picture's shape. It starts as the lock's mask, or empty for NULL. */
Mask *mask_new (const Source *picture, const MotleyLock *lock);
/* Its cells hold the stencil's own values, in place of 255. The stencil may be NULL. */
Mask *mask_new_labelled (const Source *picture, const MotleyStencil *stencil);
/* The cells of that which have a value from `lowest` to `highest`. */
Mask *mask_new_from_stencil (const Source *picture, const MotleyStencil *stencil, int lowest, int highest);

/* The cell of a grid of another size, stretched over the same picture. */
static inline gboolean
mask_covers (const Mask *mask, int x, int y, int width, int height)
{
  if (width == mask->width && height == mask->height) /* spares two divisions */
    return mask->cells[y * width + x] != 0;
  return mask->cells[(2 * y + 1) * mask->height / (2 * height) * mask->width
                     + (2 * x + 1) * mask->width / (2 * width)]
         != 0;
}

/* Draws a line with round ends. The bounds are where the whole mask lies, in the units of the line. */
void mask_stroke (Mask *mask, Bounds bounds, Point from, Point to, double width);
/* Adds an area of any size, or takes it away. */
void mask_combine (Mask *mask, const Mask *area, gboolean erases);
void mask_invert (Mask *mask);
gboolean mask_is_empty (const Mask *mask);
gboolean mask_equal (const Mask *mask, const Mask *other);
/* Whether it covers more than half of the area. */
gboolean mask_covers_most (const Mask *mask, const Mask *area);
/* Whether the lock holds all that the mask covers. One whose mask has another size does not count. */
gboolean mask_lies_within (const Mask *mask, const MotleyLock *lock);
