/* A layer's weights as a matrix for byte_product(), rounded anew to suit each input. */
#pragma once

#include "channel-range.h"
#include "conv.h"

/* One block. Doubling and then a 3 x 3 filter is four 2 x 2 filters, the phases. A layer that makes pixels
 * makes four at once, to fill a PANEL. */
typedef struct
{
  ConvFlags flags;
  int channels, columns;
  int phases, lines, taps; /* taps along a line */
  float bias[MOST_CHANNELS];
  _Alignas(BLOCK_ALIGNMENT) float weights[]; /* [columns / PANEL][phase][line][tap][channel][PANEL] */
} ByteConv;

/* As for conv_new(). Three inputs are a picture's. */
ByteConv *byte_conv_new (Job *job, const float *weights, const float *bias, int inputs, int outputs,
                         ConvFlags flags);

/* One block. */
typedef struct
{
  float input_scales[MOST_CHANNELS], input_offsets[MOST_CHANNELS]; /* for quantise() */
  float scales[MOST_CHANNELS], biases[4][MOST_CHANNELS];           /* the second by phase */
  gint32 totals[4][MOST_CHANNELS];
  _Alignas(BLOCK_ALIGNMENT) gint8 weights[]; /* [phase], then as ByteProduct has them */
} ByteFilter;

ByteFilter *byte_filter_new (Job *job, const ByteConv *conv, const ChannelRange *input);
