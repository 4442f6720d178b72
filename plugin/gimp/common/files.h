/* Picture files, which GIMP reads and writes for us. */
#pragma once

#include "host.h"
#include "motley.h"
#include "request/new-file.h"

/* Returns a new image with no display, upright and with the file's colour tag as its profile. It refuses what
 * file_check_paintable() does. Delete the image soon: if the user cancels, nothing else will. */
HostImage load_image (const char *path, GError **error);

/* Loading or saving a file leaves its bar in GIMP's window, with a Cancel button that would kill the dialog.
 */
void end_file_progress (void);

/* Encodes an image of one layer into an open file, which the caller finishes, in the format of its extension.
 * The content's path is where the metadata to keep comes from. It and the recipe may be NULL. */
gboolean export_image (HostImage image, NewFile *file, const char *content_path, const MotleyRecipe *recipe,
                       GError **error);
