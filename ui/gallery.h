#pragma once

#include <gtk/gtk.h>

#include "studio.h"

/* Gives a menu button a popover of styles: paintings, recent files, open layers and any other file. The one
 * chosen takes the place of the current styles, or is mixed with them. */
void motley_gallery_attach (GtkWidget *menu_button, MotleyStudio *studio, gboolean mixed);

/* Makes files and folders that are dropped on the widget the styles. */
void motley_accept_dropped_styles (GtkWidget *widget, MotleyStudio *studio);
