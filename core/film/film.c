/* From shots to finished frames. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "render/painting.h"
#include "shot.h"

/* The frame with the paint between its bars, faded as it was. */
static Tensor *
finished (Job *job, const FilmPlan *plan, const Tensor *frame, const Tensor *paint, const FrameNote *note)
{
  Tensor *out = tensor_copy (job, frame);
  for (int y = 0; out != NULL && y < paint->height; y++)
    for (int x = 0; x < paint->width; x++)
      {
        Pixel *own = &pixel_row (out, note->inside.y + y)[note->inside.x + x],
              colour = pixel_row (paint, y)[x] * note->fade.gain + note->fade.lift;
        colour[3] = pixel_clamp (*own)[3];
        *own = colour;
      }
  if (out != NULL && plan->pair != NULL)
    painting_keep_the_rest (job, plan->pair, out, frame, NULL, NULL,
                            (MotleyRect){ 0, 0, out->width, out->height }, out->width, out->height);
  return out;
}

/* It takes the pixels. */
static void
hand_over (Job *job, const FilmPlan *plan, int index, Tensor *pixels)
{
  g_autoptr (MotleyPicture) picture = pixels != NULL
                                          ? motley_picture_new (_ ("a frame"), pixels->width, pixels->height,
                                                                read_tensor, pixels, block_free, NULL)
                                          : NULL;
  if (picture != NULL && !job_stopped (job))
    job_check_callback (job, plan->take (index, picture, plan->data, &job->error));
}

static int
shot_start (const Film *film, int frame)
{
  while (frame > 0 && film_shot_end (film, frame - 1) > frame)
    frame--;
  return frame;
}

static void
refuse_shots_without_paint (Job *job, const Film *film, const FilmPlan *plan)
{
  for (int first = shot_start (film, plan->first);
       plan->pair == NULL && first < plan->end && !job_stopped (job); first = film_shot_end (film, first))
    if (!film_note (film, first)->is_blank
        && !shot_new (plan, NULL, first, film_shot_end (film, first)).has_keys)
      g_set_error (
          &job->error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
          _ ("The shot of frames %d to %d, counted from 1, has no key. Paint one of them, or give a style."),
          first + 1, film_shot_end (film, first));
}

gboolean
film_check_params (const MotleyParams *params, GError **error)
{
  if (params->scale == 1 && params->rough_edge == 0)
    return TRUE;
  g_set_error_literal (
      error, MOTLEY_ERROR, MOTLEY_ERROR_BAD_PARAM,
      _ ("A film keeps the size and the outline of its frames. Set scale to 1, and rough-edge to 0."));
  return FALSE;
}

gboolean
film_paint (const Film *film, const FilmPlan *plan, const MotleyMonitor *monitor, GError **error)
{
  g_return_val_if_fail (plan->first >= 0 && plan->end <= film_frame_count (film), FALSE);
  if (!film_check_params (&plan->params, error))
    return FALSE;
  if (plan->first >= plan->end)
    return TRUE;
  Job job = job_start (plan->params.threads, monitor);
  job_stage (&job, 1);
  refuse_shots_without_paint (&job, film, plan);
  g_auto (Reader) reader = { .film = film }, ahead = { .film = film };
  for (int start = shot_start (film, plan->first), index = start; index < plan->end && !job_stopped (&job);)
    {
      g_auto (Shot) shot = shot_new (plan, &ahead, index, film_shot_end (film, index));
      gboolean paints = shot.has_keys || (!film_note (film, index)->is_blank && plan->params.strength != 0);
      for (; index < MIN (shot.end, plan->end) && !job_stopped (&job); index++)
        {
          SCOPED Tensor *frame = reader_read (&job, &reader, index);
          if (paints && frame != NULL)
            shot_follow (&job, &shot, index, frame);
          SCOPED Tensor *paint = paints && index >= plan->first ? shot_show (&job, &shot, index) : NULL;
          if (index >= plan->first)
            hand_over (&job, plan, index,
                       paints ? finished (&job, plan, frame, paint, film_note (film, index))
                              : g_steal_pointer (&frame));
          job_progress (&job, (double) (index + 1 - start) / (plan->end - start));
        }
    }
  return job_finish (&job, error);
}
