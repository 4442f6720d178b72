/* Joins a new picture to a held one, outside the held part. Broad colour changes over a wide band; the
 * strokes change along a line where the two pictures agree best. All but joint_apply() work at the working
 * size. */
#pragma once

#include "pixel.h"

/* One channel: each pixel's distance from the part of the picture that the lock holds. */
Tensor *joint_distances (Job *job, const MotleyLock *lock, const Tensor *picture);

/* The held picture. Channel 3 falls from 1 to 0 across the wide band. */
Tensor *joint_lead (Job *job, const Tensor *held, const Tensor *distances);

/* A colour to add to the new picture. Channel 3 is the held picture's share; it runs past 0 and 1, so that
 * it is exactly these when resampled and clamped. */
Tensor *joint_new (Job *job, const Tensor *fresh, const Tensor *held, const Tensor *distances);

/* Which of the two pictures show in a part of a joint. */
void joint_survey (const Tensor *joint, gboolean *shows_fresh, gboolean *shows_held);

/* In place. The tensors are of one size; `held` may be NULL if it does not show. */
void joint_apply (Job *job, const Tensor *joint, Tensor *fresh, const Tensor *held);
