/* Cairo helpers that the dialog's pictures share. They call no GTK, so any thread may use them. */
#pragma once

#include <gdk/gdk.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_pattern_t, cairo_pattern_destroy)

/* Marks what is chosen or locked, on any picture and in any theme. */
#define MOTLEY_ACCENT 0.21, 0.52, 0.89

/* The largest rectangle of that shape, centred in the room, on whole pixels. */
cairo_rectangle_t motley_fit (double width, double height, cairo_rectangle_t room);

void motley_add_rectangle (cairo_t *cr, cairo_rectangle_t rect);

cairo_pattern_t *motley_pattern_stretched (cairo_surface_t *image, cairo_rectangle_t frame);
/* The image may be NULL. */
void motley_paint_stretched (cairo_t *cr, cairo_surface_t *image, cairo_rectangle_t frame);
/* The same over GIMP's sign for transparency. */
void motley_paint_on_checks (cairo_t *cr, cairo_surface_t *image, cairo_rectangle_t frame);

/* Strokes the path in white with a dark rim, so that it shows on any picture. */
void motley_stroke_visibly (cairo_t *cr);

/* Makes *place refer to the surface, which may be NULL. Returns whether that is a change. */
gboolean motley_set_surface (cairo_surface_t **place, cairo_surface_t *surface);
/* The same for an array, such as one of surfaces. */
gboolean motley_set_array (GPtrArray **place, GPtrArray *array);
