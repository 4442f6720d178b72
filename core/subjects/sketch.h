/* The sketch is the content as a painter would see it: no pores or freckles in
 * its skin, and firm shapes in its figure. */
#pragma once

#include "subjects.h"

/* The picture has smooth hues. It needs the care, the directions, the figure and the skin's box and width. */
Tensor *sketch_new (Job *job, const ContentSubjects *subjects, const Tensor *picture);
