/* A zone is one colour of the guide that has a partner: an area of the content, and the area of the styles
 * that paints it. Zones have the numbers of the guide's labels, and zone 0 is all that is left to Motley. */
#pragma once

#include "subjects.h"

/* With zone 0, and up to a multiple of 4. */
#define MOST_ZONES (MOTLEY_MOST_GUIDE_COLOURS + 4)

/* The tensor and the parts are one block each. */
typedef struct
{
  Tensor *shares; /* of the content's cells; see joint_shares() */
  Parts *atlas;   /* the zone of each of the atlas's cells */
  guint paired;   /* a bit for each zone but 0 */
} Zones;

/* Fails if a colour marks next to nothing of the styles that can be painted with. */
Zones zones_find (Job *job, const ContentSubjects *content, const AtlasPlan *plan, const Tensor *atlas,
                  const MotleyStencil *guide);
void zones_clear (Zones *zones);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Zones, zones_clear)

/* Which of a zone's pieces become parts. A piece is what one part has in one zone. The rest are too small, or
 * too many, and join the part of their zone that is most like them. */
typedef struct
{
  Subject subjects[MOST_PARTS][MOST_ZONES]; /* their areas are not yet shares */
  int numbers[MOST_PARTS][MOST_ZONES];      /* the part that each becomes, or joins */
} Pieces;

/* Appends the pieces that are kept to the `count` parts, and returns how many there are then. Those of zone 0
 * keep their parts' numbers. */
int pieces_number (Pieces *pieces, Subject *parts, int count, int most);
