/* The styles' subjects in the cache on disk, without the maps that hold their pixels. */
#pragma once

#include "subjects.h"

/* NULL while the cache is off; the other two then do nothing. */
GChecksum *style_shelf_key (const Job *job, const Vision *vision, const AtlasPlan *plan, const Tensor *atlas);
/* NULL if they are not there. Their cells, broad colours and grain are NULL. */
StyleSubjects *style_shelf_take (Job *job, GChecksum *key);
void style_shelf_put (Job *job, GChecksum *key, const StyleSubjects *subjects);
