/* A picture or a feature map. One block: free it with block_free(). */
#pragma once

#include "job.h"

#ifndef MOST_CHANNELS
#define MOST_CHANNELS 128
#endif

/* The ways in which the opposite side lies beyond an edge, rather than the edge repeated. */
typedef enum
{
  WRAPS_ACROSS = 1 << 0,
  WRAPS_DOWN = 1 << 1,
} Wraps;

static inline gboolean
wraps_along (Wraps wraps, gboolean down)
{
  return (wraps & (down ? WRAPS_DOWN : WRAPS_ACROSS)) != 0;
}

typedef struct
{
  int width, height, channels;
  Wraps wraps;
  _Alignas(BLOCK_ALIGNMENT) float values[]; /* [height][width][channels] */
} Tensor;

/* value * gains[channel] + shifts[channel] */
typedef struct
{
  float gains[MOST_CHANNELS], shifts[MOST_CHANNELS];
} ChannelMap;

/* The map that changes nothing. */
extern const ChannelMap same_channels;

/* The values are not cleared. */
Tensor *tensor_new (Job *job, int width, int height, int channels, Wraps wraps);
Tensor *tensor_new_like (Job *job, const Tensor *model);
Tensor *tensor_copy (Job *job, const Tensor *tensor);
/* The rectangle may reach beyond the edges. */
Tensor *tensor_crop (Job *job, const Tensor *tensor, MotleyRect rect);

/* The 2 x 2 maxima of a feature map whose sides are even. */
Tensor *tensor_pooled (Job *job, const Tensor *map);

/* tensor = own_share * tensor + other_share * other */
void tensor_combine (Job *job, Tensor *tensor, float own_share, const Tensor *other, float other_share);

static inline void
tensor_mix (Job *job, Tensor *tensor, const Tensor *other, float other_share)
{
  tensor_combine (job, tensor, 1 - other_share, other, other_share);
}

static inline int
tensor_positions (const Tensor *tensor)
{
  return tensor->width * tensor->height;
}

/* Of its values. */
static inline gsize
tensor_bytes (const Tensor *tensor)
{
  return sizeof (float) * tensor->channels * tensor_positions (tensor);
}

static inline float *
tensor_at (const Tensor *tensor, int x, int y)
{
  return (float *) tensor->values + ((gsize) y * tensor->width + x) * tensor->channels;
}

/* The coordinate in 0 ... size - 1 that stands for any other. */
static inline int
inside (int coordinate, int size, gboolean wraps)
{
  if (G_LIKELY ((unsigned) coordinate < (unsigned) size))
    return coordinate;
  return wraps ? (coordinate % size + size) % size : CLAMP (coordinate, 0, size - 1);
}

/* The same where mirror images lie beyond the edges. */
static inline int
mirrored (int coordinate, int size)
{
  int phase = inside (coordinate, 2 * size, TRUE);
  return phase < size ? phase : 2 * size - 1 - phase;
}

/* Whether a point lies beyond an edge that does not wrap. */
static inline gboolean
is_beyond (int x, int y, int width, int height, Wraps wraps)
{
  return ((unsigned) x >= (unsigned) width && !(wraps & WRAPS_ACROSS))
         || ((unsigned) y >= (unsigned) height && !(wraps & WRAPS_DOWN));
}

/* Like tensor_at(), for any coordinates. */
static inline float *
tensor_near (const Tensor *tensor, int x, int y)
{
  return tensor_at (tensor, inside (x, tensor->width, tensor->wraps & WRAPS_ACROSS),
                    inside (y, tensor->height, tensor->wraps & WRAPS_DOWN));
}
