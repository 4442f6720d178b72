/* An update shows an earlier result, and a new painting only where the content has changed. Its maps have one
 * size whatever the stroke size, so that the margin round a change is a known share of the picture. */
#pragma once

#include "image/read.h"

/* An atomic GRcBox, which never changes. */
typedef struct
{
  MotleyPicture *result; /* a reference */
  Tensor *pixels;        /* the same, reduced */
  Tensor *distances;     /* of each of those from a change */
} Update;

Update *update_new (Job *job, MotleyPicture *result, const MotleyStencil *changes);
void update_unref (Update *update);

/* A seam for seam_apply(). The new painting and its content have the size of the update's pixels. */
Tensor *update_seam (Job *job, const Update *update, const Tensor *painting, const Tensor *content);
