/* The things that an artist would point at: a sky, a face, a coat. Each is one or more parts. */
#pragma once

#include "subjects.h"

#define MOST_THINGS 255 /* of the content, and of all the styles together */

/* See motley_pair_things(). The styles' things are numbered on from one picture to the next. */
GPtrArray *things_find (Job *job, const ContentSubjects *content, const StyleSubjects *style,
                        const AtlasPlan *plan);
