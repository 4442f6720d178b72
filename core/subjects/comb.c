#include "comb.h"

#define TAPS 4         /* to each side */
#define TAP_STEP 1.75f /* pixels */
#define GAIN 2.1f      /* makes up for the contrast that the taps average away */

void
comb_hair (Job *job, const Pairing *pairing, const Tensor *underpainting, const Tensor *strokes,
           Tensor *painting)
{
  if (job_stopped (job))
    return;
  TIMED ("glazing", 0);
  const ContentSubjects *content = pairing->content;
  /* Fair hair is painted with the style's lights, whose own strokes show well. */
  float tone = (float) (content->hair_colours.sums[0] / content->hair_colours.weight),
        most = pairing->people * lerp (0.8f, 0.25f, ramp (tone, 0.2f, 0.45f));
  PARALLEL_FOR
  for (int y = 0; y < painting->height; y++)
    for (int cell = 0; cell < content->hair->width; cell++)
      {
        float amount = most * *tensor_at (content->hair, cell, y / SUBJECT_CELL);
        if (amount < 0.01f)
          continue;
        int left = cell * SUBJECT_CELL;
        Pixel way = pixel_row (content->directions, y / SUBJECT_CELL)[cell] * TAP_STEP,
              along[SUBJECT_CELL] = { 0 };
        for (int tap = -TAPS; tap <= TAPS; tap++)
          {
            int u = CLAMP (left + whole_step (way[0] * tap), 0, strokes->width - SUBJECT_CELL),
                v = y + whole_step (way[1] * tap);
            const Pixel *over = (const Pixel *) tensor_near (strokes, u, v),
                        *under = (const Pixel *) tensor_near (underpainting, u, v);
            for (int i = 0; i < SUBJECT_CELL; i++)
              along[i] += over[i] - under[i];
          }
        Pixel *row = pixel_row (painting, y) + left;
        for (int i = 0; i < SUBJECT_CELL; i++)
          row[i] +=
              (pixel_row (underpainting, y)[left + i] + along[i] * (GAIN / (2 * TAPS + 1)) - row[i]) * amount;
      }
}
