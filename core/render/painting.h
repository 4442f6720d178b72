/* One picture at the working size: what a method painted, and under a lock the rendition that it holds. */
#pragma once

#include "finish.h"
#include "session.h"

/* A GRcBox. */
typedef struct Rendition
{
  MotleyParams params; /* only what changes the picture, with no MOTLEY_METHOD_DEFAULT left */
  Tensor *painting;
  Finish finish;

  MotleyLock *lock; /* this and the next two are NULL without one */
  struct Rendition *held;
  Tensor *joint;

  Matches *taken; /* the style patches in the painting, on a map with cells of taken_cell pixels */
  int taken_cell, atlas_width;
  GArray *places; /* of AtlasPlace */
} Rendition;

/* The settings as a rendition keeps them. */
MotleyParams rendition_essence (const MotleyParams *given);
gboolean params_equal (const MotleyParams *a, const MotleyParams *b);

/* Paints what is not to be found in `known` (which may be NULL) or among the renditions it holds. */
Rendition *rendition_get (Job *job, Workshop *shop, const MotleyParams *params, MotleyLock *lock,
                          Rendition *known);
/* Another seed of a rendition with no lock. Once the workshop has painted, several threads may do this at
 * once. */
Rendition *rendition_reseed (Job *job, Workshop *shop, const Rendition *last, int seed);
void rendition_unref (Rendition *rendition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rendition, rendition_unref)

/* The finished picture, at the size of the content given. */
Tensor *rendition_preview (Job *job, const Rendition *rendition, const Tensor *content);

/* Hands a region of the finished picture, at full size, to write(), tile by tile. */
void rendition_render (Job *job, Workshop *shop, const Rendition *rendition, MotleyRect region,
                       MotleyWriteFunc write, gpointer data);
