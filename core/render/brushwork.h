/* Small strokes of paint over a print. They take their colours from the painting, follow its lines, and
 * stop at its edges. So they show close up, and leave the picture as it is from afar. */
#pragma once

#include "image/pixel.h"

typedef struct
{
  const Tensor *painting; /* at the working size */
  const Tensor *ways;     /* from brushwork_ways() */
  const Tensor *coat;     /* NULL, or as Coat's `added`: where it hides the strokes, these are thin */
  float amount;           /* 0-1 */
  float own_detail;       /* 0-1: how far the print has strokes of its own, which must still show */
  gboolean is_oil;        /* or else they are washes, which lie flat */
} Brushwork;

/* The way that the painting's lines run, as in image/grain.h. */
Tensor *brushwork_ways (Job *job, const Tensor *painting);

/* In place, on a rectangle of a picture of width x height. Channel 3 becomes how thick the paint is, 0-1. */
void brushwork_apply (Job *job, const Brushwork *work, Tensor *pixels, MotleyRect rect, int width,
                      int height);
