/* A frame shows pieces of a few whole paintings, its plates. A field says which: for each pixel of the scene,
 * a plate and an offset into it. Only the field moves, so paint is resampled once, however far it has come.
 */
#pragma once

#include "image/parts.h"
#include "scene.h"

#define MOST_PLATES 8
#define NO_PLATE (-1)

/* The channels of a field. The offsets are in the scene's pixels. */
typedef enum
{
  FIELD_ACROSS,
  FIELD_DOWN,
  FIELD_PLATE,
  FIELD_BORROWED, /* 0-1: whether the paint was made for another thing that only looks like this one */
} FieldChannel;

/* Each member is one block, or in an empty place NULL. */
typedef struct
{
  Tensor *paint;   /* at the frame's own size */
  Tensor *colours; /* its cells */
  Parts *parts;    /* NULL, or the part of the style that painted each of those */
  Scene scene;     /* what it is a painting of */
} Plate;

/* It takes the paint. */
Plate plate_new (Job *job, Tensor *paint, const Scene *scene);
void plate_clear (Plate *plate);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Plate, plate_clear)

/* Whether two places that lie side by side show one piece. */
static inline gboolean
field_continues (Pixel one, Pixel other)
{
  Pixel gap = (one - other) * (one - other);
  return gap[FIELD_PLATE] == 0 && gap[FIELD_ACROSS] + gap[FIELD_DOWN] < 2;
}

/* Whether a pixel's offset leads into its plate. */
static inline gboolean
field_holds (const Tensor *field, int x, int y, Pixel place)
{
  float u = x + place[FIELD_ACROSS], v = y + place[FIELD_DOWN];
  return place[FIELD_PLATE] >= 0 && u > -1.5f && v > -1.5f && u < field->width + 0.5f
         && v < field->height + 0.5f;
}

/* All of one plate, where it lies. */
Tensor *field_new (Job *job, const Scene *scene, int plate);

/* The field of another frame. The motion leads from that frame to this field's. */
Tensor *field_carry (Job *job, const Tensor *field, const Tensor *motion);

/* The paint, at the plates' size. Where the scene is now lighter or darker than a plate's was, so is the
 * paint. */
Tensor *field_show (Job *job, const Tensor *field, const Plate *plates, const Scene *scene);
