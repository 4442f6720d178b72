/* What goes to standard error: messages, and on a terminal a progress bar. */
#pragma once

#include <glib.h>

/* From any thread. It takes the place of a bar. */
void say (const char *message);

typedef struct
{
  int done, count; /* pictures */
  int shown;       /* percent, plus 1; 0 while there is no bar */
} ProgressBar;

/* For MotleyMonitor: the fraction is of the current picture. */
void progress_bar_update (double fraction, gpointer bar);
void progress_bar_erase (ProgressBar *bar);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ProgressBar, progress_bar_erase)
