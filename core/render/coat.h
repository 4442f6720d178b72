/* What a painting has beyond the style's own strokes, to go over those once the octaves have enlarged them:
 * its glaze, and where it must be crisp, the content's detail that is too fine for the working size. */
#pragma once

#include "methods/method.h"

/* Each member is one block, at the working size. Both are NULL if the painting is all strokes. */
typedef struct
{
  Tensor *added; /* channel 3 is how much of the strokes it hides */
  Tensor *gains; /* NULL, or the colour that each unit of the content's luma adds beyond channel 3's */
} Coat;

/* The content is at the working size. */
Coat coat_new (Job *job, const Painted *painted, const Tensor *content);
void coat_clear (Coat *coat);

/* In place. Both tensors hold the same rectangle of a picture of width x height. */
void coat_apply (Job *job, const Coat *coat, Tensor *pixels, const Tensor *content, MotleyRect rect,
                 int width, int height);
