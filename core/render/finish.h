/* The last step of every method: the content's colours and tones if they are kept, the content itself at the
 * lowest strengths, and its alpha. It works at any size, so the preview and the result agree. */
#pragma once

#include "image/pixel.h"

typedef struct
{
  float keep;   /* how much of the content's colour */
  float fade;   /* how much of the content itself */
  Tensor *tint; /* smooth, to be added; NULL if neither colours nor tones are kept */
} Finish;

/* The pictures are at the working size. The content's own width is `full_width`. */
Finish finish_new (Job *job, const MotleyParams *params, const Tensor *painting, const Tensor *content,
                   int full_width);
void finish_clear (Finish *finish);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Finish, finish_clear)

/* In place. Both tensors hold the same rectangle of a picture of width x height. */
void finish_apply (Job *job, const Finish *finish, Tensor *pixels, const Tensor *content, MotleyRect rect,
                   int width, int height);
