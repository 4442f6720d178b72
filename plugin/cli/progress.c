#include "progress.h"

#include <stdio.h>
#include <unistd.h>
#ifdef G_OS_WIN32
#include <windows.h>
#endif

#define BAR_WIDTH 30

/* GLib's own way would turn letters into "?", in the C locale and on Windows. */
static void
print_to (FILE *stream, const char *text)
{
#ifdef G_OS_WIN32
  glong length;
  g_autofree wchar_t *wide = g_utf8_to_utf16 (text, -1, NULL, &length, NULL);
  /* This fails unless the stream is a console. */
  if (wide != NULL
      && WriteConsoleW ((HANDLE) _get_osfhandle (fileno (stream)), wide, length, &(DWORD){ 0 }, NULL))
    return;
#endif
  fputs (text, stream);
  fflush (stream);
}

static void
print_out (const char *text)
{
  print_to (stdout, text);
}

static void
print_error (const char *text)
{
  print_to (stderr, text);
}

void
console_start (void)
{
  g_set_print_handler (print_out);
  g_set_printerr_handler (print_error);
}

/* On Windows, asking also makes the console follow escape codes. */
static gboolean
is_terminal (void)
{
  return g_log_writer_supports_color (STDERR_FILENO);
}

void
say (const char *message)
{
  g_printerr ("%smotley: %s\n", is_terminal () ? "\r\033[K" : "", message);
}

static int shown_percent = -1; /* while there is no bar */

void
progress_bar_update (double fraction, int done, int total, gpointer data G_GNUC_UNUSED)
{
  int percent = (int) (100 * (done + fraction) / total);
  if (percent == shown_percent || !is_terminal ())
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
