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

void
progress_bar_update (double fraction, gpointer data)
{
  ProgressBar *bar = data;
  int percent = (int) (100 * (bar->done + fraction) / bar->count);
  if (percent + 1 == bar->shown || !isatty (STDERR_FILENO))
    return;
  bar->shown = percent + 1;
  g_autofree char *filled = g_strnfill (percent * BAR_WIDTH / 100, '#');
  g_printerr ("\r[%-*s] %3d%%  %d/%d", BAR_WIDTH, filled, percent, bar->done + 1, bar->count);
}

void
progress_bar_erase (ProgressBar *bar)
{
  if (bar->shown > 0)
    g_printerr ("\r\033[K");
}
