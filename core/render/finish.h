/* The last step of every method: the content's colours if they are kept, the content itself at the lowest
 * strengths, and its alpha. It works at any size, so the preview and the result agree. */
#pragma once

#include "image/pixel.h"

typedef struct
{
  float keep;   /* how much of the content's colour */
  float fade;   /* how much of the content itself */
  Tensor *tint; /* smooth, to be added; NULL if keep is 0 */
} Finish;

/* The pictures are at the working size. */
Finish finish_new (Job *job, const MotleyParams *params, const Tensor *painting, const Tensor *content);
void finish_clear (Finish *finish);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Finish, finish_clear)

/* In place. Both tensors hold the same rectangle of a picture of width x height. */
void finish_apply (Job *job, const Finish *finish, Tensor *pixels, const Tensor *content, MotleyRect rect,
                   int width, int height);
