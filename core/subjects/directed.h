/* The subjects as the artist's guides have them. Each part is cut along the zones, on both sides. What is
 * left of a part in zone 0 keeps its number and its description, so that a guide changes little outside its
 * areas.
 */
#pragma once

#include "subjects.h"

/* The members share most of their blocks with the subjects that they were made from. */
typedef struct
{
  ContentSubjects content;
  StyleSubjects style;
  StyleSubjects unzoned; /* the uncut styles, as they are to paint zone 0 */
} Directed;

/* The subjects must outlive it. */
Directed *directed_new (Job *job, const ContentSubjects *content, const StyleSubjects *style,
                        const AtlasPlan *plan, const Tensor *atlas, const MotleyGuides *guides);
void directed_free (Directed *directed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Directed, directed_free)
