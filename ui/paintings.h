/* The paintings that come with Motley. */
#pragma once

#include "source.h"

/* Their paths. The first is the style of a user who has made no choice. */
GPtrArray *motley_list_paintings (void);

/* A bundled painting's translated title, or any other file's name. */
char *motley_title_of_file (const char *path);

gboolean motley_is_painting (const char *path);

/* Opens a bundled painting without the host. That is much quicker, and gives the pixels that the command line
 * reads: GIMP decodes JPEG a little differently. It is small enough to be its own thumbnail. */
MotleySource *motley_open_painting (const char *path, GError **error);
