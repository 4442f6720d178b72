/* The colours that people end in. A sitter keeps their depth of skin and the shading of their face, and takes
 * the style's hue for skin as far as that looks healthy. */
#pragma once

#include "subjects.h"

typedef struct
{
  Affine skin;
  float own_tone, tone; /* the mean luma of the skin, before and after */
  float lends_strokes;  /* 0-1: whether the styles have enough skin, and of that depth, to paint it with */
  Pixel own_colour;     /* the mean of the skin before */
} Complexion;

/* `warmth`, in -1 ... 1, moves the hue a little. */
Complexion complexion_of (const ContentSubjects *content, const StyleSubjects *style, double warmth);

/* The luma that lies among the style's as this one does among the content's. */
float tone_in_style (const ContentSubjects *content, const StyleSubjects *style, double luma);
