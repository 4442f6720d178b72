/* Picture files, which GIMP reads and writes for us. */
#pragma once

#include "host.h"
#include "source.h"

/* A new image with no display. Delete it soon: if the user cancels, nothing else will. */
HostImage motley_load_image (const char *path, GError **error);

/* Saves an image of one layer in the format of the path's extension, whole or not at all. */
gboolean motley_save_image (HostImage image, const char *path, GError **error);

/* Fails if the path is that of one of the styles, which are MotleySources, or of an open image. */
gboolean motley_check_not_an_input (const char *path, const GPtrArray *styles, GError **error);

/* Writes the file that params->heat_map names. */
gboolean motley_save_heat_map (MotleyPair *pair, const MotleyParams *params, GError **error);
