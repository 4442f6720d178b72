/* What goes to standard error: messages, and on a terminal a progress bar. */
#pragma once

#include <glib.h>

/* Has g_print() and g_printerr() show any letter. */
void console_start (void);

/* From any thread. It takes the place of a bar. */
void say (const char *message);

/* For BatchPlan. */
void progress_bar_update (double fraction, int done, int total, gpointer data);
void progress_bar_erase (void);
