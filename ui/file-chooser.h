#pragma once

#include <gtk/gtk.h>

/* Asks for a picture file, starting at near_path if it is not NULL. Returns its path, or NULL. */
char *motley_choose_style_file (GtkWindow *parent, const char *near_path);
