#include "contours.h"

#include <string.h>

#include "image/resample.h"

#define TAPS 3             /* to each side, along an edge */
#define SPAN 6             /* pixels */
#define INK_DARKNESS 0.55f /* of a thin line's colour, which its ground has lightened */

/* 0-1: whether a cell lies just inside the figure's outline. */
static float
outline_at (const Tensor *figure, int x, int y)
{
  float least = 1;
  for (int i = 0; i < 9; i++)
    least = MIN (least, *tensor_near (figure, x + i % 3 - 1, y + i / 3 - 1));
  return *tensor_at (figure, x, y) - least;
}

/* One channel: how much darker each pixel is than its surroundings. In `cells`, channel 0 gets the mean size
 * of that, and channel 1 the figure. */
static Tensor *
measure_depths (Job *job, const ContentSubjects *content, Tensor *cells)
{
  const Tensor *sketch = content->sketch;
  SCOPED Tensor *around = resample_blur (job, sketch, SPAN);
  Tensor *depths = tensor_new (job, sketch->width, sketch->height, 1, sketch->wraps);
  if (depths == NULL)
    return NULL;
  PARALLEL_FOR
  for (int row = 0; row < cells->height; row++)
    for (int cell = 0; cell < cells->width; cell++)
      {
        float total = 0, outline = outline_at (content->figure, cell, row);
        for (int y = SUBJECT_CELL * row, x = SUBJECT_CELL * cell; y < SUBJECT_CELL * (row + 1); y++)
          {
            Pixel means = row_lumas (pixel_row (around, y) + x),
                  own = (means - row_lumas (pixel_row (sketch, y) + x)) / (pixel_clamp (means) + 0.4f);
            /* A figure may differ from its ground in hue alone. */
            for (int i = 0; outline > 0.01f && i < SUBJECT_CELL; i++)
              {
                Pixel step = pixel_row (sketch, y)[x + i] - pixel_row (around, y)[x + i];
                float size = outline * sqrtf (pixel_energy (step - pixel_luma (step)));
                own[i] = MAX (own[i], own[i] * 0.5f + 2 * size);
              }
            *(Pixel *) tensor_at (depths, x, y) = own;
            total += fabsf (own[0]) + fabsf (own[1]) + fabsf (own[2]) + fabsf (own[3]);
          }
        pixel_row (cells, row)[cell] =
            (Pixel){ total / (SUBJECT_CELL * SUBJECT_CELL), *tensor_at (content->figure, cell, row) };
      }
  return depths;
}

/* For one row of a cell: the mean depths along the contours. */
static inline Pixel
depths_along (const Tensor *depths, int x, int y, Pixel way)
{
  Pixel total = { 0 }, taken;
  for (int tap = -TAPS; tap <= TAPS; tap++)
    {
      int u = x + whole_step (way[0] * tap), v = y + whole_step (way[1] * tap);
      memcpy (&taken, tensor_near (depths, CLAMP (u, 0, depths->width - SUBJECT_CELL), v), sizeof taken);
      total += taken * (float) (TAPS + 1 - ABS (tap));
    }
  return total / ((TAPS + 1) * (TAPS + 1));
}

Tensor *
contours_find (Job *job, const ContentSubjects *content)
{
  SCOPED Tensor *cells = job_stopped (job) ? NULL : tensor_new_like (job, content->care);
  if (cells == NULL)
    return NULL;
  SCOPED Tensor *depths = measure_depths (job, content, cells);
  SCOPED Tensor *usual = resample_blur (job, cells, 6);
  Tensor *lines = tensor_new_like (job, depths);
  if (lines == NULL)
    return NULL;
  PARALLEL_FOR
  for (int row = 0; row < cells->height; row++)
    for (int cell = 0; cell < cells->width; cell++)
      {
        /* A line must stand out from the texture round it, and is fainter away from the figure. */
        Pixel way = pixel_row (content->directions, row)[cell] * 1.5f, near = pixel_row (usual, row)[cell];
        float least = 0.015f + 0.7f * near[0], weight = lerp (0.4f, 1, ramp (near[1], 0, 0.4f));
        for (int y = SUBJECT_CELL * row, x = SUBJECT_CELL * cell; y < SUBJECT_CELL * (row + 1); y++)
          {
            Pixel over = pixel_clamp ((depths_along (depths, x, y, way) - least) / 0.05f);
            *(Pixel *) tensor_at (lines, x, y) = weight * over * over * (3 - 2 * over);
          }
      }
  return lines;
}

Pixel
contours_ink (Job *job, const StyleSubjects *style, const Tensor *atlas)
{
  if (job_stopped (job))
    return (Pixel){ 0 };
  Pixel ink = { 0, 0, 0, 1e-12f };
  double dark = 1e-9, light = 1e-9;
  for (int y = 4; y < atlas->height - 4; y += 3)
    for (int x = 4; x < atlas->width - 4; x += 3)
      for (int down = 0; down < 2 && pixel_row (style->cells, y / SUBJECT_CELL)[x / SUBJECT_CELL][3] > 0;
           down++)
        {
          const Pixel *own = &pixel_row (atlas, y)[x];
          gssize step = down ? 4 * atlas->width : 4;
          float before = pixel_luma (own[-step] - *own), after = pixel_luma (own[step] - *own),
                line = before * after > 0 ? MIN (before * before, after * after) : 0;
          /* Squared again, so that bold lines count and grain does not. */
          line *= line * MIN (own[-step][3], own[step][3]);
          *(before > 0 ? &dark : &light) += line;
          ink += (Pixel){ (*own)[0], (*own)[1], (*own)[2], 1 } * (before > 0 ? line : 0);
        }
  ink /= ink[3];
  ink *= INK_DARKNESS;
  ink[3] = ramp ((float) log (dark / light), -1.1f, 1.3f);
  return ink;
}

void
contours_draw (Job *job, const Pairing *pairing, float amount, Tensor *picture)
{
  Pixel ink = job_stopped (job) ? (Pixel){ 0 } : pairing->style->ink;
  if (ink[3] == 0)
    return;
  TIMED_PASS ("contours", 2 * tensor_bytes (picture));
  amount *= ink[3] * pairing->things;
  ink[3] = G_MAXFLOAT; /* which leaves that channel as it is */
  PARALLEL_FOR
  for (int y = 0; y < picture->height; y++)
    {
      const Pixel *lines = (const Pixel *) tensor_at (pairing->content->contours, 0, y);
      Pixel *row = pixel_row (picture, y);
      for (int cell = 0; cell < picture->width / SUBJECT_CELL; cell++, row += SUBJECT_CELL)
        {
          Pixel shares = lines[cell] * amount;
          if (shares[0] + shares[1] + shares[2] + shares[3] == 0)
            continue;
          for (int i = 0; i < SUBJECT_CELL; i++)
            row[i] -= pixel_clamp (row[i] - ink) * shares[i];
        }
    }
}
