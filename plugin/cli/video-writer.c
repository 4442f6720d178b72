#include "video.h"

#include <signal.h>
#include <string.h>

#include "ffmpeg.h"
#include "recipe/folders.h"
#include "request/outputs.h"

#define H264 "libx264 -crf 16"

typedef struct
{
  const char *extensions;
  const char *muxer, *encoder; /* with their options */
  int ticks;                   /* in a second; 0 if it takes any */
  const char *copied_sound;    /* the codecs that it holds, as a regular expression */
  const char *sound_encoder;   /* for the others */
} VideoFormat;

static const VideoFormat formats[] = {
  { "mp4|m4v", "mp4 -movflags +faststart", H264, 0, "^(aac|mp3|e?ac3|alac)$", "aac" },
  { "mov", "mov -movflags +faststart", H264, 0, "^(aac|mp3|e?ac3|alac|pcm_[sf](16|24|32)[lb]e)$", "aac" },
  { "mkv", "matroska", H264, 1000, "^(aac|mp[23]|e?ac3|alac|flac|opus|vorbis|dts|pcm_[sf](16|24|32)le)$",
    "aac" },
  { "webm", "webm", "libvpx-vp9 -crf 20 -b:v 0 -cpu-used 4 -row-mt 1", 1000, "^(opus|vorbis)$", "libvorbis" },
};

static const VideoFormat *
video_format_of (const char *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (has_extension (path, formats[i].extensions))
      return &formats[i];
  return NULL;
}

gboolean
video_is_written (const char *path)
{
  return video_format_of (path) != NULL;
}

/* The frames go to ffmpeg as PPM pictures in IVF, the simplest container that has a time for each. */
typedef struct
{
  Ffmpeg run;
  GDataOutputStream *pipe;
  int width, height;
  guint8 *samples; /* of the frame to send, as RGB */
} Encoder;

static void
encoder_clear (Encoder *encoder)
{
  ffmpeg_clear (&encoder->run);
  g_clear_object (&encoder->pipe);
  g_free (encoder->samples);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Encoder, encoder_clear)

static gboolean
send_bytes (Encoder *encoder, const void *bytes, gsize size)
{
  return g_output_stream_write_all (G_OUTPUT_STREAM (encoder->pipe), bytes, size, NULL, NULL, NULL);
}

static char *
encoder_start (Encoder *encoder, GStrvBuilder *arguments, const int tick[2])
{
#ifdef G_OS_UNIX
  signal (SIGPIPE, SIG_IGN); /* if ffmpeg ends early, its own message is to be shown */
#endif
  char *cause = ffmpeg_start (&encoder->run, arguments, G_SUBPROCESS_FLAGS_STDIN_PIPE);
  if (cause != NULL)
    return cause;
  encoder->samples = g_malloc0 ((gsize) 3 * encoder->width * encoder->height);
  encoder->pipe = g_data_output_stream_new (g_subprocess_get_stdin_pipe (encoder->run.process));
  g_data_output_stream_set_byte_order (encoder->pipe, G_DATA_STREAM_BYTE_ORDER_LITTLE_ENDIAN);
  send_bytes (encoder, "DKIF\0\0\x20\0PPM ", 12);
  const guint32 header[] = { encoder->width | (guint32) encoder->height << 16, tick[1], tick[0], 0, 0 };
  for (gsize i = 0; i < G_N_ELEMENTS (header); i++)
    g_data_output_stream_put_uint32 (encoder->pipe, header[i], NULL, NULL);
  return NULL;
}

static gboolean
encoder_send (Encoder *encoder, gint64 start)
{
  g_autofree char *header = g_strdup_printf ("P6\n%d %d\n255\n", encoder->width, encoder->height);
  gsize size = (gsize) 3 * encoder->width * encoder->height;
  return g_data_output_stream_put_uint32 (encoder->pipe, strlen (header) + size, NULL, NULL)
         && g_data_output_stream_put_int64 (encoder->pipe, start, NULL, NULL)
         && send_bytes (encoder, header, strlen (header)) && send_bytes (encoder, encoder->samples, size);
}

static char *
encoder_finish (Encoder *encoder)
{
  g_output_stream_close (G_OUTPUT_STREAM (encoder->pipe), NULL, NULL);
  return ffmpeg_finish (&encoder->run);
}

#define FROM_PIPE "-f ivf -c:v ppm -i pipe:0"

/* Colour at half the resolution is what every player shows, but it needs even sides. */
static void
add_encoding (GStrvBuilder *arguments, const VideoFormat *format, const Encoder *encoder, const int aspect[2])
{
  ffmpeg_add (
      arguments,
      "-map 0:v -vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"
      "format=%s,setsar=%d/"
      "%d:max=65535,setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv -c:v %s",
      (encoder->width | encoder->height) % 2 == 0 ? "yuv420p" : "yuv444p", aspect[0], aspect[1],
      format->encoder);
}

gboolean
video_can_write (const char *path, int width, int height, GError **error)
{
  g_auto (Encoder) encoder = { .width = width, .height = height };
  g_autoptr (GStrvBuilder) arguments = ffmpeg_arguments ("ffmpeg");
  ffmpeg_add (arguments, FROM_PIPE);
  add_encoding (arguments, video_format_of (path), &encoder, (int[]){ 1, 1 });
  ffmpeg_add (arguments, "-f null -");
  g_autofree char *cause = encoder_start (&encoder, arguments, (int[]){ 1, 25 });
  if (cause == NULL)
    {
      encoder_send (&encoder, 0);
      cause = encoder_finish (&encoder);
    }
  return cause == NULL || output_refuse (error, path, cause);
}

static void
add_seconds (GStrvBuilder *arguments, const char *option, double seconds)
{
  ffmpeg_add (arguments, "%s %.0fus", option, 1e6 * seconds);
}

/* The codec of each of the clip's sound tracks. */
static GStrv
list_sounds (const FileClip *clip, GError **error)
{
  return clip != NULL && clip->is_video ? ffprobe (clip->path, "a", "stream=codec_name", error)
                                        : g_new0 (char *, 1);
}

/* The sound keeps its place against the frames. For a range of them, it is cut to that range. */
static void
add_inputs_with_sound (GStrvBuilder *arguments, const Reel *reel, const Timing *timing)
{
  const FileClip *clip = (const FileClip *) reel->clip;
  double start = MAX (0, timing_seconds (timing, timing_start (timing, 0)) - clip->zero);
  gboolean starts_late = reel->recipe->first_frame > 1;
  add_seconds (arguments, "-itsoffset", starts_late ? 0 : start);
  ffmpeg_add (arguments, FROM_PIPE);
  if (starts_late)
    add_seconds (arguments, "-ss", start);
  if (timing->starts->len > reel->paths->len + 1)
    add_seconds (arguments, "-to",
                 timing_seconds (timing, timing_start (timing, reel->paths->len)) - clip->zero);
  ffmpeg_add_input (arguments, clip->path);
}

/* A track that ffmpeg does not know, such as a phone's spatial sound, is left out. */
static void
add_sounds (GStrvBuilder *arguments, const VideoFormat *format, GStrv sounds, gboolean may_copy)
{
  for (int track = 0, kept = 0; sounds[track] != NULL; track++)
    {
      const char *codec = ffprobe_value (sounds[track], "codec_name") ?: "unknown";
      if (!g_str_equal (codec, "unknown"))
        ffmpeg_add (arguments, "-map 1:a:%d? -c:a:%d %s", track, kept++,
                    may_copy && g_regex_match_simple (format->copied_sound, codec, 0, 0)
                        ? "copy"
                        : format->sound_encoder);
    }
}

/* IVF does not say how long the last frame stays, so every frame is given that time. The others end where the
 * next starts all the same. The encoder counts in the container's own ticks, since setts mixes the two up. */
static void
add_timing (GStrvBuilder *arguments, const VideoFormat *format, const Timing *timing, guint count)
{
  int ticks = format->ticks ?: timing->tick[1];
  double last = timing_seconds (timing, timing_start (timing, count) - timing_start (timing, count - 1));
  ffmpeg_add (arguments,
              "-fps_mode passthrough -enc_time_base:v 1/%d -bsf:v setts=pts=PTS:dts=DTS:duration=%.0f", ticks,
              last * ticks);
  if (format->ticks == 0)
    ffmpeg_add (arguments, "-video_track_timescale %d", ticks);
}

gboolean
video_write (const Reel *reel, const Timing *timing, const Input *first, const char *path, GError **error)
{
  const VideoFormat *format = video_format_of (path);
  const FileClip *clip = (const FileClip *) reel->clip;
  g_auto (GStrv) sounds = list_sounds (clip, error);
  if (sounds == NULL)
    return FALSE;
  g_auto (Encoder) encoder = { .width = first->image->Xsize, .height = first->image->Ysize };
  g_autoptr (GStrvBuilder) arguments = ffmpeg_arguments ("ffmpeg");
  if (*sounds != NULL)
    add_inputs_with_sound (arguments, reel, timing);
  else
    ffmpeg_add (arguments, FROM_PIPE);
  add_encoding (arguments, format, &encoder, clip != NULL ? clip->pixel_aspect : (int[]){ 1, 1 });
  add_timing (arguments, format, timing, reel->paths->len);
  add_sounds (arguments, format, sounds, reel->recipe->first_frame == 1);
  /* As in a picture, the place and the camera are dropped. */
  ffmpeg_add (arguments, "-map_metadata:g -1 -map_chapters -1 -f %s -y", format->muxer);
  ffmpeg_add_file (arguments, reel->scratch);

  g_autofree char *cause = encoder_start (&encoder, arguments, timing->tick);
  for (guint i = 0; cause == NULL && i < reel->paths->len; i++)
    {
      if (!input_read_bytes (reel->paths->pdata[i], encoder.width, encoder.height, 3, encoder.samples, error))
        return FALSE;
      if (!encoder_send (&encoder, timing_start (timing, i) - timing_start (timing, 0)))
        break;
    }
  cause = cause ?: encoder_finish (&encoder);
  return cause == NULL || output_refuse (error, path, cause);
}
