#include "shot.h"

#include "image/resample.h"
#include "image/tint.h"
#include "mend.h"
#include "motion.h"
#include "plates.h"
#include "stillness.h"

#define PLATE_PIXELS 12e6 /* of all together, though there may always be three */
#define FULL_LIGHT 0.9f   /* the gain of a frame that shows its scene well enough to start from ... */
#define LEAST_LIGHT 0.4f  /* ... and to paint at all */
#define HARMLESS 0.015f   /* the share of a frame that may be unlike its paint for good */
#define MOST_WANT 0.12f
#define SOONEST_PLATE 4 /* frames after the last, since one costs as much as several of them */
#define ADOPTED 0.7f    /* of the shot's colours; all of them would drift to mud */

Shot
shot_new (const FilmPlan *plan, Reader *ahead, int first, int end)
{
  Shot shot = { plan, ahead, first, end, .last_plate = first };
  for (int i = 0; i < plan->keys.count; i++)
    {
      shot.key += plan->keys.frames[i] < first;
      shot.key_end += plan->keys.frames[i] < end;
    }
  shot.has_keys = shot.key < shot.key_end;
  return shot;
}

static void
drop_plates (Shot *shot)
{
  for (int i = 0; i < MOST_PLATES; i++)
    plate_clear (&shot->plates[i]);
  block_clear (&shot->field);
  block_clear (&shot->freshest);
  block_clear (&shot->owed);
}

void
shot_clear (Shot *shot)
{
  drop_plates (shot);
  scene_clear (&shot->scene);
  approach_clear (&shot->approach);
}

/* The plate of the next key if there is one, and else Motley's. The frame is read unless it is given. */
static Plate
plate_of_frame (Job *job, const Shot *shot, int index, const Tensor *given)
{
  SCOPED Tensor *read = given == NULL ? reader_read (job, shot->ahead, index) : NULL;
  const FrameNote *note = film_note (shot->ahead->film, index);
  return shot->has_keys
             ? plate_from_key (job, &shot->plan->keys, shot->key, given != NULL ? given : read, note)
             : plate_paint (job, shot->plan, given != NULL ? given : read, note, NULL);
}

/* A shot starts from its first key, or from its first frame that is not faded. */
static void
start (Job *job, Shot *shot, const Tensor *frame, const Scene *scene)
{
  int index = shot->has_keys ? shot->plan->keys.frames[shot->key] : shot->first;
  while (!shot->has_keys && index + 1 < shot->end
         && film_note (shot->ahead->film, index)->fade.gain < FULL_LIGHT)
    index++;
  shot->plates[0] = plate_of_frame (job, shot, index, index == shot->first ? frame : NULL);
  shot->field = field_new (job, scene, 0);
  shot->last_plate = index;
  if (index == shot->first)
    {
      shot->key += shot->has_keys;
      return;
    }
  SCOPED Tensor *whole = shot->field, *motion = motion_between (job, scene->grey, shot->plates[0].scene.grey);
  shot->field = field_carry (job, whole, motion);
  field_mend (job, shot->field, shot->plates, scene, NULL, 0);
}

/* An empty place, or else that of the plate that shows least, which is taken out of the field. */
static int
make_room (Shot *shot, const Tensor *frame)
{
  int room = (int) CLAMP (PLATE_PIXELS / tensor_positions (frame), 3, MOST_PLATES), uses[MOST_PLATES] = { 0 },
      least = 0;
  Pixel *places = pixel_row (shot->field, 0);
  for (int i = 0; i < tensor_positions (shot->field); i++)
    uses[(int) places[i][FIELD_PLATE]]++;
  for (int plate = 0; plate < room; plate++)
    {
      uses[plate] -= shot->plates[plate].paint == NULL;
      least = uses[plate] < uses[least] ? plate : least;
    }
  for (int i = 0; i < tensor_positions (shot->field); i++)
    if (places[i][FIELD_PLATE] == least)
      places[i][FIELD_PLATE] = NO_PLATE;
  plate_clear (&shot->plates[least]);
  return least;
}

/* Paints the frame afresh, in the colours that the shot has given its things. */
static void
add_plate (Job *job, Shot *shot, int index, const Tensor *frame, const Scene *scene)
{
  SCOPED Tensor *gaps = field_colours (job, shot->field, shot->plates, scene);
  if (gaps == NULL)
    return;
  SCOPED Parts *habits = field_parts (job, shot->field, shot->plates, gaps);
  Plate *plate = &shot->plates[make_room (shot, frame)];
  *plate = plate_paint (job, shot->plan, frame, film_note (shot->ahead->film, index), habits);
  for (int i = 0; !job_stopped (job) && i < tensor_positions (gaps); i++)
    pixel_row (gaps, 0)[i] =
        (pixel_row (gaps, 0)[i] - pixel_row (plate->colours, 0)[i] * (Pixel){ 1, 1, 1, 0 })
        * (Pixel){ ADOPTED, ADOPTED, ADOPTED, pixel_row (gaps, 0)[i][3] };
  SCOPED Tensor *tint = tint_from_gaps (job, scene->cells, gaps);
  resample_add (job, plate->paint, tint);
  resample_add (job, plate->colours, tint);
  shot->last_plate = index;
  shot->want = 0;
  block_free (shot->freshest);
  shot->freshest = field_new (job, scene, (int) (plate - shot->plates));
}

static void
carry_on (Job *job, Shot *shot, int index, const Tensor *frame, const Scene *scene)
{
  SCOPED Tensor *before = shot->field,
                *motion = motion_without_creep (job, scene->grey, shot->scene.grey, &shot->owed);
  shot->field = field_carry (job, before, motion);
  SCOPED Tensor *freshest = shot->freshest;
  shot->freshest = freshest != NULL ? field_carry (job, freshest, motion) : NULL;
  SCOPED Tensor *carried = tensor_copy (job, shot->field);
  float unlike = field_mend (job, shot->field, shot->plates, scene, shot->freshest, index - shot->first);
  shot->want = MAX (0, shot->want + unlike - HARMLESS);
  if (shot->has_keys || shot->want <= MOST_WANT || index - shot->last_plate < SOONEST_PLATE
      || film_note (shot->ahead->film, index)->fade.gain < LEAST_LIGHT || job_stopped (job))
    return;
  block_free (shot->field);
  shot->field = g_steal_pointer (&carried);
  add_plate (job, shot, index, frame, scene);
  field_mend (job, shot->field, shot->plates, scene, shot->freshest, index - shot->first);
}

/* A key's frame is just as it was painted. */
static void
reach_key (Job *job, Shot *shot, const Scene *scene)
{
  drop_plates (shot);
  shot->plates[0] = shot->approach.plate;
  shot->approach.plate = (Plate){ 0 };
  approach_clear (&shot->approach);
  shot->field = field_new (job, scene, 0);
  shot->key++;
}

void
shot_follow (Job *job, Shot *shot, int index, const Tensor *frame)
{
  SCOPED Tensor *pixels = scene_pixels (job, frame, film_note (shot->ahead->film, index));
  Scene scene = scene_new (job, pixels);
  block_clear (&pixels);
  gboolean is_first = index == shot->first;
  if (is_first)
    start (job, shot, frame, &scene);
  int key = shot->key < shot->key_end ? shot->plan->keys.frames[shot->key] : -1;
  gboolean is_on_key = is_first && shot->last_plate == index;
  if (key >= 0 && key - index <= LONGEST_APPROACH && shot->approach.key == 0 && !is_on_key)
    shot->approach = approach_new (job, shot->ahead, index, key,
                                   plate_of_frame (job, shot, key, key == index ? frame : NULL));
  if (key == index)
    reach_key (job, shot, &scene);
  else if (!is_first)
    carry_on (job, shot, index, frame, &scene);
  scene_clear (&shot->scene);
  shot->scene = scene;
}

Tensor *
shot_show (Job *job, const Shot *shot, int index)
{
  Tensor *shown = field_show (job, shot->field, shot->plates, &shot->scene);
  if (shot->approach.key > 0)
    {
      SCOPED Tensor *colours = field_colours (job, shot->field, shot->plates, &shot->scene);
      approach_blend (job, &shot->approach, index, &shot->scene, colours, shown);
    }
  return shown;
}
