#include "ffmpeg.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "paintable.h"

/* ffmpeg's names for the containers that hold their own frames. */
#define CONTAINERS "mov,matroska,avi,mpeg,mpegvideo,mpegts,ogg,asf,flv,mxf,dv,yuv4mpegpipe"

GStrvBuilder *
ffmpeg_arguments (const char *program)
{
  GStrvBuilder *arguments = g_strv_builder_new ();
  ffmpeg_add (arguments, "%s -v error", program);
  return arguments;
}

void
ffmpeg_add (GStrvBuilder *arguments, const char *format, ...)
{
  va_list values;
  va_start (values, format);
  g_autofree char *text = g_strdup_vprintf (format, values);
  va_end (values);
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  g_strv_builder_addv (arguments, (const char **) words);
}

void
ffmpeg_add_file (GStrvBuilder *arguments, const char *path)
{
  g_autofree char *url = g_strconcat ("file:", path, NULL);
  g_strv_builder_add (arguments, url);
}

void
ffmpeg_add_input (GStrvBuilder *arguments, const char *path)
{
  ffmpeg_add (arguments, "-protocol_whitelist file -format_whitelist " CONTAINERS " -i");
  ffmpeg_add_file (arguments, path);
}

/* All are read, so that the program never waits for room in the pipe. */
static gpointer
listen_to (gpointer process)
{
  g_autoptr (GDataInputStream) lines = g_data_input_stream_new (g_subprocess_get_stderr_pipe (process));
  char *first = g_data_input_stream_read_line (lines, NULL, NULL, NULL);
  while (g_input_stream_skip (G_INPUT_STREAM (lines), 4096, NULL, NULL) > 0)
    continue;
  return first;
}

char *
ffmpeg_start (Ffmpeg *run, GStrvBuilder *arguments, GSubprocessFlags flags)
{
  g_auto (GStrv) words = g_strv_builder_end (arguments);
  g_autoptr (GError) failure = NULL;
  *run = (Ffmpeg){ g_intern_string (words[0]),
                   .process = g_subprocess_newv ((const char **) words,
                                                 flags | G_SUBPROCESS_FLAGS_STDERR_PIPE, &failure) };
  if (g_error_matches (failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
    return g_strdup_printf (
        _ ("video needs the program %s, which was not found. Install the package ffmpeg."), run->program);
  if (failure != NULL)
    return g_strdup (failure->message);
  run->listener = g_thread_new ("listen", listen_to, run->process);
  return NULL;
}

char *
ffmpeg_finish (Ffmpeg *run)
{
  gboolean has_succeeded = g_subprocess_wait_check (run->process, NULL, NULL);
  g_autofree char *line = g_thread_join (g_steal_pointer (&run->listener));
  g_clear_object (&run->process);
  /* Of a Matroska file that is cut short, ffmpeg only complains. */
  if (line != NULL && strstr (line, "ended prematurely") != NULL)
    return g_strdup (cause_damaged ());
  if (has_succeeded)
    return NULL;
  if (line == NULL)
    return g_strdup_printf (_ ("%s has failed."), run->program);
  /* A line may start with the name and the address of a part of ffmpeg, in brackets. */
  const char *bracket = *line == '[' ? strstr (line, "] ") : NULL;
  g_autofree char *said = g_utf8_make_valid (bracket != NULL ? bracket + 2 : line, -1);
  return g_strdup_printf (_ ("%s has failed, and says: %s"), run->program, said);
}

void
ffmpeg_clear (Ffmpeg *run)
{
  if (run->process == NULL)
    return;
  g_subprocess_force_exit (run->process);
  g_free (ffmpeg_finish (run));
}

GStrv
ffprobe (const char *path, const char *streams, const char *entries, GError **error)
{
  g_autoptr (GStrvBuilder) arguments = ffmpeg_arguments ("ffprobe"), lines = g_strv_builder_new ();
  ffmpeg_add (arguments, "-select_streams %s -show_entries %s -of default=noprint_wrappers=1", streams,
              entries);
  ffmpeg_add_input (arguments, path);
  g_auto (Ffmpeg) run = { 0 };
  g_autofree char *cause = ffmpeg_start (&run, arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  if (cause == NULL)
    {
      g_autoptr (GDataInputStream) output =
          g_data_input_stream_new (g_subprocess_get_stdout_pipe (run.process));
      for (char *line; (line = g_data_input_stream_read_line (output, NULL, NULL, NULL)) != NULL;
           g_free (line))
        g_strv_builder_add (lines, g_strchomp (line));
      cause = ffmpeg_finish (&run);
    }
  if (cause == NULL)
    return g_strv_builder_end (lines);
  fail_to_read (error, path, cause);
  return NULL;
}

const char *
ffprobe_value (const char *line, const char *key)
{
  return g_str_has_prefix (line, key) && line[strlen (key)] == '=' ? line + strlen (key) + 1 : NULL;
}
