#include "frames.h"

#include <glib/gi18n-lib.h>

#include "frame-names.h"
#include "recipe/recipe.h"

static const Content *
frame_at (const Frames *frames, int index)
{
  return &g_array_index (frames->contents, Content, index);
}

static int
compare_frames (gconstpointer a, gconstpointer b)
{
  return frame_names_compare (((const Content *) a)->path, ((const Content *) b)->path);
}

Frames *
frames_new (const RequestHost *host, const char *path, GError **error)
{
  g_autoptr (Frames) frames = g_new (Frames, 1);
  *frames = (Frames){ host, .path = g_strdup (path) };
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    frames->contents = contents_list_folder (host, path, error);
  else if (host->open_clip != NULL && (frames->clip = host->open_clip (path, error)) != NULL)
    frames->contents = contents_new ();
  if (frames->contents == NULL)
    return NULL;
  g_array_sort (frames->contents, compare_frames);
  return g_steal_pointer (&frames);
}

void
frames_free (Frames *frames)
{
  g_clear_pointer (&frames->film, film_free);
  g_clear_pointer (&frames->first, source_unref);
  g_clear_pointer (&frames->contents, g_array_unref);
  if (frames->clip != NULL)
    frames->clip->free (frames->clip);
  g_free (frames->path);
  g_free (frames);
}

typedef struct
{
  const Frames *frames;
  gpointer of_clip;
  GThread *thread; /* it decodes the frame at `index`; NULL if none was begun */
  int index;
  GError *error;
} Reader;

/* Gives a Source. */
static gpointer
decode (gpointer data)
{
  Reader *reader = data;
  const Frames *frames = reader->frames;
  if (frames->clip != NULL)
    return frames->clip->read (reader->of_clip, reader->index, &reader->error);
  return reader->index < (int) frames->contents->len ? frames->host->open_content (
             frames->host, frame_at (frames, reader->index)->path, &reader->error)
                                                     : NULL;
}

static gpointer
open_reader (gpointer data, GError **error)
{
  const Frames *frames = data;
  Reader reader = { frames,
                    .of_clip = frames->clip != NULL ? frames->clip->open (frames->clip, error) : NULL };
  return frames->clip == NULL || reader.of_clip != NULL ? g_memdup2 (&reader, sizeof reader) : NULL;
}

static Source *
take_frame (Reader *reader, int index, GError **error)
{
  gboolean was_begun = reader->thread != NULL;
  Source *frame = was_begun ? g_thread_join (g_steal_pointer (&reader->thread)) : NULL;
  if (!was_begun || (frame != NULL && reader->index != index))
    {
      g_clear_pointer (&frame, source_unref);
      reader->index = index;
      frame = decode (reader);
    }
  if (reader->error != NULL)
    g_propagate_error (error, g_steal_pointer (&reader->error));
  else if (frame == NULL && index < (int) reader->frames->contents->len)
    g_set_error_literal (error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                         _ ("The film has changed while it was painted."));
  return frame;
}

static MotleyPicture *
read_frame (gpointer data, int index, GError **error)
{
  Reader *reader = data;
  g_autoptr (Source) frame = take_frame (reader, index, error);
  if (frame == NULL)
    return NULL;
  reader->index++;
  if (reader->frames->host->is_threadsafe)
    reader->thread = g_thread_new ("decode", decode, reader);
  return motley_picture_ref (frame->picture);
}

static void
close_reader (gpointer data)
{
  g_autofree Reader *reader = data;
  G_GNUC_UNUSED g_autoptr (Source) unused = reader->thread != NULL ? g_thread_join (reader->thread) : NULL;
  if (reader->of_clip != NULL)
    reader->frames->clip->close (reader->of_clip);
  g_clear_error (&reader->error);
}

Footage
frames_footage (Frames *frames)
{
  return (Footage){ open_reader, read_frame, close_reader, frames };
}

gboolean
frames_open_first (Frames *frames, GError **error)
{
  Reader *reader = open_reader (frames, error);
  if (reader == NULL)
    return FALSE;
  frames->first = take_frame (reader, 0, error);
  close_reader (reader);
  return frames->first != NULL;
}

gboolean
frames_survey (Frames *frames, GCancellable *cancellable, GError **error)
{
  Footage footage = frames_footage (frames);
  frames->film = film_new (&footage, &(MotleyMonitor){ .cancellable = cancellable }, error);
  if (frames->film == NULL)
    return FALSE;
  g_autofree char *stem = content_stem (frames->path);
  for (int i = (int) frames->contents->len; i < film_frame_count (frames->film); i++)
    g_array_append_vals (frames->contents, &(Content){ .name = g_strdup_printf ("%s-%04d", stem, i + 1) }, 1);
  return TRUE;
}

MotleyIdentity *
frames_identify (const Frames *frames)
{
  g_autoptr (GString) order = g_string_new (NULL);
  for (int i = 0; frames->clip == NULL && i < (int) frames->contents->len; i++)
    g_string_append_printf (order, "%s/", frame_at (frames, i)->name);
  return identity_new_for_frames (frames->path, order->str);
}

Source *
frames_open_like (const Frames *frames, int index, GError **error)
{
  return frames->clip != NULL
             ? source_ref (frames->first)
             : frames->host->open_content (frames->host, frame_at (frames, index)->path, error);
}
