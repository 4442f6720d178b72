/* A picture that is painted for a file, as an image with no display. request/host.h describes these
 * functions. */
#pragma once

#include "request/host.h"

Source *canvas_open_content (const RequestHost *host, const char *path, GError **error);

/* It is painted in the content's own image, so a content has one canvas only. */
gpointer canvas_new (const Source *content, const char *path, int width, int height, GError **error);
gboolean canvas_write (const MotleyRect *rect, const float *pixels, gpointer canvas, GError **error);
gboolean canvas_save (gpointer canvas, NewFile *file, const MotleyRecipe *recipe, GError **error);
void canvas_free (gpointer canvas);
