#pragma once

#include <gtk/gtk.h>

#include "studio.h"

/* A button whose popover applies, saves and deletes named presets. */
GtkWidget *motley_preset_menu_new (MotleyStudio *studio);
