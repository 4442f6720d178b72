/* How a picture's colours follow another's luma from place to place, as in He's guided filter. */
#pragma once

#include "pixel.h"

/* Near a pixel, colour = mean + slope * (luma - the mean's channel 3). Each member is one block. */
typedef struct
{
  Tensor *means, *slopes;
} GuidedFit;

/* The two pictures have one size. `span` is in pixels. Where the guide's variance is below `least_variance`,
 * the slopes go to 0. */
GuidedFit guided_fit (Job *job, const Tensor *picture, const Tensor *guide, int span, float least_variance);
void guided_fit_clear (GuidedFit *fit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GuidedFit, guided_fit_clear)
