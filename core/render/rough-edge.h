/* Strokes that break the outline of a cut-out: some run out past it, and some leave gaps in it. They are the
 * same at any size, so the preview and the result agree. */
#pragma once

#include "image/pixel.h"

/* One block. */
typedef struct RoughEdge RoughEdge;

/* Both pictures are at the working size, and channel 3 of the content is its alpha. NULL if it has no
 * outline, or the amount, which is 0-1, is 0. */
RoughEdge *rough_edge_new (Job *job, float amount, int seed, const Tensor *painting, const Tensor *content);

/* Returns the content with the rough outline, and takes paint out to that. Both tensors hold the same
 * rectangle of a picture of width x height. `opacity` is the alpha that 1 stood for at the working size. */
Tensor *rough_edge_apply (Job *job, const RoughEdge *edge, Tensor *pixels, const Tensor *content,
                          float opacity, MotleyRect rect, int width, int height);
