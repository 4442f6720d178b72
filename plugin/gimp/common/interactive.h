#pragma once

#include "target.h"

/* Shows the dialog over GIMP's window, in GIMP's theme, and paints what the user chooses. On a result it
 * starts from the recipe. Returns the new layers' HostItems. Cancel is G_IO_ERROR_CANCELLED. */
GArray *interactive_run (Target *target, GError **error);
