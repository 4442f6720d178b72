/* Makes a picture come round by fading its opposite edges into each other until they meet. */
#pragma once

#include "read.h"

/* In place. It marks the picture as one that wraps. */
void seamless_join_edges (Job *job, Tensor *picture, Wraps wraps);

/* A rectangle of a host's picture, joined in the same way. */
Tensor *seamless_read (Job *job, const MotleyPicture *picture, MotleyRect rect, Wraps wraps);
