#include "skin.h"

#include <math.h>

#include "image/resample.h"

#define TAPS 4 /* to each side */

/* One pixel of the sketch as it is to end. */
static inline Pixel
finished_colour (const Complexion *complexion, Pixel sketched, float features)
{
  Pixel colour = affine_apply (&complexion->skin, sketched);
  /* Highlights roll off. Skin that is painted lighter does not take the eyes and lips with it. */
  float over = MAX (0, pixel_luma (colour) - complexion->tone), room = 1.6f * (1.02f - complexion->tone);
  float lift = MAX (0, complexion->tone - complexion->own_tone),
        dark = MAX (0, 1 - pixel_luma (sketched) / (0.7f * complexion->own_tone + 1e-3f));
  return pixel_clamp (colour - over * over / (room + over) - 0.8f * lift * features * dark);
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
    for (int x = 0; x < box.width; x++)
      {
        Pixel care = pixel_row (pairing->content->fine_care, box.y + y)[box.x + x],
              *mark = &pixel_row (marks, y)[x];
        *mark = (Pixel){ 0 };
        if (care[CARE_SKIN] == 0)
          continue;
        Pixel colour = pixel_row (colours, y)[x] = finished_colour (
            &pairing->complexion, pixel_row (sketch, box.y + y)[box.x + x], care[CARE_FEATURES]);
        *mark = (pixel_row (painting, box.y + y)[box.x + x] - colour) * care[CARE_SKIN];
        (*mark)[3] = care[CARE_SKIN];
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
  TIMED ("skin", 0);
  const ContentSubjects *content = pairing->content;
  MotleyRect box = content->skin_box;
  SCOPED Tensor *colours = picture_new (job, box.width, box.height, FALSE),
                *marks = picture_new (job, box.width, box.height, FALSE);
  if (marks == NULL)
    return;
  part_from_marks (job, pairing, sketch, painting, colours, marks);
  level_marks (job, marks, (int) CLAMP (content->face_width / 16, 8, 40));
  if (job_stopped (job))
    return;
  float step = CLAMP (content->face_width / 130, 0.6f, 2.2f), lends = pairing->complexion.lends_strokes;
  float most = lerp (0.06f, 0.1f, lends) * (0.5f + pairing->complexion.tone);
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
        Pixel totals[SUBJECT_CELL] = { 0 };
        for (int tap = -TAPS; tap <= TAPS; tap++)
          {
            int u = left + (int) (way[0] * tap + 64.5f) - 64, v = y + (int) (way[1] * tap + 64.5f) - 64;
            const Pixel *taken =
                pixel_row (marks, CLAMP (v, 0, box.height - 1)) + CLAMP (u, 0, box.width - SUBJECT_CELL);
            for (int i = 0; i < SUBJECT_CELL; i++)
              totals[i] += taken[i] * (float) (TAPS + 2 - ABS (tap));
          }
        for (int i = 0; i < SUBJECT_CELL; i++)
          {
            Pixel raw = pixel_row (marks, y)[left + i],
                  *own = &pixel_row (painting, box.y + y)[box.x + left + i];
            if (raw[3] == 0)
              continue;
            Pixel drawn = totals[i] / (totals[i][3] + 0.1f);
            Pixel mark =
                tamed (drawn * 1.1f, most, 0.45f) + tamed (raw - drawn, most * lerp (0.9f, 1, lends), 0.5f);
            /* Whatever is left of the strokes' broad hue would make the skin ashen. */
            Pixel change = pixel_row (colours, y)[left + i] + mark - *own;
            float luma = pixel_luma (change);
            *own += (luma * amount + (change - luma) * MIN (1, 1.15f * amount)) * (pairing->people * raw[3]);
          }
      }
}
