#include "progress.h"

#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 30

/* Not g_printerr(), which in the C locale would turn a name's letters into "?". */
void
say (const char *message)
{
  fprintf (stderr, "%smotley: %s\n", isatty (STDERR_FILENO) ? "\r\033[K" : "", message);
}

static int shown_percent = -1; /* while there is no bar */

void
progress_bar_update (double fraction, int done, int total, gpointer data G_GNUC_UNUSED)
{
  int percent = (int) (100 * (done + fraction) / total);
  if (percent == shown_percent || !isatty (STDERR_FILENO))
    return;
  shown_percent = percent;
  g_autofree char *filled = g_strnfill (percent * BAR_WIDTH / 100, '#');
  g_printerr ("\r[%-*s] %3d%%  %d/%d", BAR_WIDTH, filled, percent, done + 1, total);
}

void
progress_bar_erase (void)
{
  if (shown_percent >= 0)
    g_printerr ("\r\033[K");
}
