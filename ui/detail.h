/* The final pixels of what the preview shows, brought down to about the screen's size as they are painted. */
#pragma once

#include "pixels.h"
#include "request/source.h"

#define MOTLEY_MOST_SHRINK 16 /* so that a square of bytes adds up in 16 bits */

typedef struct
{
  MotleyRect region; /* of the content */
  int shrink;        /* each pixel of the picture is the mean of a square of this side */
} MotleyPart;

/* Whether a picture of the one will do for the other. */
gboolean motley_part_covers (const MotleyPart *part, const MotleyPart *other);

/* Adds two cairo image surfaces to pictures: the result, and the content. */
gboolean motley_render_detail (GPtrArray *pictures, const MotleyPart *part, MotleyPair *pair,
                               const MotleyParams *params, const Source *content,
                               const MotleyMonitor *monitor, GError **error);
