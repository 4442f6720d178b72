/* Style files used lately. They are in the desktop's list, so its privacy settings apply. */
#pragma once

#include <glib.h>

/* Ignores NULL, and the bundled paintings. */
void motley_note_recent_style (const char *path);

/* The paths of those that still exist, newest first. */
GPtrArray *motley_list_recent_styles (guint most);
