#include "approach.h"

#include "base/random.h"
#include "image/resample.h"
#include "mend.h"
#include "stillness.h"

#define PLACE_SPAN 7   /* cells across a place that changes at once */
#define COLOUR_SPAN 4  /* cells; anything finer is a stroke */
#define SOFTNESS 0.04f /* of the way, for which a place shows both */

static Tensor *
grey_of_frame (Job *job, Reader *reader, int index)
{
  SCOPED Tensor *frame = reader_read (job, reader, index);
  SCOPED Tensor *pixels = scene_pixels (job, frame, film_note (reader->film, index));
  g_auto (Scene) scene = scene_new (job, pixels);
  return g_steal_pointer (&scene.grey);
}

Approach
approach_new (Job *job, Reader *reader, int first, int key, Plate plate)
{
  Approach approach = { first, key, .plate = plate };
  Tensor *greys[LONGEST_APPROACH + 1] = { NULL };
  for (int i = 0; i < key - first; i++)
    greys[i] = grey_of_frame (job, reader, first + i);
  greys[key - first] = tensor_copy (job, plate.scene.grey);
  SCOPED Tensor *owed = NULL;
  for (int i = key - first - 1; i >= 0; i--)
    {
      Tensor *motion = approach.motions[i] = motion_without_creep (job, greys[i], greys[i + 1], &owed);
      for (int y = 0; !job_stopped (job) && i + 1 < key - first && y < motion->height; y++)
        for (int x = 0; x < motion->width; x++)
          {
            Pixel *step = &pixel_row (motion, y)[x];
            *step += pixel_between (approach.motions[i + 1], x + (*step)[0], y + (*step)[1]);
          }
    }
  for (int i = 0; i <= key - first; i++)
    block_free (greys[i]);
  return approach;
}

void
approach_clear (Approach *approach)
{
  for (int i = 0; i < LONGEST_APPROACH; i++)
    block_free (approach->motions[i]);
  plate_clear (&approach->plate);
  *approach = (Approach){ 0 };
}

/* Channel 0 is when each place of the key takes over, as a share of the way, if both fit equally well. */
static Tensor *
turns_new (Job *job, const Tensor *cells)
{
  Tensor *turns = picture_new (job, cells->width / PLACE_SPAN + 2, cells->height / PLACE_SPAN + 2, FALSE);
  for (int i = 0; turns != NULL && i < tensor_positions (turns); i++)
    pixel_row (turns, 0)[i] = (Pixel){ lerp (0.1f, 0.9f, (float) (random_scramble (i) & 0xffff) / 0xffff) };
  return turns;
}

/* For each cell, the key's share of the strokes in channel 0, and of the colours in channel 1. */
static Tensor *
shares_new (Job *job, const Tensor *field, const Tensor *own, const Tensor *keys, float way)
{
  SCOPED Tensor *fits = tensor_new_like (job, own), *turns = fits != NULL ? turns_new (job, own) : NULL;
  for (int i = 0; turns != NULL && i < tensor_positions (own); i++)
    pixel_row (fits, 0)[i] = (Pixel){ pixel_row (own, 0)[i][3], pixel_row (keys, 0)[i][3] };
  Tensor *shares = resample_blur (job, fits, 3);
  for (int y = 0; shares != NULL && turns != NULL && y < shares->height; y++)
    for (int x = 0; x < shares->width; x++)
      {
        Pixel fit = pixel_clamp (pixel_row (shares, y)[x]),
              place = pixel_row (field, SCENE_CELL * y)[(gsize) SCENE_CELL * x];
        float ours = (1 - way) * (fit[0] * fit[0] + 0.02f), theirs = way * (fit[1] * fit[1] + 0.02f),
              share = theirs / (ours + theirs) * field_holds (field, SCENE_CELL * x, SCENE_CELL * y, place),
              turn = pixel_between (turns, (x + place[FIELD_ACROSS] / SCENE_CELL) / PLACE_SPAN,
                                    (y + place[FIELD_DOWN] / SCENE_CELL) / PLACE_SPAN)[0];
        pixel_row (shares, y)[x] = (Pixel){ ramp (share - turn, -SOFTNESS, SOFTNESS), share };
      }
  return shares;
}

void
approach_blend (Job *job, const Approach *approach, int frame, const Scene *scene, const Tensor *colours,
                Tensor *shown)
{
  SCOPED Tensor *whole = field_new (job, scene, 0);
  SCOPED Tensor *field = field_carry (job, whole, approach->motions[frame - approach->first]);
  SCOPED Tensor *keys = field_colours (job, field, &approach->plate, scene);
  SCOPED Tensor *cells =
      shares_new (job, field, colours, keys,
                  (float) (frame - approach->first + 1) / (approach->key - approach->first + 1));
  SCOPED Tensor *gaps = field_show (job, field, &approach->plate, scene);
  tensor_combine (job, gaps, 1, shown, -1);
  if (job_stopped (job))
    return;
  SCOPED Tensor *broad = resample_blur (job, gaps, MAX (2, COLOUR_SPAN * shown->width / cells->width)),
                *shares = resample_to (job, cells, shown->width, shown->height);
  for (int i = 0; shares != NULL && i < tensor_positions (shown); i++)
    {
      Pixel share = pixel_clamp (pixel_row (shares, 0)[i]), *own = &pixel_row (shown, 0)[i];
      *own = pixel_clamp (*own + pixel_row (gaps, 0)[i] * share[0]
                          + pixel_row (broad, 0)[i] * (share[1] - share[0]));
    }
}
