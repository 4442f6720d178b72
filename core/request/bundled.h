/* The paintings that come with Motley. */
#pragma once

#include "source.h"

/* Their paths. The first is the style of a user who has made no choice. */
GPtrArray *bundled_list (void);

/* A bundled painting's translated title, or any other file's name. */
char *title_of_file (const char *path);

gboolean bundled_has (const char *path);
