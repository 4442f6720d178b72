/* Image quilting (Efros and Freeman): large pieces of a sample are laid side by side, and cut where they
 * agree best with what lies there. Nothing is averaged, so a pebble stays whole. */
#pragma once

#include "diversify.h"
#include "image/pixel.h"

/* A part of the sample that pieces may come from. */
typedef struct
{
  MotleyRect rect;
  double weight;
} Swath;

typedef struct
{
  const Tensor *sample; /* channel 3 is above 0 where it may be used */
  const Swath *swaths;
  int swath_count;
  int side; /* of a piece, in pixels: at least 1, and no more than any swath's */
  const Diversity *diversity;
} Quilting;

/* Returns the pixel of the sample that each pixel of a picture of that size shows. */
Matches *quilt_lay (Job *job, const Quilting *quilting, int width, int height, Wraps wraps);

/* Lays pieces on a quilt that shows each pixel of the sample in its own place, until they cover
 * the spots. Those are positions, as ints, in its first row or column. */
void quilt_cover (Job *job, const Quilting *quilting, const GArray *spots, Matches *quilt);

/* A rectangle of a quilt that was laid on pictures reduced by a whole factor, from the full sample. */
Tensor *quilt_read (Job *job, const Matches *quilt, const Tensor *sample, int reduction, MotleyRect rect);
