#include "people.h"

#include "flow.h"
#include "image/resample.h"
#include "walk.h"

void
tell_hair_from_skin (Job *job, const float *walk, Tensor *marks)
{
  SCOPED Tensor *tokens = job_stopped (job) ? NULL
                                            : resample_to (job, marks, marks->width / MARKS_A_TOKEN,
                                                           marks->height / MARKS_A_TOKEN);
  SCOPED Tensor *hairiness = tensor_copy (job, tokens);
  walk_spread (job, walk, hairiness);
  if (tokens == NULL || job_stopped (job))
    return;
  float faces = 1e-9f, usual = 0;
  for (int i = 0; i < tensor_positions (tokens); i++)
    {
      Pixel *own = &pixel_row (hairiness, 0)[i];
      float face = MAX (0, pixel_row (tokens, 0)[i][MARK_FACE]);
      *own = (Pixel){ MAX (0, (*own)[MARK_HAIR]) / (MAX (0, (*own)[MARK_SKIN]) + 0.1f) };
      faces += face;
      usual += face * MIN (1, (*own)[0]);
    }
  /* A small face shares its tokens with its hair. */
  for (int i = 0; i < tensor_positions (tokens); i++)
    pixel_row (tokens, 0)[i] =
        (Pixel){ ramp (faces, 14, 30) * ramp (pixel_row (hairiness, 0)[i][0] - usual / faces, 0.2f, 0.6f) };
  SCOPED Tensor *hair = job_stopped (job) ? NULL : resample_to (job, tokens, marks->width, marks->height);
  for (int i = 0; hair != NULL && i < tensor_positions (marks); i++)
    {
      Pixel *own = &pixel_row (marks, 0)[i];
      float share = ramp (pixel_row (hair, 0)[i][0], 0.3f, 1) * (1 - (*own)[MARK_FEATURES]);
      (*own)[MARK_HAIR] = MAX ((*own)[MARK_HAIR], share * (*own)[MARK_SKIN]);
      (*own)[MARK_SKIN] *= 1 - share;
      (*own)[MARK_FACE] *= 1 - 0.8f * share;
    }
}

void
confirm_people (Job *job, Tensor *marks, const Tensor *colours, const Tensor *links)
{
  SCOPED Tensor *around = resample_blur (job, marks, 12);
  SCOPED Tensor *skin = tensor_new_like (job, marks);
  if (skin == NULL)
    return;
  Moments faces = { 0 };
  for (int i = 0; i < tensor_positions (marks); i++)
    {
      Pixel own = pixel_row (marks, 0)[i];
      moments_add_pixel (&faces, pixel_row (colours, 0)[i],
                         ramp (own[MARK_FACE] - 0.9f * own[MARK_FEATURES], 0.3f, 0.8f));
    }
  Palette palette = palette_of_moments (&faces, 0.07, 0.01);
  Affine whiten = palette_whitening (&palette);
  float has_face = ramp ((float) faces.weight, 4, 24);
  for (int i = 0; i < tensor_positions (marks); i++)
    {
      Pixel own = pixel_row (marks, 0)[i], white = affine_apply (&whiten, pixel_row (colours, 0)[i]);
      float apart = sqrtf (0.5f * white[0] * white[0] + white[1] * white[1] + white[2] * white[2]);
      float like = 1 - ramp (apart, 1.6f, 3.2f), sure = ramp (own[MARK_FACE], 0.6f, 0.95f);
      pixel_row (skin, 0)[i] = (Pixel){
        lerp (ramp (MAX (own[MARK_SKIN], own[MARK_FACE] + 0.6f * pixel_row (around, 0)[i][MARK_FACE]), 0.1f,
                    0.6f)
                  * like,
              1, sure),
        own[MARK_HAIR]
      };
    }
  SCOPED Tensor *before = tensor_copy (job, skin);
  flow (job, skin, links, 2);
  for (int i = 0; before != NULL && i < tensor_positions (marks); i++)
    {
      Pixel found = pixel_row (skin, 0)[i] * 0.75f + pixel_row (before, 0)[i] * 0.25f,
            *own = &pixel_row (marks, 0)[i];
      (*own)[MARK_SKIN] = has_face * ramp (found[0] - 0.4f * found[1], 0.15f, 0.6f);
      (*own)[MARK_HAIR] =
          has_face * ramp (found[1] / (1.1f - (*own)[MARK_SKIN]), 0.15f, 0.5f) * (1 - (*own)[MARK_SKIN]);
    }
}
