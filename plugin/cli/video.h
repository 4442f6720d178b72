/* Video files, through ffmpeg. */
#pragma once

#include "clip.h"

/* By the extension: whether it is read as a video, and whether a result can be one. */
gboolean video_has_name (const char *path);
gboolean video_is_written (const char *path);

Clip *video_open (const char *path, GError **error);

/* Encodes one blank frame into no file, so that what ffmpeg cannot do is known before the painting. */
gboolean video_can_write (const char *path, int width, int height, GError **error);
/* Into the reel's scratch file, in the format that the path names. `first` is the reel's first frame. */
gboolean video_write (const Reel *reel, const Timing *timing, const Input *first, const char *path,
                      GError **error);
