#pragma once

#include <gdk/gdk.h>

/* Turns the engine's pixels into ones to draw. Call babl_init() first. */
cairo_surface_t *motley_surface_from_pixels (const float *pixels, int width, int height, gboolean grey);
