/* A method paints the content at the working size. */
#pragma once

#include "study.h"

typedef struct
{
  Model *model;
  const Tensor *content; /* sides in multiples of MODEL_CELL; channel 3 is alpha */
  Study *style;
  const MotleyParams *params; /* with no MOTLEY_METHOD_DEFAULT left */
} Easel;

typedef struct
{
  Tensor *(*paint) (Job *job, const Easel *easel);
  double diversity, strength; /* the defaults */
} Method;

extern const Method method_brush;

static inline const Method *
method_of (const MotleyParams *params)
{
  static const Method *const methods[] = {
    [MOTLEY_METHOD_BRUSH] = &method_brush,
  };
  return methods[params->method];
}
