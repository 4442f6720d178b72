/* The pictures that the user keeps in Motley's folder of styles. */
#pragma once

#include "motley.h"

char *own_styles_folder (void);
/* Their paths, in the order of their names. */
GPtrArray *own_styles_list (void);

/* The path that a style's name stands for: a file or folder of that name, else one of the user's own with or
 * without its extension, else a bundled style. Fails if it fits several of the user's own. */
char *style_path_for (const char *name, GError **error);
