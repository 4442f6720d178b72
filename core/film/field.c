#include "field.h"

#include <math.h>

#include "image/resample.h"
#include "motion.h"

#define TAPS 6 /* of Lanczos's filter, since a bicubic one would soften the paint between pixels */
#define PHASES 64
#define MOST_PIECES 4         /* that meet at one pixel */
#define SHADING 0.8f          /* of a change in the scene's luma */
#define FAINTEST_CHANGE 0.02f /* less is grain */

Plate
plate_new (Job *job, Tensor *paint, const Scene *scene)
{
  return (Plate){ paint,
                  job_stopped (job) ? NULL
                                    : resample_to (job, paint, scene->cells->width, scene->cells->height),
                  .scene = scene_copy (job, scene) };
}

void
plate_clear (Plate *plate)
{
  block_clear (&plate->paint);
  block_clear (&plate->colours);
  block_clear (&plate->parts);
  scene_clear (&plate->scene);
}

Tensor *
field_new (Job *job, const Scene *scene, int plate)
{
  Tensor *field =
      job_stopped (job) ? NULL : picture_new (job, 2 * scene->grey->width, 2 * scene->grey->height, FALSE);
  for (int i = 0; field != NULL && i < tensor_positions (field); i++)
    pixel_row (field, 0)[i] = (Pixel){ 0, 0, (float) plate };
  return field;
}

/* Between its pixels, within the piece of the nearest. Beyond an edge that piece carries on. */
static inline Pixel
place_between (const Tensor *field, float x, float y)
{
  x = CLAMP (x, 0, field->width - 1.001f);
  y = CLAMP (y, 0, field->height - 1.001f);
  int left = (int) x, top = (int) y;
  const Pixel *upper = pixel_row (field, top) + left, *lower = upper + field->width;
  Pixel corners[] = { upper[0], upper[1], lower[0], lower[1] },
        nearest = corners[(x - left > 0.5f) + 2 * (y - top > 0.5f)];
  for (int i = 0; i < 4; i++)
    corners[i] = field_continues (corners[i], nearest) ? corners[i] : nearest;
  Pixel above = corners[0] + (corners[1] - corners[0]) * (x - left),
        below = corners[2] + (corners[3] - corners[2]) * (x - left);
  return above + (below - above) * (y - top);
}

Tensor *
field_carry (Job *job, const Tensor *field, const Tensor *motion)
{
  Tensor *carried = tensor_new_like (job, field);
  if (carried == NULL)
    return NULL;
  TIMED ("carrying paint", 0);
  PARALLEL_FOR
  for (int top = 0; top < field->height; top += ROWS_A_PIECE)
    for (int y = top; y < MIN (top + ROWS_A_PIECE, field->height); y++)
      for (int x = 0; x < field->width; x++)
        {
          Pixel step = 2 * pixel_between (motion, x / 2.0f - 0.25f, y / 2.0f - 0.25f);
          pixel_row (carried, y)[x] = place_between (field, x + step[0], y + step[1]) + step;
        }
  return carried;
}

typedef float Phases[PHASES + 1][TAPS];

static void
weigh_phases (Phases phases)
{
  for (int phase = 0; phase <= PHASES; phase++)
    {
      float total = 0;
      for (int tap = 0; tap < TAPS; tap++)
        {
          double angle = G_PI * (tap + 1 - TAPS / 2.0 - (double) phase / PHASES);
          total += phases[phase][tap] =
              angle == 0 ? 1 : (float) (3 * sin (angle) * sin (angle / 3) / (angle * angle));
        }
      for (int tap = 0; tap < TAPS; tap++)
        phases[phase][tap] /= total;
    }
}

static inline Pixel
paint_at (const Tensor *paint, Phases phases, float x, float y)
{
  x = CLAMP (x, 0, paint->width - 1);
  y = CLAMP (y, 0, paint->height - 1);
  int left = (int) x + 1 - TAPS / 2, top = (int) y + 1 - TAPS / 2;
  const float *across = phases[(int) ((x - (int) x) * PHASES + 0.5f)],
              *down = phases[(int) ((y - (int) y) * PHASES + 0.5f)];
  Pixel columns[TAPS] = { 0 }, total = { 0 };
  if (left >= 0 && top >= 0 && left + TAPS <= paint->width && top + TAPS <= paint->height)
    for (int v = 0; v < TAPS; v++)
      for (int u = 0; u < TAPS; u++)
        columns[u] += ((const Pixel *) paint->values)[(gsize) (top + v) * paint->width + left + u] * down[v];
  else
    for (int i = 0; i < TAPS * TAPS; i++)
      columns[i % TAPS] +=
          *(const Pixel *) tensor_near (paint, left + i % TAPS, top + i / TAPS) * down[i / TAPS];
  for (int u = 0; u < TAPS; u++)
    total += columns[u] * across[u];
  return total;
}

/* Three neighbouring pixels of a line, and their weights in a quadratic spline. */
typedef struct
{
  int places[3];
  float weights[3];
} Span;

static inline Span
span_at (float position, int size)
{
  int middle = (int) (position + 0.5f);
  float way = position - middle;
  return (
      Span){ { MAX (0, middle - 1), MIN (middle, size - 1), MIN (middle + 1, size - 1) },
             { 0.5f * (0.5f - way) * (0.5f - way), 0.75f - way * way, 0.5f * (0.5f + way) * (0.5f + way) } };
}

/* The pieces round a point: the sum of each one's places, with its share in channel 3. Returns how many. */
static inline int
gather_pieces (const Tensor *field, const Span *across, const Span *down, Pixel sums[MOST_PIECES])
{
  Pixel firsts[MOST_PIECES];
  int count = 0;
  for (int i = 0; i < 9; i++)
    {
      int u = (i + 1) % 3, v = (i / 3 + 1) % 3, k = 0; /* the middle comes first */
      Pixel place = pixel_row (field, down->places[v])[across->places[u]];
      while (k < count && !field_continues (place, firsts[k]))
        k++;
      if (k == MOST_PIECES)
        place = firsts[k = 0];
      if (k == count)
        {
          firsts[count] = place;
          sums[count++] = (Pixel){ 0 };
        }
      place[3] = 1;
      sums[k] += place * (across->weights[u] * down->weights[v]);
    }
  return count;
}

/* Channel 0 is the luma that the paint gains, at the size of the scene's grey. */
static Tensor *
shading_new (Job *job, const Tensor *field, const Plate *plates, const Scene *scene)
{
  const Tensor *grey = scene->grey;
  SCOPED Tensor *changes = picture_new (job, grey->width, grey->height, FALSE);
  for (int y = 0; changes != NULL && y < grey->height; y++)
    for (int x = 0; x < grey->width; x++)
      {
        Pixel place = pixel_row (field, 2 * y)[(gsize) 2 * x];
        float then = grey_at (plates[(int) place[FIELD_PLATE]].scene.grey, x + place[FIELD_ACROSS] / 2,
                              y + place[FIELD_DOWN] / 2);
        pixel_row (changes, y)[x] = (Pixel){ (*tensor_at (grey, x, y) - then) / 255 };
      }
  Tensor *shading = resample_blur (job, changes, 2);
  for (int i = 0; shading != NULL && i < tensor_positions (shading); i++)
    {
      float change = pixel_row (shading, 0)[i][0];
      pixel_row (shading, 0)[i][0] =
          SHADING * change * change * change / (change * change + FAINTEST_CHANGE * FAINTEST_CHANGE);
    }
  return shading;
}

Tensor *
field_show (Job *job, const Tensor *field, const Plate *plates, const Scene *scene)
{
  if (job_stopped (job))
    return NULL;
  TIMED ("carrying paint", 0);
  SCOPED Tensor *shading = shading_new (job, field, plates, scene);
  const Tensor *any = plates[(int) pixel_row (field, 0)[0][FIELD_PLATE]].paint;
  Tensor *shown = resample_to (job, shading, any->width, any->height);
  if (shown == NULL)
    return NULL;
  Phases phases;
  weigh_phases (phases);
  float wider = (float) shown->width / field->width, higher = (float) shown->height / field->height;
  PARALLEL_FOR
  for (int top = 0; top < shown->height; top += ROWS_A_PIECE)
    for (int y = top; y < MIN (top + ROWS_A_PIECE, shown->height); y++)
      {
        Span down = span_at ((y + 0.5f) / higher - 0.5f, field->height);
        for (int x = 0; x < shown->width; x++)
          {
            Span across = span_at ((x + 0.5f) / wider - 0.5f, field->width);
            Pixel pieces[MOST_PIECES], colour = { 0 };
            for (int k = 0, count = gather_pieces (field, &across, &down, pieces); k < count; k++)
              if (pieces[k][3] > 0)
                {
                  Pixel place = pieces[k] / pieces[k][3];
                  colour += pieces[k][3]
                            * paint_at (plates[(int) (place[FIELD_PLATE] + 0.5f)].paint, phases,
                                        x + wider * place[FIELD_ACROSS], y + higher * place[FIELD_DOWN]);
                }
            /* It comes as light does, since grey would make the colour muddy. */
            colour = pixel_clamp (colour);
            Pixel light = colour * (1 - colour) + 0.05f;
            pixel_row (shown, y)[x] =
                pixel_clamp (colour + light * (pixel_row (shown, y)[x][0] / pixel_luma (light)));
          }
      }
  return shown;
}
