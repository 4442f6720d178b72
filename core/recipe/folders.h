/* What Motley's own hosts need to know of files and folders, beyond motley.h. */
#pragma once

#include "motley.h"

/* The same for all paths to one file, through any links, even if it does not exist yet. */
char *file_key (const char *path);

/* Whether a file of this name, which has no folder, is among a folder's pictures. */
gboolean is_picture_name (const char *name);

/* The choices are a regular expression, such as "png|jpe?g". Capitals do not matter. */
gboolean has_extension (const char *path, const char *choices);

/* Unlike g_canonicalize_filename(), it leads to the same file where ".." follows a link. A relative path
 * starts from the folder, or if that is NULL from the current one. */
char *file_absolute_path (const char *path, const char *folder);

/* A sentence that names what motley_list_pictures() leaves out of a folder, but for hidden files. NULL if
 * there is nothing. */
char *folder_passed_over (const char *path);
