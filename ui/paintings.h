/* The paintings that come with Motley. */
#pragma once

#include <glib.h>

/* Their paths. The first is the style of a user who has made no choice. */
GPtrArray *motley_list_paintings (void);

/* A bundled painting's translated title, or any other file's name. */
char *motley_title_of_file (const char *path);
