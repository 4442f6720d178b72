/* Joins a new picture to a held one, outside the held part. Broad colour changes over a wide band; the
 * strokes change along a line where the two pictures agree best. All but seam_apply() work at the working
 * size. */
#pragma once

#include "read.h"

/* One channel: each pixel's distance from what is not 0 in a lock's or a stencil's mask, which is stretched
 * over the picture. */
Tensor *seam_distances (Job *job, const guint8 *mask, int width, int height, const Tensor *picture);

/* The held picture. Channel 3 falls from 1 to 0 across the wide band. */
Tensor *seam_guide (Job *job, const Tensor *held, const Tensor *distances);

/* A colour to add to the new picture. Channel 3 is the held picture's share; it runs past 0 and 1, so that
 * it is exactly these when resampled and clamped. */
Tensor *seam_new (Job *job, const Tensor *fresh, const Tensor *held, const Tensor *distances);

/* Which of the two pictures show in a part of a seam. */
void seam_survey (const Tensor *seam, gboolean *shows_fresh, gboolean *shows_held);

/* In place. The tensors are of one size; `held` may be NULL if it does not show. */
void seam_apply (Job *job, const Tensor *seam, Tensor *fresh, const Tensor *held);
