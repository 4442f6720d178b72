/* motley --doctor */
#pragma once

#include <glib.h>

/* Prints what it finds. True if the command can paint, there is a GIMP, and each loads the plug-in. */
gboolean doctor_run (void);
