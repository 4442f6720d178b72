#pragma once

#include <gtk/gtk.h>

#include "studio.h"

/* A control for each of the group's rows in the parameter table. They store exactly the numbers they show. */
GtkWidget *motley_controls_new (MotleyStudio *studio, MotleyParamGroup group);
