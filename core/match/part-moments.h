/* The moments of a feature map, part by part. The statistics for any weights of the parts follow from them,
 * with no pass over the map. */
#pragma once

#include "image/parts.h"
#include "stats.h"

/* One block. */
typedef struct PartMoments PartMoments;

/* The weights, one channel, and the parts are of the map's size. */
PartMoments *part_moments_new (Job *job, const Tensor *features, const Tensor *weights, const Parts *parts);

/* The means and the deviations, with each part's positions weighed by its gain. stats_decompose() adds the
 * rest. */
Stats *part_moments_weigh (Job *job, const PartMoments *moments, const float *gains);
