/* The mark of a bristle brush. It is worked out for each pixel, so it is sharp at any size. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#include "extremes.h"

#define BRISTLE_STEPS 16 /* entries of the table of bristles for each one */
#define BRISTLE_TABLE 2048

/* An entry of that table holds three numbers in -1 ... 1, as signed fields of so many bits. */
#define BRISTLE_BITS 10
#define BRISTLE_UNIT ((1 << (BRISTLE_BITS - 1)) - 1)
typedef enum
{
  BRISTLE_SLOPE, /* of the ridge that it leaves */
  BRISTLE_LOAD,  /* how much paint it has, which changes slowly from one to the next */
  BRISTLE_REACH, /* how far it gets before it runs dry */
} BristlePart;

static inline float
bristle_part (uint32_t bristle, BristlePart part)
{
  return (float) ((int32_t) (bristle << (32 - BRISTLE_BITS * (part + 1))) >> (32 - BRISTLE_BITS))
         * (1.0f / BRISTLE_UNIT);
}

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

/* How far it may reach from its middle, any way. */
static inline float
stroke_reach (const Stroke *stroke)
{
  return stroke->half_length + stroke->half_width * (1 + fabsf (stroke->bend)) + 2 * stroke->bristle;
}

/* The rows that it may touch, among `count` that start at `top`: the first, and the one after the last. */
static inline void
stroke_rows (const Stroke *stroke, int top, int count, int rows[2])
{
  float reach = stroke_reach (stroke) - stroke->half_length * (1 - fabsf (stroke->sine));
  rows[0] = (int) greater (0, floorf (stroke->y - reach) - (float) top);
  rows[1] = (int) lesser ((float) count, ceilf (stroke->y + reach) - (float) top);
}

/* Narrows the limits of x to where |slope * x + offset| is within the bound. */
static inline void
confine (float slope, float offset, float bound, float limits[2])
{
  float inverse = 1 / (fabsf (slope) < 1e-4f ? 1e-4f : slope), middle = -offset * inverse,
        half = bound * fabsf (inverse);
  limits[0] = greater (limits[0], middle - half);
  limits[1] = lesser (limits[1], middle + half);
}

/* The same for the pixels of row y, among `count` that start at `left`. */
static inline void
stroke_span (const Stroke *stroke, int left, int count, int y, int span[2])
{
  float below = y + 0.5f - stroke->y, reach = stroke_reach (stroke), limits[] = { -reach, reach },
        sag = stroke->bend * stroke->half_width / 2;
  confine (stroke->cosine, below * stroke->sine, stroke->half_length + stroke->bristle, limits);
  confine (-stroke->sine, below * stroke->cosine - sag, stroke->half_width + fabsf (sag) + stroke->bristle,
           limits);
  int touches = limits[0] < limits[1];
  span[0] = touches ? (int) greater (0, floorf (stroke->x + limits[0]) - (float) left) : 0;
  span[1] = touches ? (int) lesser ((float) count, ceilf (stroke->x + limits[1]) - (float) left) : 0;
}

/* What a stroke does to one pixel. */
typedef struct
{
  float depth;       /* pixels inside its outline, and negative outside */
  float along, side; /* -1 ... 1: from its start to its end, and from edge to edge */
  uint32_t bristle;
} Touch;

static inline Touch
stroke_touch (const Stroke *stroke, const uint32_t *bristles, int x, int y)
{
  float right = x + 0.5f - stroke->x, below = y + 0.5f - stroke->y,
        along = (right * stroke->cosine + below * stroke->sine) * (1 / stroke->half_length),
        side = (below * stroke->cosine - right * stroke->sine) * (1 / stroke->half_width)
               - stroke->bend * along * along;
  int entry = (int) (side * (stroke->half_width * BRISTLE_STEPS / stroke->bristle) + BRISTLE_TABLE);
  uint32_t bristle = bristles[(entry + stroke->first_bristle) & (BRISTLE_TABLE - 1)];
  /* It starts round and full, and ends narrow and ragged. */
  float reach = bristle_part (bristle, BRISTLE_REACH),
        edge = (0.92f - 0.16f * along * (1 + along) - fabsf (side)) * stroke->half_width,
        start = (1 + along + 0.02f * reach) * stroke->half_length - side * side * stroke->half_width,
        end = (0.76f + 0.24f * reach - 0.25f * side * side - along) * (stroke->half_length * 0.15f);
  return (Touch){ lesser (edge, lesser (start, end)), along, side, bristle };
}

/* A stroke with its paint. */
typedef struct
{
  Stroke stroke;
  float colour[3], drift[3], streak[3]; /* in its middle; the change to its end; that for a bristle's load */
  float body, relief;                   /* how much it hides, and how much it stands up */
  float fussiness;                      /* how soon it stops at another colour */
  float rim;                            /* how much darker it dried at its edge */
} Dab;

#define LIGHT_RIGHT (-0.6f)
#define LIGHT_BELOW (-0.8f)
#define LEAST_ROOM 0.02f /* of a pixel, that a further dab is laid in */

/* The planes of a DabBand: the picture's red, green and blue; those of the paint that is laid on it, each
 * times the cover; and that cover. */
enum
{
  BAND_UNDER,
  BAND_LAID = 3,
  BAND_COVER = 6,
  BAND_PLANES
};

/* A rectangle of a picture. */
typedef struct
{
  int x, y, width, height;
  size_t stride; /* at least PANEL more than the width */
  float *values; /* [height][BAND_PLANES][stride] */
} DabBand;
