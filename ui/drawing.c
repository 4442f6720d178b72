#include "drawing.h"

#include <math.h>

#define CHECK_SIDE 8

cairo_rectangle_t
motley_fit (double width, double height, cairo_rectangle_t room)
{
  double scale = MIN (room.width / width, room.height / height);
  width = MAX (1, round (width * scale));
  height = MAX (1, round (height * scale));
  return (cairo_rectangle_t){ floor (room.x + (room.width - width) / 2),
                              floor (room.y + (room.height - height) / 2), width, height };
}

void
motley_add_rectangle (cairo_t *cr, cairo_rectangle_t rect)
{
  cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
}

cairo_pattern_t *
motley_pattern_stretched (cairo_surface_t *image, cairo_rectangle_t frame)
{
  cairo_matrix_t matrix;
  cairo_matrix_init_scale (&matrix, cairo_image_surface_get_width (image) / frame.width,
                           cairo_image_surface_get_height (image) / frame.height);
  cairo_matrix_translate (&matrix, -frame.x, -frame.y);
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface (image);
  cairo_pattern_set_matrix (pattern, &matrix);
  cairo_pattern_set_extend (pattern, CAIRO_EXTEND_PAD); /* or the edges would fade */
  return pattern;
}

/* Only what shows, since cairo's fixed-point coordinates cannot hold a large picture at a high zoom. */
static void
fill_with (cairo_t *cr, cairo_pattern_t *pattern, cairo_rectangle_t frame)
{
  double left, top, right, bottom;
  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  left = MAX (left, frame.x);
  top = MAX (top, frame.y);
  cairo_rectangle (cr, left, top, MAX (0, MIN (right, frame.x + frame.width) - left),
                   MAX (0, MIN (bottom, frame.y + frame.height) - top));
  cairo_set_source (cr, pattern);
  cairo_fill (cr);
  cairo_pattern_destroy (pattern);
}

void
motley_paint_stretched (cairo_t *cr, cairo_surface_t *image, cairo_rectangle_t frame)
{
  if (image != NULL)
    fill_with (cr, motley_pattern_stretched (image, frame), frame);
}

void
motley_paint_on_checks (cairo_t *cr, cairo_surface_t *image, cairo_rectangle_t frame)
{
  g_autoptr (cairo_surface_t) tile =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, 2 * CHECK_SIDE, 2 * CHECK_SIDE);
  g_autoptr (cairo_t) pen = cairo_create (tile);
  cairo_set_source_rgb (pen, 0.6, 0.6, 0.6);
  cairo_paint (pen);
  cairo_set_source_rgb (pen, 0.4, 0.4, 0.4);
  cairo_rectangle (pen, 0, 0, CHECK_SIDE, CHECK_SIDE);
  cairo_rectangle (pen, CHECK_SIDE, CHECK_SIDE, CHECK_SIDE, CHECK_SIDE);
  cairo_fill (pen);

  cairo_pattern_t *checks = cairo_pattern_create_for_surface (tile);
  cairo_pattern_set_extend (checks, CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (checks, CAIRO_FILTER_NEAREST);
  fill_with (cr, checks, frame);
  motley_paint_stretched (cr, image, frame);
}

void
motley_stroke_visibly (cairo_t *cr)
{
  cairo_set_source_rgba (cr, 0, 0, 0, 0.55);
  cairo_set_line_width (cr, 3.5);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
}

gboolean
motley_set_surface (cairo_surface_t **place, cairo_surface_t *surface)
{
  cairo_surface_t *old = *place;
  *place = cairo_surface_reference (surface);
  gboolean changed = old != surface;
  cairo_surface_destroy (old);
  return changed;
}

gboolean
motley_set_array (GPtrArray **place, GPtrArray *array)
{
  g_autoptr (GPtrArray) old = *place;
  *place = array != NULL ? g_ptr_array_ref (array) : NULL;
  return old != array;
}
