#include "matte.h"

#include "flow.h"
#include "image/resample.h"

#define NEAR_SPAN 8         /* cells */
#define COLOUR_STEP 0.0816f /* the difference in colour that leaves a kind a quarter of its chance */

static inline Pixel
normalised (Pixel shares)
{
  return shares / (shares[0] + shares[1] + shares[2] + shares[3]);
}

/* 0-1. An animal's nose may look like skin, but not surely so. */
static float
has_people (const Tensor *marks)
{
  float sure = 0;
  for (int i = 0; i < tensor_positions (marks); i++)
    {
      Pixel own = pixel_row (marks, 0)[i];
      sure += own[MARK_SKIN] * ramp (own[MARK_FACE], 0.3f, 0.8f) + 0.2f * ramp (own[MARK_SKIN], 0.85f, 0.98f);
    }
  return ramp (sure, 4, 24);
}

/* A cell goes more to the kinds that have its colour near it. */
static void
sort_by_colour (Job *job, Tensor *matte, const Tensor *colours)
{
  SCOPED Tensor *weighed = tensor_new_like (job, matte), *sorted = tensor_new_like (job, matte);
  if (weighed == NULL || sorted == NULL)
    return;
  for (int kind = 0; kind < 4; kind++)
    {
      for (int i = 0; i < tensor_positions (matte); i++)
        {
          Pixel colour = pixel_row (colours, 0)[i];
          float share = pixel_row (matte, 0)[i][kind];
          colour[3] = 1;
          pixel_row (weighed, 0)[i] = colour * (share * share + 1e-3f);
        }
      SCOPED Tensor *near = resample_blur (job, weighed, NEAR_SPAN);
      for (int i = 0; near != NULL && i < tensor_positions (matte); i++)
        {
          Pixel mean = pixel_row (near, 0)[i];
          float apart = 1
                        + pixel_energy (pixel_row (colours, 0)[i] - mean / MAX (mean[3], 1e-3f))
                              / (COLOUR_STEP * COLOUR_STEP);
          pixel_row (sorted, 0)[i][kind] = pixel_row (matte, 0)[i][kind] / (apart * apart);
        }
    }
  for (int i = 0; !job_stopped (job) && i < tensor_positions (matte); i++)
    pixel_row (matte, 0)[i] = normalised (pixel_row (sorted, 0)[i]);
}

Tensor *
matte_new (Job *job, const Tensor *marks, const Tensor *things, const Tensor *colours, const Tensor *links)
{
  Tensor *matte = tensor_new_like (job, marks);
  if (matte == NULL)
    return NULL;
  float people = has_people (marks);
  for (int i = 0; i < tensor_positions (matte); i++)
    {
      Pixel own = pixel_row (marks, 0)[i] * people;
      /* A tile has no figure. The network does not know that it wraps, and would put an outline on the joint.
       */
      float skin = MAX (own[MARK_SKIN], own[MARK_FACE]), hair = own[MARK_HAIR],
            rest = MAX (0, 1 - skin - hair),
            figure =
                matte->wraps ? 0 : MIN (rest, MAX (0, pixel_row (things, 0)[i][THING_FIGURE] - skin - hair));
      pixel_row (matte, 0)[i] = normalised ((Pixel){ skin, hair, figure, rest - figure } + 1e-4f);
    }
  sort_by_colour (job, matte, colours);
  SCOPED Tensor *flowed = tensor_copy (job, matte);
  if (flowed == NULL)
    return matte;
  flow (job, flowed, links, 1);
  for (int i = 0; i < tensor_positions (matte); i++)
    {
      Pixel *own = &pixel_row (matte, 0)[i];
      *own += (pixel_row (flowed, 0)[i] - *own) * 0.75f;
      /* Eyes and lips are not of the skin's colour. */
      (*own)[MATTE_SKIN] += people * pixel_row (marks, 0)[i][MARK_FEATURES];
      *own = normalised (*own * *own * *own);
    }
  return matte;
}
