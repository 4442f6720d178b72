/* The large picture: the content until there is a preview, then what OK would leave in the image. */
#pragma once

#include <gtk/gtk.h>

#include "source.h"

#define MOTLEY_TYPE_VIEW (motley_view_get_type ())
G_DECLARE_FINAL_TYPE (MotleyView, motley_view, MOTLEY, VIEW, GtkDrawingArea)

GtkWidget *motley_view_new (MotleySource *content);

/* NULL goes back to the content. */
void motley_view_set_preview (MotleyView *view, GdkPixbuf *preview);

/* Shows a picture in its own shape, in place of the preview. */
void motley_view_set_style_picture (MotleyView *view, GdkPixbuf *picture);
