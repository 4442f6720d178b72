#pragma once

#include <gtk/gtk.h>

#include "studio.h"

/* The preview with its tools, and the notices and progress that are laid over it. */
GtkWidget *motley_stage_new (MotleyStudio *studio);
