/* What the lock brush paints on: a coarse grid of the content's shape. */
#pragma once

#include "camera.h"
#include "request/source.h"

typedef struct
{
  int width, height;
  guint8 cells[]; /* [height][width]: 255 where locked, and else 0 */
} Mask;

typedef struct
{
  double x, y;
} Point;

/* Starts as the lock's mask, or empty for NULL. Free it with g_free(). */
Mask *mask_new (const Source *content, const MotleyLock *lock);
/* Draws a line with round ends. The bounds are where the whole mask lies, in the units of the line. */
void mask_stroke (Mask *mask, Bounds bounds, Point from, Point to, double width, gboolean erases);
void mask_invert (Mask *mask);
/* Whether the lock holds all that the mask covers. One whose mask has another size does not count. */
gboolean mask_lies_within (const Mask *mask, const MotleyLock *lock);
