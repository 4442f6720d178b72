/* All that a pair knows and that does not depend on the seed. Each part is kept until a setting that it
 * depends on changes. */
#pragma once

#include "enlarge.h"
#include "style-set.h"

#define WORKING_AREA (512.0 * 512)

typedef struct
{
  MotleyPicture *content; /* held */
  Pool pool;
  MotleyParams params;

  Model *model;
  Study *working_content, *style;
  ScoreTable *scores;
  gboolean has_painted;          /* so that another seed finds all it needs, and only reads the workshop */
  Octave *octaves[MOST_OCTAVES]; /* NULL after the styles have stopped growing */
} Workshop;

Workshop workshop_new (MotleyPicture *content);
void workshop_clear (Workshop *shop);
void workshop_set_content (Workshop *shop, MotleyPicture *content);
void workshop_add_style (Workshop *shop, MotleyPicture *const *pictures, guint count);

/* Leaves the model and both studies ready for these settings, unless the job stops. */
void workshop_prepare (Job *job, Workshop *shop, const MotleyParams *params);

/* These two are for the settings last prepared. */
AtlasPlan workshop_plan_atlas (const Workshop *shop);
Enlargement workshop_plan_enlargement (Job *job, Workshop *shop, const Tensor *painting);
