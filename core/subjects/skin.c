#include "skin.h"

#include <math.h>

#include "image/resample.h"

#define TAPS 3 /* to each side */

/* One pixel of the sketch as it is to end. */
static inline Pixel
finished_colour (const Complexion *complexion, float colourfulness, Pixel sketched, float features)
{
  Pixel colour = affine_apply (&complexion->skin, sketched);
  /* Highlights roll off. */
  float over = MAX (0, pixel_luma (colour) - complexion->tone), room = 1.6f * (1.02f - complexion->tone);
  Pixel finished = colour - over * over / (room + over);
  if (features > 0)
    {
      /* Eyes and lips keep their own hues, and skin that is painted lighter does not take them with it. */
      Pixel lost = (sketched - complexion->own_colour)
                   - (colour - affine_apply (&complexion->skin, complexion->own_colour));
      float lift = MAX (0, complexion->tone - complexion->own_tone),
            dark = MAX (0, 1 - pixel_luma (sketched) / (0.85f * complexion->own_tone + 1e-3f));
      finished += ((lost - pixel_luma (lost)) * (0.7f * colourfulness) - 1.1f * lift * dark) * features;
    }
  return pixel_clamp (finished);
}

/* For the box round the skin: its finished colours, and what the painting has beyond them. In channel 3 of
 * the second is the skin's share of the pixel, by which it is already multiplied. */
static void
part_from_marks (Job *job, const Pairing *pairing, const Tensor *sketch, const Tensor *painting,
                 Tensor *colours, Tensor *marks)
{
  MotleyRect box = pairing->content->skin_box;
  PARALLEL_FOR
  for (int y = 0; y < box.height; y++)
    {
      const Pixel *cares = pixel_row (pairing->content->fine_care, box.y + y) + box.x,
                  *sketched = pixel_row (sketch, box.y + y) + box.x,
                  *painted = pixel_row (painting, box.y + y) + box.x;
      Pixel *row_colours = pixel_row (colours, y), *row_marks = pixel_row (marks, y);
      /* A copy, which the stores cannot change. */
      Complexion complexion = pairing->complexion;
      for (int x = 0; x < box.width; x++)
        {
          float skin = cares[x][CARE_SKIN];
          Pixel colour = skin == 0 ? (Pixel){ 0 }
                                   : finished_colour (&complexion, pairing->style->colourfulness, sketched[x],
                                                      cares[x][CARE_FEATURES]);
          row_colours[x] = colour;
          row_marks[x] = ((painted[x] - colour) * (Pixel){ 1, 1, 1, 0 } + (Pixel){ 0, 0, 0, 1 }) * skin;
        }
    }
}

/* Leaves the marks only what is finer than `span` pixels. */
static void
level_marks (Job *job, Tensor *marks, int span)
{
  SCOPED Tensor *broad = resample_blur (job, marks, span);
  if (broad == NULL)
    return;
  PARALLEL_FOR
  for (int y = 0; y < marks->height; y++)
    for (int x = 0; x < marks->width; x++)
      {
        Pixel *own = &pixel_row (marks, y)[x], mean = pixel_row (broad, y)[x];
        *own -= mean * (Pixel){ 1, 1, 1, 0 } * ((*own)[3] / MAX (mean[3], 0.05f));
      }
}

void
model_skin (Job *job, const Pairing *pairing, const Tensor *sketch, float amount, Tensor *painting)
{
  if (job_stopped (job) || pairing->content->skin_box.width == 0)
    return;
  TIMED_PASS ("skin",
              8 * sizeof (Pixel) * pairing->content->skin_box.width * pairing->content->skin_box.height);
  const ContentSubjects *content = pairing->content;
  MotleyRect box = content->skin_box;
  SCOPED Tensor *colours = picture_new (job, box.width, box.height, FALSE),
                *marks = picture_new (job, box.width, box.height, FALSE);
  if (marks == NULL)
    return;
  part_from_marks (job, pairing, sketch, painting, colours, marks);
  level_marks (job, marks, (int) CLAMP (content->face_width / 14, 8, 40));
  if (job_stopped (job))
    return;
  float step = CLAMP (content->face_width / 105, 0.75f, 2.5f), lends = pairing->complexion.lends_strokes;
  float most =
      lerp (0.05f, 0.07f, lends) * (0.5f + pairing->complexion.tone) * lerp (0.45f, 1, face_room (content));
  PARALLEL_FOR
  for (int y = 0; y < box.height; y++)
    for (int cell = 0; cell < box.width / SUBJECT_CELL; cell++)
      {
        Pixel way =
            pixel_row (content->directions, (box.y + y) / SUBJECT_CELL)[box.x / SUBJECT_CELL + cell] * step;
        int left = cell * SUBJECT_CELL;
        const Pixel *cares = pixel_row (content->fine_care, box.y + y) + box.x + left;
        if (cares[0][CARE_SKIN] + cares[SUBJECT_CELL - 1][CARE_SKIN] == 0)
          continue;
        Pixel strokes[SUBJECT_CELL] = { 0 };
        for (int tap = -TAPS; tap <= TAPS; tap++)
          {
            int u = left + whole_step (way[0] * tap), v = y + whole_step (way[1] * tap);
            const Pixel *taken =
                pixel_row (marks, CLAMP (v, 0, box.height - 1)) + CLAMP (u, 0, box.width - SUBJECT_CELL);
            for (int i = 0; i < SUBJECT_CELL; i++)
              strokes[i] += taken[i] * (float) (TAPS + 2 - ABS (tap));
          }
        const Pixel *raws = pixel_row (marks, y) + left;
        Pixel grains[SUBJECT_CELL];
        for (int i = 0; i < SUBJECT_CELL; i++)
          {
            strokes[i] *= 1 / (strokes[i][3] + 0.1f);
            grains[i] = raws[i] - strokes[i];
            strokes[i] *= 1.35f;
          }
        tame_row (strokes, most, 0.7f);
        tame_row (grains, 0.7f * most * lerp (0.9f, 1, lends), 0.5f);
        Pixel *row = pixel_row (painting, box.y + y) + box.x + left, changes[SUBJECT_CELL];
        for (int i = 0; i < SUBJECT_CELL; i++)
          changes[i] = pixel_row (colours, y)[left + i] + strokes[i] + grains[i] - row[i];
        /* Some of the raw strokes are left, but no blot, and less of their hue, which would look ashen. */
        Pixel left_over[SUBJECT_CELL];
        for (int i = 0; i < SUBJECT_CELL; i++)
          left_over[i] = changes[i] * (1 - amount);
        tame_row (left_over, 0.2f * (1 - amount), 0.6f);
        for (int i = 0; i < SUBJECT_CELL; i++)
          row[i] += (changes[i] - left_over[i]) * (pairing->people * raws[i][3] * (2 - raws[i][3]));
      }
}
