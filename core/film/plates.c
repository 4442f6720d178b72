#include "plates.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "image/resample.h"
#include "image/stencil.h"
#include "render/painting.h"

#define MOST_STRETCH 0.03 /* of a key, one way against the other */

/* Pixels that lie in a rectangle of a larger picture. */
typedef struct
{
  Tensor *pixels;
  MotleyRect rect;
} Inset;

static void
inset_free (gpointer data)
{
  block_free (((Inset *) data)->pixels);
  g_free (data);
}

/* The bars are filled with mirror images, and not cut off, so that guides and locks lie where they were
 * drawn. */
static gboolean
read_inset (const MotleyRect *rect, float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const Inset *inset = data;
  for (int y = rect->y - inset->rect.y, bottom = y + rect->height; y < bottom; y++)
    {
      const Pixel *row = pixel_row (inset->pixels, mirrored (y, inset->rect.height));
      for (int x = rect->x - inset->rect.x, right = x + rect->width; x < right; x++, pixels += 4)
        memcpy (pixels, row + mirrored (x, inset->rect.width), sizeof (Pixel));
    }
  return TRUE;
}

static gboolean
write_inset (const MotleyRect *rect, const float *pixels, gpointer data, G_GNUC_UNUSED GError **error)
{
  const Inset *inset = data;
  for (int y = 0; y < rect->height; y++)
    memcpy (tensor_at (inset->pixels, rect->x - inset->rect.x, rect->y - inset->rect.y + y),
            pixels + (gsize) 4 * y * rect->width, sizeof (Pixel) * rect->width);
  return TRUE;
}

/* Labels that cover one rectangle of a frame, on a grid of that size over another. NULL for NULL. */
static Parts *
reframed (Job *job, const Parts *parts, MotleyRect from, MotleyRect to, const Tensor *grid)
{
  Parts *out = parts != NULL && !job_stopped (job)
                   ? parts_new (job, grid->width, grid->height, FALSE, parts->count)
                   : NULL;
  for (int y = 0; out != NULL && y < out->height; y++)
    for (int x = 0; x < out->width; x++)
      {
        double across = (to.x - from.x + (x + 0.5) * to.width / out->width) / from.width,
               down = (to.y - from.y + (y + 0.5) * to.height / out->height) / from.height;
        out->labels[y * out->width + x] =
            parts->labels[mirrored ((int) floor (down * parts->height), parts->height) * parts->width
                          + mirrored ((int) floor (across * parts->width), parts->width)];
      }
  return out;
}

Plate
plate_paint (Job *job, const FilmPlan *plan, const Tensor *frame, const FrameNote *note, const Parts *habits)
{
  SCOPED Tensor *pixels = scene_pixels (job, frame, note);
  g_auto (Scene) scene = scene_new (job, pixels);
  Tensor *paint = tensor_new_like (job, pixels);
  if (paint == NULL)
    return (Plate){ 0 };
  g_autoptr (MotleyPicture) content = motley_picture_new (
      _ ("a frame"), frame->width, frame->height, read_inset,
      g_memdup2 (&(Inset){ g_steal_pointer (&pixels), note->inside }, sizeof (Inset)), inset_free, NULL);
  motley_pair_set_content (plan->pair, content);
  MotleyRect whole = { 0, 0, frame->width, frame->height };
  SCOPED Parts *whole_habits = reframed (job, habits, note->inside, whole, scene.cells);
  plan->pair->habits = whole_habits;
  /* A selection stays where it is, so it must not move with the paint. */
  MotleyStencil *selection = g_steal_pointer (&plan->pair->guides.selection);
  if (!job_stopped (job))
    job_check_callback (job, motley_pair_render (plan->pair, &plan->params, &note->inside, write_inset,
                                                 &(Inset){ paint, note->inside },
                                                 &(MotleyMonitor){ .cancellable = job->monitor.cancellable },
                                                 &job->error));
  plan->pair->guides.selection = selection;
  plan->pair->habits = NULL;
  Plate plate = plate_new (job, paint, &scene);
  if (!job_stopped (job))
    plate.parts = reframed (job, plan->pair->latest->painted.parts, whole, note->inside, scene.cells);
  return plate;
}

/* The key at the frame's size, over the frame. */
static Tensor *
read_key (Job *job, const Keys *keys, int key, const Tensor *frame)
{
  g_autoptr (MotleyPicture) picture = job_stopped (job) ? NULL : keys->open (keys->data, key, &job->error);
  job_check_callback (job, picture != NULL);
  if (picture == NULL)
    return NULL;
  if (fabs (log ((double) picture->width * frame->height / picture->height / frame->width)) > MOST_STRETCH)
    g_set_error (&job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PICTURE,
                 _ ("The key “%s” is %d × %d pixels, which is not the shape of the film's %d × %d."),
                 picture->name, picture->width, picture->height, frame->width, frame->height);
  float opacity = 1;
  Tensor *paint = picture_read_scaled (job, picture, (MotleyRect){ 0, 0, picture->width, picture->height },
                                       frame->width, frame->height, &opacity);
  for (int i = 0; paint != NULL && i < tensor_positions (paint); i++)
    {
      Pixel *own = &pixel_row (paint, 0)[i], under = pixel_clamp (pixel_row (frame, 0)[i]);
      *own += (under - *own) * MAX (0, under[3] - (*own)[3] * opacity);
    }
  return paint;
}

Plate
plate_from_key (Job *job, const Keys *keys, int key, const Tensor *frame, const FrameNote *note)
{
  SCOPED Tensor *pixels = scene_pixels (job, frame, note), *whole = read_key (job, keys, key, frame);
  g_auto (Scene) scene = scene_new (job, pixels);
  return plate_new (job, scene_pixels (job, whole, note), &scene);
}
