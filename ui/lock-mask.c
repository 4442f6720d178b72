#include "lock-mask.h"

#include <string.h>

#include "drawing.h"

#define LONGER_SIDE 512

/* With hard edges, since a pixel is held or it is not. */
static cairo_t *
new_pen (cairo_surface_t *mask)
{
  cairo_t *pen = cairo_create (mask);
  cairo_set_antialias (pen, CAIRO_ANTIALIAS_NONE);
  return pen;
}

cairo_surface_t *
motley_lock_mask_new (const Source *content, const MotleyLock *lock)
{
  cairo_rectangle_t shape =
      motley_fit (content->width, content->height, (cairo_rectangle_t){ 0, 0, LONGER_SIDE, LONGER_SIDE });
  int width = (int) shape.width, height = (int) shape.height, old_width, old_height;
  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);
  if (lock == NULL)
    return mask;

  const guint8 *old = motley_lock_get_mask (lock, &old_width, &old_height);
  guint8 *row = cairo_image_surface_get_data (mask);
  for (int y = 0; y < height; y++, row += cairo_image_surface_get_stride (mask))
    for (int x = 0; x < width; x++)
      row[x] = old[y * old_height / height * old_width + x * old_width / width];
  cairo_surface_mark_dirty (mask);
  return mask;
}

void
motley_lock_mask_stroke (cairo_surface_t *mask, cairo_rectangle_t frame, GdkPoint from, GdkPoint to,
                         double width, gboolean erases)
{
  g_autoptr (cairo_t) pen = new_pen (mask);
  double across = cairo_image_surface_get_width (mask) / frame.width;
  cairo_scale (pen, across, cairo_image_surface_get_height (mask) / frame.height);
  cairo_translate (pen, -frame.x, -frame.y);
  cairo_set_operator (pen, erases ? CAIRO_OPERATOR_CLEAR : CAIRO_OPERATOR_OVER);
  cairo_set_line_cap (pen, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_width (pen, MAX (width, 1.5 / across));
  cairo_move_to (pen, from.x, from.y);
  cairo_line_to (pen, to.x, to.y);
  cairo_stroke (pen);
}

void
motley_lock_mask_invert (cairo_surface_t *mask)
{
  g_autoptr (cairo_t) pen = new_pen (mask);
  cairo_set_operator (pen, CAIRO_OPERATOR_XOR);
  cairo_paint (pen);
}

/* What is locked and lies within `reach` pixels of what is not. */
static cairo_surface_t *
new_rim (cairo_surface_t *mask, int reach)
{
  int width = cairo_image_surface_get_width (mask), height = cairo_image_surface_get_height (mask);
  int stride = cairo_image_surface_get_stride (mask);
  cairo_surface_t *rim = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);
  const guint8 *in = cairo_image_surface_get_data (mask);
  guint8 *out = cairo_image_surface_get_data (rim);
  for (int y = 0; y < height; y++)
    for (int x = 0, i = y * stride; x < width; x++, i++)
      if (in[i] != 0
          && (x < reach || y < reach || x >= width - reach || y >= height - reach
              || (in[i - reach] & in[i + reach] & in[i - reach * stride] & in[i + reach * stride]) == 0))
        out[i] = 255;
  cairo_surface_mark_dirty (rim);
  return rim;
}

static void
paint_through (cairo_t *cr, cairo_surface_t *mask, cairo_rectangle_t frame)
{
  g_autoptr (cairo_pattern_t) pattern = motley_pattern_stretched (mask, frame);
  cairo_pattern_set_extend (pattern, CAIRO_EXTEND_NONE);
  cairo_pattern_set_filter (pattern, CAIRO_FILTER_BILINEAR);
  cairo_mask (cr, pattern);
}

void
motley_lock_mask_draw (cairo_surface_t *mask, cairo_t *cr, cairo_rectangle_t frame, gboolean tinted)
{
  cairo_surface_flush (mask);
  g_autoptr (cairo_surface_t) wide_rim = new_rim (mask, 2), rim = new_rim (mask, 1);
  cairo_set_source_rgba (cr, MOTLEY_ACCENT, 0.3);
  if (tinted)
    paint_through (cr, mask, frame);
  cairo_set_source_rgb (cr, MOTLEY_ACCENT);
  paint_through (cr, wide_rim, frame);
  cairo_set_source_rgb (cr, 1, 1, 1);
  paint_through (cr, rim, frame);
}

guint8 *
motley_lock_mask_bytes (cairo_surface_t *mask, int *width, int *height)
{
  cairo_surface_flush (mask);
  *width = cairo_image_surface_get_width (mask);
  *height = cairo_image_surface_get_height (mask);
  guint8 *bytes = g_malloc ((gsize) *width * *height);
  for (gsize y = 0; y < (gsize) *height; y++)
    memcpy (bytes + y * *width,
            cairo_image_surface_get_data (mask) + y * cairo_image_surface_get_stride (mask), *width);
  return bytes;
}
