#include "mask.h"

#include <math.h>
#include <string.h>

#define LONGER_SIDE 512

Mask *
mask_new (const Source *picture, const MotleyLock *lock)
{
  Bounds shape = bounds_fit (picture->width, picture->height, (Bounds){ 0, 0, LONGER_SIDE, LONGER_SIDE });
  int width = (int) shape.width, height = (int) shape.height, old_width, old_height;
  Mask *mask = g_malloc0 (sizeof (Mask) + (gsize) width * height);
  *mask = (Mask){ width, height };
  const guint8 *old = lock != NULL ? motley_lock_get_mask (lock, &old_width, &old_height) : NULL;
  for (int y = 0; old != NULL && y < height; y++)
    for (int x = 0; x < width; x++)
      mask->cells[y * width + x] = old[y * old_height / height * old_width + x * old_width / width];
  return mask;
}

Mask *
mask_new_labelled (const Source *picture, const MotleyStencil *stencil)
{
  Mask *mask = mask_new (picture, NULL);
  int width = mask->width, columns[LONGER_SIDE];
  for (int x = 0; stencil != NULL && x < width; x++)
    columns[x] = (int) ((x + 0.5) / width * stencil->width);
  for (int y = 0; stencil != NULL && y < mask->height; y++)
    {
      const guint8 *row =
          stencil->cells + (gsize) ((y + 0.5) / mask->height * stencil->height) * stencil->width;
      for (int x = 0; x < width; x++)
        mask->cells[y * width + x] = row[columns[x]];
    }
  return mask;
}

Mask *
mask_new_from_stencil (const Source *picture, const MotleyStencil *stencil, int lowest, int highest)
{
  Mask *mask = mask_new_labelled (picture, stencil);
  for (int i = 0, count = mask->width * mask->height; i < count; i++)
    mask->cells[i] = mask->cells[i] >= lowest && mask->cells[i] <= highest ? 255 : 0;
  return mask;
}

void
mask_stroke (Mask *mask, Bounds bounds, Point from, Point to, double width)
{
  double across = bounds.width / mask->width, down = bounds.height / mask->height;
  /* At a high zoom a cell is wider than the brush, and the stroke must still reach a cell's centre. */
  double radius = MAX (width, 1.5 * MAX (across, down)) / 2;
  double dx = to.x - from.x, dy = to.y - from.y, length_squared = MAX (dx * dx + dy * dy, 1e-9);
  for (int row = 0; row < mask->height; row++)
    {
      double y = bounds.y + (row + 0.5) * down - from.y;
      for (int column = 0; fabs (y) <= fabs (dy) + radius && column < mask->width; column++)
        {
          double x = bounds.x + (column + 0.5) * across - from.x;
          double along = CLAMP ((x * dx + y * dy) / length_squared, 0, 1);
          if (pow (x - along * dx, 2) + pow (y - along * dy, 2) <= radius * radius)
            mask->cells[row * mask->width + column] = 255;
        }
    }
}

void
mask_combine (Mask *mask, const Mask *area, gboolean erases)
{
  for (int y = 0; y < mask->height; y++)
    for (int x = 0; x < mask->width; x++)
      if (mask_covers (area, x, y, mask->width, mask->height))
        mask->cells[y * mask->width + x] = erases ? 0 : 255;
}

gboolean
mask_is_empty (const Mask *mask)
{
  return memchr (mask->cells, 255, (gsize) mask->width * mask->height) == NULL;
}

gboolean
mask_equal (const Mask *mask, const Mask *other)
{
  return mask->width == other->width && mask->height == other->height
         && memcmp (mask->cells, other->cells, (gsize) mask->width * mask->height) == 0;
}

gboolean
mask_covers_most (const Mask *mask, const Mask *area)
{
  int lead = 0;
  for (int y = 0; y < area->height; y++)
    for (int x = 0; x < area->width; x++)
      if (area->cells[y * area->width + x] != 0)
        lead += mask_covers (mask, x, y, area->width, area->height) ? 1 : -1;
  return lead > 0;
}

void
mask_invert (Mask *mask)
{
  for (int i = 0; i < mask->width * mask->height; i++)
    mask->cells[i] ^= 255;
}

gboolean
mask_lies_within (const Mask *mask, const MotleyLock *lock)
{
  int width, height;
  const guint8 *outer = motley_lock_get_mask (lock, &width, &height);
  gboolean within = width == mask->width && height == mask->height;
  for (int i = 0; within && i < width * height; i++)
    within = mask->cells[i] <= outer[i];
  return within;
}
