/* Runs the system's ffmpeg and ffprobe. No shell sees the arguments. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  const char *program;
  GSubprocess *process;
  GThread *listener; /* it gives the first line of the program's complaints */
} Ffmpeg;

/* A program's arguments so far. Its messages are limited to errors. */
GStrvBuilder *ffmpeg_arguments (const char *program);
/* Adds arguments that have spaces between them and none inside. They must not hold a file's name. */
void ffmpeg_add (GStrvBuilder *arguments, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds a name that is taken as a local file's, whatever it holds. */
void ffmpeg_add_file (GStrvBuilder *arguments, const char *path);
/* Adds a video as an input. It cannot be a playlist, or anything else that leads to another file or host. */
void ffmpeg_add_input (GStrvBuilder *arguments, const char *path);

/* These return the cause of a failure, as the end of a sentence about the file, or NULL. The flags say which
 * of the standard input and output is a pipe. */
char *ffmpeg_start (Ffmpeg *run, GStrvBuilder *arguments, GSubprocessFlags flags);
char *ffmpeg_finish (Ffmpeg *run);

/* Ends a program that was not finished. */
void ffmpeg_clear (Ffmpeg *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Ffmpeg, ffmpeg_clear)

/* What ffprobe says of these entries of a video's streams, as lines of "key=value". */
GStrv ffprobe (const char *path, const char *streams, const char *entries, GError **error);
/* The value if the line has that key, or else NULL. */
const char *ffprobe_value (const char *line, const char *key);
