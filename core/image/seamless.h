#pragma once

#include "pixel.h"

/* Fades opposite edges into each other until they meet, and marks the picture as one that wraps. In place. */
void seamless_join_edges (Job *job, Tensor *picture);
