/* The mark of a bristle brush. It is worked out for each pixel, so it is sharp at any size. */
#pragma once

#include <math.h>

#include "pixel.h"

#define BRISTLE_STEPS 16 /* entries of the table for each bristle */
#define BRISTLE_TABLE 2048

/* The channels of that table, each in -1 ... 1. */
typedef enum
{
  BRISTLE_SLOPE, /* of the ridge that it leaves */
  BRISTLE_LOAD,  /* how much paint it has, which changes slowly from one to the next */
  BRISTLE_REACH, /* how far it gets before it runs dry */
} BristlePart;

/* A row of BRISTLE_TABLE Pixels, which comes round. */
Tensor *bristles_new (Job *job);

/* Lengths are in pixels. */
typedef struct
{
  float x, y;         /* its middle */
  float cosine, sine; /* of the way that it runs */
  float half_length, half_width;
  float bend;        /* how far its ends lie to one side, in half widths */
  float bristle;     /* the width of one */
  int first_bristle; /* in the table */
} Stroke;

/* The same stroke in a picture that is so many times as wide, and as high. */
Stroke stroke_enlarged (Stroke stroke, double across, double down);

/* How far it may reach from its middle, any way. */
static inline float
stroke_reach (const Stroke *stroke)
{
  return stroke->half_length + stroke->half_width * (1 + fabsf (stroke->bend)) + 2 * stroke->bristle;
}

/* The pixels of a row of the picture that it may touch, as columns of a rectangle: the first, and the one
 * after the last. */
void stroke_span (const Stroke *stroke, MotleyRect rect, int y, int span[2]);

/* What a stroke does to one pixel. */
typedef struct
{
  float depth;       /* pixels inside its outline, and negative outside */
  float along, side; /* -1 ... 1: from its start to its end, and from edge to edge */
  Pixel bristle;
} Touch;

static inline Touch
stroke_touch (const Stroke *stroke, const Tensor *bristles, int x, int y)
{
  float right = x + 0.5f - stroke->x, below = y + 0.5f - stroke->y,
        along = (right * stroke->cosine + below * stroke->sine) * (1 / stroke->half_length),
        side = (below * stroke->cosine - right * stroke->sine) * (1 / stroke->half_width)
               - stroke->bend * along * along;
  int entry = (int) (side * (stroke->half_width * BRISTLE_STEPS / stroke->bristle) + BRISTLE_TABLE);
  Pixel bristle = pixel_row (bristles, 0)[(entry + stroke->first_bristle) & (BRISTLE_TABLE - 1)];
  /* It starts round and full, and ends narrow and ragged. */
  float edge = (0.92f - 0.16f * along * (1 + along) - fabsf (side)) * stroke->half_width,
        start = (1 + along + 0.02f * bristle[BRISTLE_REACH]) * stroke->half_length
                - side * side * stroke->half_width,
        end = (0.76f + 0.24f * bristle[BRISTLE_REACH] - 0.25f * side * side - along) * stroke->half_length
              * 0.15f;
  return (Touch){ MIN (edge, MIN (start, end)), along, side, bristle };
}
