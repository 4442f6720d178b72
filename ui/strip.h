#pragma once

#include <gtk/gtk.h>

#include "studio.h"

/* The row of variations, made and upcoming, with the buttons that act on the current one. */
GtkWidget *motley_strip_new (MotleyStudio *studio);

/* Gives the keyboard to the current variation. */
void motley_strip_focus (GtkWidget *strip);
