#include "frame-files.h"

#include "image/read.h"
#include "save-queue.h"

#define COPIED_AT_ONCE 65536 /* pixels */

typedef struct
{
  FrameFiles files;
  MotleyPair *pair; /* NULL if there is no style */
  SaveQueue *queue;
  MotleyMonitor monitor;
  int done, total;
} Painter;

static const char *
path_of (const FrameFiles *files, int index)
{
  return files->paths->pdata[index - files->first];
}

/* A frame on its way to its file. */
typedef struct
{
  const FrameFiles *files;
  int index;
  MotleyPicture *painted; /* NULL if it is on the canvas already */
  gpointer canvas;
} Parcel;

static gboolean
start_canvas (Parcel *parcel, GError **error)
{
  const FrameFiles *files = parcel->files;
  g_autoptr (Source) like = frames_open_like (files->frames, parcel->index, error);
  parcel->canvas = like != NULL ? files->request->host->new_canvas (like, path_of (files, parcel->index),
                                                                    like->width, like->height, error)
                                : NULL;
  return parcel->canvas != NULL;
}

static gboolean
copy_picture (MotleyPicture *picture, MotleyWriteFunc write, gpointer canvas, GError **error)
{
  int rows = COPIED_AT_ONCE / picture->width + 1;
  g_autofree float *pixels = g_new (float, (gsize) 4 * picture->width * rows);
  for (int top = 0; top < picture->height; top += rows)
    {
      MotleyRect strip = { 0, top, picture->width, MIN (rows, picture->height - top) };
      if (!motley_picture_read (picture, &strip, pixels, error) || !write (&strip, pixels, canvas, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
save_parcel (gpointer data, GError **error)
{
  Parcel *parcel = data;
  const Request *request = parcel->files->request;
  MotleyRecipe recipe = *parcel->files->recipe;
  recipe.first_frame = recipe.last_frame = parcel->index + 1;
  recipe.frame_rate = 0;
  return (parcel->painted == NULL
          || (start_canvas (parcel, error)
              && copy_picture (parcel->painted, request->host->write, parcel->canvas, error)))
         && outputs_save (&request->outputs, request->host, parcel->canvas,
                          path_of (parcel->files, parcel->index), &recipe, error);
}

static void
free_parcel (gpointer data)
{
  g_autofree Parcel *parcel = data;
  g_clear_pointer (&parcel->painted, motley_picture_unref);
  g_clear_pointer (&parcel->canvas, parcel->files->request->host->free_canvas);
}

static void
show_progress (double fraction G_GNUC_UNUSED, gpointer data)
{
  const Painter *painter = data;
  const BatchPlan *plan = painter->files.plan;
  plan->progress (0, MIN (painter->done, painter->total - 1), painter->total, plan->data);
}

/* Takes what the parcel holds. */
static gboolean
hand_over (Painter *painter, Parcel parcel, GError **error)
{
  const Source *first = painter->files.frames->first;
  painter->done++;
  show_progress (0, painter);
  return save_queue_add_work (painter->queue, save_parcel, g_memdup2 (&parcel, sizeof parcel), free_parcel,
                              (double) first->width * first->height, error);
}

static gboolean
take_frame (int index, MotleyPicture *painted, gpointer data, GError **error)
{
  Painter *painter = data;
  return path_of (&painter->files, index) == NULL
         || hand_over (painter, (Parcel){ &painter->files, index, .painted = motley_picture_ref (painted) },
                       error);
}

/* The first frame from this one on that is to be painted, or else the end of the range. */
static int
next_to_paint (const FrameFiles *files, int index)
{
  while (index < files->first + (int) files->paths->len && path_of (files, index) == NULL)
    index++;
  return index;
}

/* Shots that follow one another go to the engine together, since each call starts to decode from the top. */
static gboolean
paint_steadily (Painter *painter, GError **error)
{
  const FrameFiles *files = &painter->files;
  const Film *film = files->frames->film;
  FilmPlan plan = { painter->pair, files->recipe->params, key_folder_keys (files->keys), .take = take_frame,
                    .data = painter };
  int end = files->first + (int) files->paths->len;
  for (int next = next_to_paint (files, files->first); next < end;)
    {
      plan.first = next;
      do
        {
          plan.end = next + 1;
          next = next_to_paint (files, plan.end);
        }
      while (next < end && (next == plan.end || next < film_shot_end (film, plan.end)));
      if (!film_paint (film, &plan, &painter->monitor, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
paint_alone (Painter *painter, MotleyPicture *frame, int index, GError **error)
{
  const FrameFiles *files = &painter->files;
  const RequestHost *host = files->request->host;
  Parcel parcel = { files, .index = index };
  motley_pair_set_content (painter->pair, frame);
  if (start_canvas (&parcel, error)
      && motley_pair_render (painter->pair, &files->recipe->params, NULL, host->write, parcel.canvas,
                             &painter->monitor, error))
    return hand_over (painter, parcel, error);
  g_clear_pointer (&parcel.canvas, host->free_canvas);
  return FALSE;
}

static gboolean
paint_each_alone (Painter *painter, GError **error)
{
  const FrameFiles *files = &painter->files;
  Footage footage = frames_footage (files->frames);
  gpointer reader = footage.open (footage.data, error);
  gboolean is_well = reader != NULL;
  for (int i = next_to_paint (files, files->first); is_well && i < files->first + (int) files->paths->len;
       i = next_to_paint (files, i + 1))
    {
      g_autoptr (MotleyPicture) frame = footage.read (reader, i, error);
      is_well = frame != NULL && paint_alone (painter, frame, i, error);
    }
  g_clear_pointer (&reader, footage.close);
  return is_well;
}

gboolean
frame_files_paint (const FrameFiles *files, int *painted, GError **error)
{
  g_autoptr (MotleyPair) pair =
      files->variation->styles->len > 0 ? motley_pair_new (files->frames->first->picture, NULL, 0) : NULL;
  if (pair != NULL)
    variation_apply (files->variation, pair, TRUE);
  Painter painter = { *files, pair,
                      .monitor = { show_progress, &painter, .cancellable = files->plan->cancellable } };
  g_autoptr (SaveQueue) queue = painter.queue = save_queue_new (files->request, files->variation);
  for (guint i = 0; i < files->paths->len; i++)
    painter.total += files->paths->pdata[i] != NULL;
  gboolean is_painted =
      files->recipe->params.steady ? paint_steadily (&painter, error) : paint_each_alone (&painter, error);
  *painted += painter.done;
  return is_painted && save_queue_finish (queue, error);
}
