/* 3 x 3 convolution in 8 bits, about twice as fast as conv.h where the kernels are quick in bytes.
 * The rounding suits the whole map, so a result depends slightly on all of it. */
#pragma once

#include "byte-filter.h"

/* `range` is the input's, and becomes the output's. To make pixels, the width is a multiple of 4. */
Tensor *byte_conv_apply (Job *job, const ByteConv *conv, const Tensor *in, ChannelRange *range);
