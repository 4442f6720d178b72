/* A control for each row of the parameter table, and Reroll. */
#pragma once

#include <gtk/gtk.h>

#include "motley.h"

/* The cause is the name of the setting that the user changed, or "reroll". */
typedef void (*MotleyChangedFunc) (const char *cause, gpointer data);

/* The controls edit params in place, so it must outlive them. They store exactly the numbers they show. */
GtkWidget *motley_controls_new (MotleyParams *params, MotleyChangedFunc changed, gpointer data);
