#pragma once

#include "request/source.h"
#include "target.h"

/* dialog_run() over GIMP's window, in GIMP's theme. It starts from the recipe, which may be NULL, and
 * shows the notice. Add layer paints at the target meanwhile, and appends the new HostItems to layers.
 * Returns the Variations that remain to be painted, of a content that it may have replaced. Cancel is
 * G_IO_ERROR_CANCELLED. */
GPtrArray *ask_user (const Target *target, Source **content, const MotleyRecipe *recipe, const char *notice,
                     GArray *layers, GError **error);
