#include "clip.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#include "animation.h"
#include "output.h"
#include "paintable.h"
#include "recipe/folders.h"
#include "request/frame-names.h"
#include "request/outputs.h"
#include "stamp.h"
#include "video.h"

void
timing_clear (Timing *timing)
{
  g_clear_pointer (&timing->starts, g_array_unref);
}

Clip *
clip_open (const char *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return video_has_name (path) ? video_open (path, error) : animation_open (path, error);
  /* A film is read several times, and a pipe can be read only once. */
  if (video_has_name (path))
    fail_to_read (error, path,
                  g_access (path, R_OK) != 0 ? g_strerror (errno) : _ ("it is not a plain file."));
  return NULL;
}

gboolean
clip_format_holds_film (const char *path)
{
  return has_extension (path, "gif|webp") || video_is_written (path);
}

gboolean
clip_can_join (const char *path, int width, int height, int count, GError **error)
{
  if (video_is_written (path))
    return video_can_write (path, width, height, error);
  if ((gint64) height * count >= VIPS_MAX_COORD)
    return output_refuse (error, path, _ ("the frames are too many for libvips. Write a video."));
  return output_check_sides (path, format_of (path, NULL), width, height, error);
}

/* Of the reel's own frames. */
static gboolean
time_reel (const Reel *reel, Timing *timing, GError **error)
{
  const MotleyRecipe *recipe = reel->recipe;
  const FileClip *clip = (const FileClip *) reel->clip;
  if (clip == NULL)
    {
      double rate = recipe->frame_rate > 0 ? recipe->frame_rate : DEFAULT_FRAME_RATE;
      *timing = (Timing){ g_array_new (FALSE, FALSE, sizeof (gint64)),
                          .tick = { 1000, (int) lround (1000 * rate) } };
      for (gint64 i = 0; i <= reel->paths->len; i++)
        g_array_append_val (timing->starts, i);
      return TRUE;
    }
  if (!clip->read_timing (clip, recipe->last_frame, timing, error))
    return FALSE;
  g_array_remove_range (timing->starts, 0, recipe->first_frame - 1);
  return TRUE;
}

gboolean
clip_join (const Reel *reel, NewFile *file, GError **error)
{
  g_auto (Timing) timing = { 0 };
  g_autoptr (Input) first =
      time_reel (reel, &timing, error) ? input_open (reel->paths->pdata[0], error) : NULL;
  if (first == NULL
      || !(video_is_written (file->path) ? video_write : animation_write) (reel, &timing, first, file->path,
                                                                           error))
    return FALSE;
  g_autoptr (GBytes) joined = file_bytes (reel->scratch);
  return (joined != NULL && stamp_copy (&(Stamp){ reel->recipe, .metadata = first->metadata }, joined, file))
         || output_refuse (error, file->path, g_strerror (errno));
}
