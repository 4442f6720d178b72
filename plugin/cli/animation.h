/* Animated GIF and WebP, through libvips, a frame at a time. */
#pragma once

#include "clip.h"

/* NULL with no error for any other file. */
Clip *animation_open (const char *path, GError **error);

/* Into the reel's scratch file, in the format that the path names. `first` is the reel's first frame. */
gboolean animation_write (const Reel *reel, const Timing *timing, const Input *first, const char *path,
                          GError **error);
