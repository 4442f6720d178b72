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

/* Fills the canvas. Returns the pixel of the sample that each of its pixels shows. */
Matches *quilt_lay (Job *job, const Quilting *quilting, Tensor *canvas);

/* Lays pieces on a canvas that is full, and whose quilt shows each pixel in its own place, until they cover
 * the spots. Those are positions, as ints, in its first row or column. */
void quilt_cover (Job *job, const Quilting *quilting, const GArray *spots, Tensor *canvas, Matches *quilt);

/* A rectangle of a quilt that was laid on pictures reduced by a whole factor, from the full sample. */
Tensor *quilt_read (Job *job, const Matches *quilt, const Tensor *sample, int reduction, MotleyRect rect);
