/* A method paints the content at the working size. */
#pragma once

#include "feature-cache.h"
#include "match/diversify.h"

typedef struct
{
  Model *model;
  Study *content, *style;     /* their sides are multiples of MODEL_CELL */
  const MotleyParams *params; /* with no MOTLEY_METHOD_DEFAULT left */
  Diversity diversity;
  int patch_size;
  ScoreTable **scores; /* NULL, or a place to keep those of the content's swap for the next seed */
  const Tensor *held;  /* NULL, or a picture to run into; channel 3 says how near each pixel is to it */
  Matches *taken;      /* a method leaves its last matches here ... */
  int taken_level;     /* ... and their level */
} Easel;

typedef struct
{
  Tensor *(*paint) (Job *job, Easel *easel);
  int working_side;           /* of a square content, at stroke size 1 */
  double diversity, strength; /* the defaults */
  int patch_size;
  gboolean is_heavy; /* too slow and large to paint several seeds at once */
} Method;

extern const Method method_brush, method_style_swap, method_wct, method_avatar, method_cnnmrf;

const Method *method_of (const MotleyParams *params);
Easel easel_new (Model *model, Study *content, Study *style, const MotleyParams *params);

void easel_note_matches (Job *job, Easel *easel, const Matches *matches, int level);

/* Matches and pastes. The query must not depend on the seed or the strength. */
Tensor *easel_swap (Job *job, Easel *easel, const Tensor *query, Patches patches, int level);
/* Swaps the content's whitened patches for the style's. The result is still white. */
Tensor *easel_swap_white (Job *job, Easel *easel, int level);

/* Passes a copy of the work so far to the monitor, if it wants one. */
void easel_show_draft (Job *job, const Tensor *pixels);
