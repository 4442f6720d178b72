/* The tool at hand, on the pictures of one view: a click takes a thing, and a drag brushes. A picture is
 * ON_CONTENT or an index into the styles, and its bounds are where all of it lies in the view, whatever its
 * crop. */
#pragma once

#include "helpers.h"
#include "tasks/previews.h"

typedef struct Marker Marker;

/* It redraws the view whenever the marks change. */
Marker *marker_new (DialogState *state, Previews *previews, GtkWidget *view);
void marker_free (Marker *marker);
/* Call it whenever the previews change. */
void marker_refresh (Marker *marker);

gboolean marker_acts_on (const Marker *marker, int picture);
/* While a button is down, the picture and its bounds stay those of the press. */
void marker_point (Marker *marker, int picture, Bounds bounds, Point pointer);
void marker_leave (Marker *marker);
void marker_press (Marker *marker, const GdkEventButton *event);
void marker_release (Marker *marker);
/* Page Up and Page Down go through the things, and Space clicks one. Returns whether it took the key. */
gboolean marker_key (Marker *marker, int picture, const GdkEventKey *event);

void marker_draw (Marker *marker, cairo_t *cr, int picture, Bounds bounds);
