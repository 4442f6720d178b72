/* The style's pictures side by side, under the studio's overlay. Dragging over one crops it. */
#pragma once

#include <gtk/gtk.h>

#include "studio.h"

GtkWidget *motley_style_view_new (MotleyStudio *studio);

/* These are about the picture last touched, or else the last in the mix. One of a folder has no crop. */
gboolean motley_style_view_can_crop (GtkWidget *view);
gboolean motley_style_view_is_cropped (GtkWidget *view);
void motley_style_view_toggle_crop (GtkWidget *view);
