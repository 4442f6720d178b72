/* A picture is a tensor of 4 channels: sRGB in 0-1, and one more whose meaning its maker states. */
#pragma once

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "base/tensor.h"
#include "kernels/extremes.h"

typedef float Pixel __attribute__ ((vector_size (16), may_alias));
typedef gint32 PixelMask __attribute__ ((vector_size (16)));

static inline Pixel *
pixel_row (const Tensor *picture, int y)
{
  return (Pixel *) tensor_at (picture, 0, y);
}

static inline Tensor *
picture_new (Job *job, int width, int height, Wraps wraps)
{
  return tensor_new (job, width, height, 4, wraps);
}

/* Into 0-1. NaN becomes 0. */
static inline Pixel
pixel_clamp (Pixel pixel)
{
  const Pixel one = { 1, 1, 1, 1 };
#ifdef __SSE__
  return _mm_min_ps (_mm_max_ps (pixel, _mm_setzero_ps ()), one);
#else
  PixelMask over = pixel > one;
  return (Pixel) (((PixelMask) pixel & (pixel > 0) & ~over) | ((PixelMask) one & over));
#endif
}

static inline float
pixel_luma (Pixel pixel)
{
  return 0.299f * pixel[0] + 0.587f * pixel[1] + 0.114f * pixel[2];
}

/* The mean square of red, green and blue. */
static inline float
pixel_energy (Pixel pixel)
{
  Pixel squares = pixel * pixel;
  return (squares[0] + squares[1] + squares[2]) * (1.0f / 3);
}

/* 0 up to `from`, 1 from `to` on, and smooth between. */
static inline float
ramp (float value, float from, float to)
{
  float way = (value - from) / (to - from);
  way = CLAMP (way, 0, 1);
  return way * way * (3 - 2 * way);
}

static inline float
lerp (float from, float to, float way)
{
  return from + (to - from) * way;
}
