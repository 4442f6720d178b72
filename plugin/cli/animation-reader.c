#include "animation.h"

#include <glib/gi18n-lib.h>

#include "container.h"
#include "paintable.h"

/* Viewers show a frame for this long if its file asks for 10 ms or less. */
#define UNSTATED_DELAY 100

typedef struct
{
  FileClip clip;
  GBytes *file;
} Animation;

/* All the frames, one below the other. Read them from the top down. */
static VipsImage *
load_pages (const Animation *animation, GError **error)
{
  VipsImage *pages = vips_image_new_from_buffer (
      g_bytes_get_data (animation->file, NULL), g_bytes_get_size (animation->file), "", "n", -1, "access",
      VIPS_ACCESS_SEQUENTIAL, "fail_on", VIPS_FAIL_ON_TRUNCATED, NULL);
  if (pages == NULL)
    fail_to_read (error, animation->clip.path, _ ("it is damaged, or its frames are too many for libvips."));
  return pages;
}

typedef struct
{
  const Animation *animation;
  VipsImage *pages;
} Reader;

static gpointer
open_reader (const Clip *clip, GError **error)
{
  Reader reader = { (const Animation *) clip, load_pages ((const Animation *) clip, error) };
  return reader.pages != NULL ? g_memdup2 (&reader, sizeof reader) : NULL;
}

static Source *
read_frame (gpointer data, int index, GError **error)
{
  const Reader *reader = data;
  const Animation *animation = reader->animation;
  int height = vips_image_get_page_height (reader->pages);
  if (index >= reader->pages->Ysize / height)
    return NULL;
  g_autoptr (Image) page = g_object_ref (reader->pages);
  if (!APPLY (vips_crop, page, 0, index * height, reader->pages->Xsize, height, NULL))
    {
      fail_to_read (error, animation->clip.path, cause_damaged ());
      return NULL;
    }
  /* Only the first frame's metadata is used. */
  g_autoptr (GBytes) file = index == 0 ? g_bytes_ref (animation->file) : g_bytes_new (NULL, 0);
  return input_to_source (input_decode (animation->clip.path, page, file, error), animation->clip.path);
}

static void
close_reader (gpointer data)
{
  g_autofree Reader *reader = data;
  g_object_unref (reader->pages);
}

static gboolean
read_timing (const FileClip *clip, int count, Timing *timing, GError **error)
{
  g_autoptr (Image) pages = load_pages ((const Animation *) clip, error);
  if (pages == NULL)
    return FALSE;
  *timing = (Timing){ g_array_new (FALSE, FALSE, sizeof (gint64)), .tick = { 1, 1000 } };
  int *delays = NULL, stated = 0;
  vips_image_get_array_int (pages, "delay", &delays, &stated);
  vips_image_get_int (pages, "loop", &timing->plays);
  gint64 start = 0;
  for (int i = 0; i <= count; i++)
    {
      g_array_append_val (timing->starts, start);
      start += i < stated && delays[i] > 10 ? delays[i] : UNSTATED_DELAY;
    }
  return TRUE;
}

static void
free_animation (Clip *clip)
{
  g_autofree Animation *animation = (Animation *) clip;
  g_bytes_unref (animation->file);
  g_free (animation->clip.path);
}

Clip *
animation_open (const char *path, GError **error)
{
  g_autoptr (GBytes) file = file_bytes (path);
  int count = file != NULL ? file_count_frames (file) : 0;
  if (count < 0)
    fail_to_read (error, path, cause_damaged ());
  if (count <= 1)
    return NULL;
  /* libvips decodes all the frames of a WebP file at once. Past this size, it puts them in a temporary file.
   */
  g_setenv ("VIPS_DISC_THRESHOLD", "8m", FALSE);
  Animation animation = { { { open_reader, read_frame, close_reader, free_animation },
                            g_strdup (path),
                            read_timing,
                            .pixel_aspect = { 1, 1 } },
                          g_steal_pointer (&file) };
  return g_memdup2 (&animation, sizeof animation);
}
