#include "video.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "ffmpeg.h"
#include "film/film.h"
#include "paintable.h"
#include "recipe/folders.h"
#include "request/frame-names.h"

typedef struct
{
  FileClip clip;
  int width, height; /* upright */
  gboolean is_deep, has_alpha;
  const char *matrix; /* from its YUV to RGB, as ffmpeg names it */
  GBytes *profile;    /* NULL for sRGB */
  int tick[2], rate[2];
} Video;

gboolean
video_has_name (const char *path)
{
  return has_extension (path, "mp4|m4v|mov|3gp|mkv|webm|avi|mpe?g|vob|m2?ts|ts|ogv|wmv|flv|mxf|dv|y4m");
}

typedef struct
{
  const Video *video;
  Ffmpeg run;
  int next;
} Reader;

static gpointer
open_reader (const Clip *clip, GError **error)
{
  const Video *video = (const Video *) clip;
  static const char *const layouts[2][2] = { { "rgb24", "rgba" }, { "rgb48", "rgba64" } };
  g_autoptr (GStrvBuilder) arguments = ffmpeg_arguments ("ffmpeg");
  ffmpeg_add (arguments, "-nostdin -xerror");
  ffmpeg_add_input (arguments, video->clip.path);
  ffmpeg_add (arguments,
              "-map 0:V:0 -fps_mode passthrough -vf setpts=N,scale=%d:%d:in_color_matrix=%s:flags=bicubic+"
              "accurate_rnd+full_chroma_int+bitexact -enc_time_base %d/%d -pix_fmt %s -f rawvideo pipe:1",
              video->width, video->height, video->matrix, video->tick[0], video->tick[1],
              layouts[video->is_deep][video->has_alpha]);
  Reader reader = { .video = video };
  g_autofree char *cause = ffmpeg_start (&reader.run, arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  return cause == NULL || fail_to_read (error, video->clip.path, cause) ? g_memdup2 (&reader, sizeof reader)
                                                                        : NULL;
}

/* At the end of the frames, ffmpeg tells whether they were all. */
static gboolean
receive_frame (Reader *reader, void *samples, gsize size, GError **error)
{
  gsize received = 0;
  if (reader->run.process == NULL)
    return FALSE;
  g_input_stream_read_all (g_subprocess_get_stdout_pipe (reader->run.process), samples, size, &received, NULL,
                           NULL);
  if (received == size)
    return TRUE;
  g_autofree char *cause = ffmpeg_finish (&reader->run);
  if (cause != NULL || received > 0 || reader->next == 0)
    fail_to_read (error, reader->video->clip.path, cause ?: cause_damaged ());
  return FALSE;
}

static Source *
read_frame (gpointer data, int index, GError **error)
{
  Reader *reader = data;
  const Video *video = reader->video;
  g_autoptr (Image) image = vips_image_new_memory ();
  vips_image_init_fields (image, video->width, video->height, 3 + video->has_alpha,
                          video->is_deep ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR, VIPS_CODING_NONE,
                          video->is_deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB, 72 / 25.4,
                          72 / 25.4 * video->clip.pixel_aspect[0] / video->clip.pixel_aspect[1]);
  if (vips_image_write_prepare (image) != 0 || vips_image_wio_input (image) != 0)
    {
      fail_to_read (error, video->clip.path,
                    unless_memory_is_short (VIPS_IMAGE_SIZEOF_IMAGE (image), cause_damaged ()));
      return NULL;
    }
  for (; reader->next <= index; reader->next++)
    if (!receive_frame (reader, image->data, VIPS_IMAGE_SIZEOF_IMAGE (image), error))
      return NULL;
  if (video->profile != NULL)
    vips_image_set_blob_copy (image, VIPS_META_ICC_NAME, g_bytes_get_data (video->profile, NULL),
                              g_bytes_get_size (video->profile));
  g_autoptr (GBytes) no_file = g_bytes_new (NULL, 0);
  return input_to_source (input_decode (video->clip.path, image, no_file, error), video->clip.path);
}

static void
close_reader (gpointer data)
{
  g_autofree Reader *reader = data;
  ffmpeg_clear (&reader->run);
}

/* A frame with no time of its own, or with one that goes back, follows the last at the stream's rate. */
static gboolean
read_timing (const FileClip *clip, int count, Timing *timing, GError **error)
{
  const Video *video = (const Video *) clip;
  g_auto (GStrv) lines =
      ffprobe (clip->path, "V:0", "frame=best_effort_timestamp,pkt_duration,duration", error);
  if (lines == NULL)
    return FALSE;
  *timing =
      (Timing){ g_array_new (FALSE, FALSE, sizeof (gint64)), .tick = { video->tick[0], video->tick[1] } };
  gint64 usual = MAX (1, llround ((double) video->rate[1] / video->rate[0] / timing_seconds (timing, 1)));
  gint64 start = -usual, duration = usual;
  for (char **line = lines; *line != NULL; line++)
    {
      const char *time = ffprobe_value (*line, "best_effort_timestamp"),
                 *length = ffprobe_value (*line, "duration") ?: ffprobe_value (*line, "pkt_duration");
      gint64 lowest = timing->starts->len > 0 ? start + 1 : G_MININT32;
      if (time != NULL && !g_ascii_string_to_signed (time, 10, lowest, G_MAXINT64 / 2, &start, NULL))
        start += usual;
      if (time != NULL)
        g_array_append_val (timing->starts, start);
      if (length != NULL && !g_ascii_string_to_signed (length, 10, 1, G_MAXINT32, &duration, NULL))
        duration = usual;
    }
  do
    {
      start += duration;
      g_array_append_val (timing->starts, start);
    }
  while ((int) timing->starts->len <= count);
  return TRUE;
}

static void
free_video (Clip *clip)
{
  g_autofree Video *video = (Video *) clip;
  g_clear_pointer (&video->profile, g_bytes_unref);
  g_free (video->clip.path);
}

/* Empty if ffprobe has not said it. */
static const char *
fact (GStrv facts, const char *key)
{
  while (*facts != NULL && ffprobe_value (*facts, key) == NULL)
    facts++;
  return *facts != NULL ? ffprobe_value (*facts, key) : "";
}

/* From 4:3 or 1/25. If it is unknown, the fraction stays as it is. */
static void
read_fraction (const char *text, int fraction[2])
{
  char *end;
  gint64 above = g_ascii_strtoll (text, &end, 10),
         below = *end != '\0' ? g_ascii_strtoll (end + 1, NULL, 10) : 0;
  if (MIN (above, below) > 0)
    memcpy (fraction, (int[]){ (int) above, (int) below }, sizeof (int[2]));
}

static void
read_shape (Video *video, GStrv facts)
{
  int sides[] = { (int) g_ascii_strtoll (fact (facts, "width"), NULL, 10),
                  (int) g_ascii_strtoll (fact (facts, "height"), NULL, 10) },
      aspect[] = { 1, 1 };
  read_fraction (fact (facts, "sample_aspect_ratio"), aspect);
  /* ffmpeg turns the frames upright. */
  int turned = ABS (g_ascii_strtoll (fact (facts, "rotation"), NULL, 10)) % 180 == 90;
  video->width = sides[turned];
  video->height = sides[!turned];
  video->clip.pixel_aspect[0] = aspect[turned];
  video->clip.pixel_aspect[1] = aspect[!turned];
  /* Players take a large video that does not say its matrix as BT.709, and ffmpeg as BT.601. */
  video->matrix = g_str_equal (fact (facts, "color_space"), "unknown") && (sides[0] >= 1280 || sides[1] > 576)
                          && !g_str_has_prefix (fact (facts, "pix_fmt"), "yuvj")
                      ? "bt709"
                      : "auto";
}

static void
read_colors (Video *video, GStrv facts)
{
  const char *layout = fact (facts, "pix_fmt"), *primaries = fact (facts, "color_primaries");
  video->is_deep = g_regex_match_simple ("(9|1[0246]|48|64|f32)[lb]e$", layout, 0, 0);
  video->has_alpha = g_regex_match_simple ("^(yuva|gbrap|ya|rgba|bgra|argb|abgr)", layout, 0, 0);
  video->profile = color_tag_profile (g_str_equal (primaries, "bt2020")     ? 9
                                      : g_str_equal (primaries, "smpte431") ? 11
                                      : g_str_equal (primaries, "smpte432") ? 12
                                                                            : 0,
                                      0);
}

static char *
find_fault (const Video *video, GStrv facts)
{
  const char *transfer = fact (facts, "color_transfer");
  if (video->width <= 0 || video->height <= 0)
    return g_strdup (_ ("it has no frames."));
  if ((double) video->width * video->height > MOST_FRAME_MEGAPIXELS * 1e6)
    return g_strdup_printf (_ ("its frames have more than %d megapixels."), MOST_FRAME_MEGAPIXELS);
  if (g_str_equal (transfer, "smpte2084") || g_str_equal (transfer, "arib-std-b67"))
    return g_strdup (_ ("its colours are HDR. Export it as SDR, in Rec. 709."));
  return NULL;
}

Clip *
video_open (const char *path, GError **error)
{
  g_auto (GStrv) facts =
      ffprobe (path, "V:0",
               "stream=width,height,pix_fmt,sample_aspect_ratio,time_base,r_frame_rate,color_space,"
               "color_transfer,color_primaries:stream_side_data=rotation:format=start_time",
               error);
  if (facts == NULL)
    return NULL;
  Video video = { { { open_reader, read_frame, close_reader, free_video },
                    .read_timing = read_timing,
                    .is_video = TRUE,
                    .zero = g_ascii_strtod (fact (facts, "start_time"), NULL) },
                  .tick = { 1, DEFAULT_FRAME_RATE },
                  .rate = { DEFAULT_FRAME_RATE, 1 } };
  read_shape (&video, facts);
  g_autofree char *fault = find_fault (&video, facts);
  if (fault != NULL)
    {
      fail_to_read (error, path, fault);
      return NULL;
    }
  read_colors (&video, facts);
  read_fraction (fact (facts, "time_base"), video.tick);
  read_fraction (fact (facts, "r_frame_rate"), video.rate);
  video.clip.path = g_strdup (path);
  return g_memdup2 (&video, sizeof video);
}
