#pragma once

#include <libgimp/gimp.h>

#include "source.h"

/* motley_dialog_run() over GIMP's window, in GIMP's theme. Cancel is G_IO_ERROR_CANCELLED. */
MotleySource *motley_ask_user (gint32 image, MotleySource *content, MotleyOrigin first_style,
                               MotleyParams *params, GError **error);
