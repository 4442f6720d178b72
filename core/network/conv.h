/* 3 x 3 convolution by Winograd's F(4 x 4, 3 x 3), with the steps around it fused in. */
#pragma once

#include "base/tensor.h"

/* One block. */
typedef struct
{
  int inputs, outputs; /* rounded up to PANEL; the extra channels are 0 */
  float bias[MOST_CHANNELS];
  _Alignas(BLOCK_ALIGNMENT) float planes[]; /* [36][outputs / PANEL][inputs][PANEL] */
} Conv;

typedef enum
{
  CONV_LINEAR = 0,
  CONV_RELU = 1,
  CONV_DOUBLE_FIRST = 2, /* repeat each input position 2 x 2 times */
  CONV_POOL_AFTER = 4,   /* 2 x 2 maxima; the sides must be even */
  CONV_TO_PIXELS = 8,    /* keep the first 4 channels only */
} ConvFlags;

/* weights: [outputs][inputs][3][3], as PyTorch stores them. The bias may be NULL. */
Conv *conv_new (Job *job, const float *weights, const float *bias, int inputs, int outputs);

Tensor *conv_apply (Job *job, const Conv *conv, const Tensor *in, ConvFlags flags);

/* An input that is made row by row, on any thread, and so stays in the processor's cache. */
typedef struct
{
  int width, height;
  Wraps wraps;
  void (*make) (gconstpointer data, int y, float *row);
  gconstpointer data;
} RowMaker;

/* It cannot double first. */
Tensor *conv_apply_to_rows (Job *job, const Conv *conv, const RowMaker *maker, ConvFlags flags);
