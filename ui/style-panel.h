#pragma once

#include <gtk/gtk.h>

#include "studio.h"

/* Shows the styles, and lets the user choose, mix, weigh and crop them. */
GtkWidget *motley_style_panel_new (MotleyStudio *studio);
