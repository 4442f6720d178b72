/* Films that are one file: animated GIF and WebP, and video. */
#pragma once

#include "input.h"
#include "request/host.h"

/* When the frames are shown. */
typedef struct
{
  GArray *starts; /* of gint64, in ticks: that of each frame, and then the end of the last */
  int tick[2];    /* in seconds, as a fraction */
  int plays;      /* 0 is for ever */
} Timing;

void timing_clear (Timing *timing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Timing, timing_clear)

static inline gint64
timing_start (const Timing *timing, guint frame)
{
  return g_array_index (timing->starts, gint64, frame);
}

static inline double
timing_seconds (const Timing *timing, gint64 ticks)
{
  return (double) ticks * timing->tick[0] / timing->tick[1];
}

typedef struct FileClip FileClip;
struct FileClip
{
  Clip base;
  char *path;
  /* Of at least so many frames. */
  gboolean (*read_timing) (const FileClip *clip, int count, Timing *timing, GError **error);
  gboolean is_video;
  int pixel_aspect[2];
  double zero; /* the second at which a video's file starts */
};

/* These four are a RequestHost's. */
Clip *clip_open (const char *path, GError **error);
gboolean clip_format_holds_film (const char *path);
gboolean clip_can_join (const char *path, int width, int height, int count, GError **error);
gboolean clip_join (const Reel *reel, NewFile *file, GError **error);
