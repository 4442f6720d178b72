/* Makes and scales cairo image surfaces. Any thread may call these, after babl_init(). */
#pragma once

#include <cairo.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

#include "model/camera.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_pattern_t, cairo_pattern_destroy)

/* How much a picture must shrink for cairo to hold and scale it. It is 1 for all but the very longest. */
int least_shrink (int width, int height);

/* Turns the engine's pixels into cairo's four premultiplied bytes each. */
void pixels_to_cairo (const float *pixels, gsize count, gboolean grey, guint8 *bytes);
/* The surface is smaller than the pixels by least_shrink(). */
cairo_surface_t *surface_from_pixels (const float *pixels, int width, int height, gboolean grey);
cairo_surface_t *surface_from_pixbuf (const GdkPixbuf *pixbuf);
Bounds surface_bounds (cairo_surface_t *surface);

/* Reads a picture file on another thread, to fit that size. The GTask's result is a GdkPixbuf, or NULL. */
void read_thumbnail (const char *path, int size, GCancellable *cancellable, GAsyncReadyCallback done,
                     gpointer data);

cairo_pattern_t *pattern_stretched (cairo_surface_t *image, Bounds bounds);
void fill_bounds (cairo_t *cr, cairo_pattern_t *pattern, Bounds bounds);
void paint_stretched (cairo_t *cr, cairo_surface_t *image, Bounds bounds);

/* These make *place refer to the object, which may be NULL, and return whether that is a change. */
gboolean set_surface (cairo_surface_t **place, cairo_surface_t *surface);
gboolean set_array (GPtrArray **place, GPtrArray *array);
