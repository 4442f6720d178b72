/* A linear filter that reads a picture off its map, fitted to one style by least squares. For Brush it does
 * the decoder's work at a tenth of the cost, and in the style's own colours. */
#pragma once

#include "network/byte-conv.h"

/* The picture has the size of the map. The contrast scales colours about their mean. */
ByteConv *readout_fit (Job *job, const Tensor *features, const Tensor *picture, const Tensor *patch_weights,
                       float contrast);
