/* The mask that the lock brush paints on: a cairo A8 surface of the content's shape, 255 where locked. */
#pragma once

#include <cairo.h>

#include "pixels.h"
#include "request/source.h"

/* Starts as the lock's mask, or empty for NULL. */
cairo_surface_t *motley_lock_mask_new (const Source *content, const MotleyLock *lock);

/* The frame is where the whole mask lies, in the coordinates of the points and the width. */
void motley_lock_mask_stroke (cairo_surface_t *mask, cairo_rectangle_t frame, GdkPoint from, GdkPoint to,
                              double width, gboolean erases);
void motley_lock_mask_invert (cairo_surface_t *mask);

/* Outlines what is locked, and may tint it. */
void motley_lock_mask_draw (cairo_surface_t *mask, cairo_t *cr, cairo_rectangle_t frame, gboolean tinted);

/* With packed rows. Free it with g_free(). */
guint8 *motley_lock_mask_bytes (cairo_surface_t *mask, int *width, int *height);
