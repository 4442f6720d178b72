#pragma once

#include "host.h"
#include "source.h"

/* motley_dialog_run() over GIMP's window, in GIMP's theme. Cancel is G_IO_ERROR_CANCELLED. */
MotleySource *motley_ask_user (HostImage image, MotleySource *content, MotleyOrigin first_style,
                               MotleyParams *params, GError **error);
