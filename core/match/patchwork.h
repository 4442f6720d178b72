/* Makes a picture come round by covering its joints with pieces of itself. Only its broad colours are faded,
 * so no shape is seen through another. */
#pragma once

#include "image/read.h"
#include "matches.h"

/* Each member is one block, at the working size. Both are NULL if the picture came round as it was. */
typedef struct
{
  Matches *sources; /* the pixel that each one shows */
  Tensor *shifts;   /* the colour that is added to that */
} Patchwork;

/* In place. It marks the picture as one that wraps. Channel 3 is alpha, and stays. */
Patchwork patchwork_new (Job *job, Tensor *picture, Wraps wraps);
Patchwork patchwork_copy (Job *job, const Patchwork *patchwork);
void patchwork_clear (Patchwork *patchwork);

/* A rectangle of the same picture at its full size, with the same pieces. `own` is that rectangle without
 * them. */
Tensor *patchwork_read (Job *job, const Patchwork *patchwork, const MotleyPicture *picture, const Tensor *own,
                        MotleyRect rect);
