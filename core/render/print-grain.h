/* What a print shows close up, where its styles have too few pixels to say: oil on canvas, or paper. */
#pragma once

#include "coat.h"
#include "style-set.h"

typedef struct
{
  float amount;     /* 0-1; 0 if the styles are large enough */
  float own_detail; /* 0-1: how much finer the styles are than the working size shows */
  gboolean is_oil;
  Tensor *ways;       /* of its strokes; NULL if it has none, and is only paper */
  int hidden_octaves; /* the last ones, which would only add noise under those strokes */
} PrintGrain;

/* For a painting that is to grow to width x height. The cache is the layout's. */
PrintGrain print_grain_new (Job *job, const StyleLayout *layout, const FeatureCache *styles,
                            const Tensor *painting, int width, int height);
void print_grain_clear (PrintGrain *grain);

/* In place, on a rectangle of that picture. */
void print_grain_apply (Job *job, const PrintGrain *grain, const Tensor *painting, const Coat *coat,
                        Tensor *pixels, MotleyRect rect, int width, int height);
