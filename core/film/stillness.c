#include "stillness.h"

#include <math.h>

#include "image/resample.h"
#include "motion.h"

#define LARGEST_CREEP 0.08f /* these three are in grey pixels */
#define SURE_STEP 1.0f
#define SPAN 16

/* The smoothing drags the ground along beside a thing that moves. That is undone where standing still fits
 * much better. */
static void
let_stand (Job *job, const Tensor *from, const Tensor *to, Tensor *motion)
{
  SCOPED Tensor *misfits = tensor_new_like (job, motion);
  for (int y = 0; misfits != NULL && y < from->height; y++)
    for (int x = 0; x < from->width; x++)
      {
        Pixel step = pixel_row (motion, y)[x];
        float own = *tensor_at (from, x, y);
        pixel_row (misfits, y)[x] = (Pixel){ fabsf (*tensor_at (to, x, y) - own),
                                             fabsf (grey_at (to, x + step[0], y + step[1]) - own) };
      }
  SCOPED Tensor *around = resample_blur (job, misfits, 3);
  for (int i = 0; around != NULL && i < tensor_positions (motion); i++)
    {
      Pixel misfit = pixel_row (around, 0)[i];
      pixel_row (motion, 0)[i] *= ramp ((misfit[0] + 0.3f) / (fabsf (misfit[1]) + 0.1f), 0.3f, 0.5f);
    }
}

static inline float
length_of (Pixel step)
{
  return sqrtf (step[0] * step[0] + step[1] * step[1]);
}

/* The motion round each pixel, as the edges there have it, since only they can be followed well. Returns in
 * `moving` the share of the edges that move. */
static Tensor *
motion_of_edges (Job *job, const Tensor *grey, const Tensor *motion, float *moving)
{
  SCOPED Tensor *weighed = tensor_new_like (job, motion);
  for (int y = 0; weighed != NULL && y < grey->height; y++)
    for (int x = 0; x < grey->width; x++)
      {
        float across = *tensor_near (grey, x + 1, y) - *tensor_near (grey, x - 1, y),
              down = *tensor_near (grey, x, y + 1) - *tensor_near (grey, x, y - 1),
              edge = ramp (across * across + down * down, 0, 400);
        pixel_row (weighed, y)[x] = (pixel_row (motion, y)[x] + (Pixel){ 0, 0, 0, 1 }) * edge * edge;
      }
  Tensor *around = resample_blur (job, weighed, SPAN);
  float moves = 0, all = 1e-6f;
  for (int i = 0; around != NULL && i < tensor_positions (around); i++)
    {
      Pixel *own = &pixel_row (around, 0)[i];
      float weight = MAX (0, (*own)[3]);
      *own *= (Pixel){ 1, 1, 0, 0 } * (weight / (weight * weight + 1e-3f));
      moves += length_of (*own) > LARGEST_CREEP ? weight : 0;
      all += weight;
    }
  *moving = moves / all;
  return around;
}

Tensor *
motion_without_creep (Job *job, const Tensor *from, const Tensor *to, Tensor **owed)
{
  Tensor *motion = motion_between (job, from, to);
  let_stand (job, from, to, motion);
  if (*owed != NULL)
    tensor_combine (job, motion, 1, *owed, 1);
  block_free (*owed);
  float moving = 0;
  *owed = motion_of_edges (job, from, motion, &moving);
  for (int i = 0; *owed != NULL && i < tensor_positions (motion); i++)
    {
      Pixel *step = &pixel_row (motion, 0)[i], *around = &pixel_row (*owed, 0)[i];
      float share = greater (
          greater (ramp (moving, 0.4f, 0.6f), ramp (length_of (*around), LARGEST_CREEP, 2 * LARGEST_CREEP)),
          ramp (length_of (*step), SURE_STEP, 2 * SURE_STEP));
      *step *= share;
      *around *= 1 - share;
    }
  return motion;
}
