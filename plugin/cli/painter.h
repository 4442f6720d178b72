/* The styles and locks of a plan, opened once for all its contents. */
#pragma once

#include "input.h"
#include "plan.h"

typedef struct
{
  const Plan *plan;
  GPtrArray *styles; /* for each of the plan's, a GPtrArray of MotleyPicture, whole */
  GPtrArray *crops;  /* the same, as they are painted with */
  GPtrArray *locks;  /* for each step; each may be NULL */
  MotleyPair *pair;  /* NULL until there is a content */
} Painter;

gboolean painter_open (Painter *painter, const Plan *plan, GError **error);
void painter_clear (Painter *painter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Painter, painter_clear)

void painter_set_content (Painter *painter, MotleyPicture *content);
/* Puts the step's lock on the pair, and returns its settings for the seeds from the index-th on. The engine
 * may paint ahead. */
MotleyParams painter_turn_to (Painter *painter, guint step, int index);
