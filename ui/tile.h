/* One thumbnail in the strip: a button with its seed, star and marks. */
#pragma once

#include <gtk/gtk.h>

#include "studio.h"

/* A click goes to that place of the studio's; one on the star also stars it. */
GtkWidget *motley_tile_new (MotleyStudio *studio, guint place);

/* Shows what is at its place now. It is cheap where nothing has changed. */
void motley_tile_refresh (GtkWidget *tile);

/* A seed, or for a relative such as “3 → 7”. */
char *motley_describe_seed (const MotleyParams *params);
