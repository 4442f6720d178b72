/* The content as an artist would lay it out for a medium, before any mark is made. */
#pragma once

#include "subjects.h"

/* What a style can give. */
typedef struct
{
  Pixel paper, darkest; /* its lightest and darkest colours */
  float colourfulness;  /* 0 for a drawing in one colour, and 1 for most paintings */
  float hardness;       /* 1 for a drawing whose marks are black or nothing, as in ink */
  float thinness;       /* 1 for washes, which leave much of the paper pale, and 0 for oils and drawings */
} Range;

/* Channel 3 of the style weighs its pixels. */
Range range_of (const Tensor *style, const Palette *palette);

/* The content in that range, with its shapes made plain. `bare_paper` is 0-1: how far its lights, its margins
 * and the ground round its figure are left as paper. `turn` is as palette_turn_of_seed(), and changes its
 * margins, its warmth and its key. Channel 3 is 0 where the paper is bare, and 1 where all is painted. */
Tensor *study_new (Job *job, const ContentSubjects *content, const Range *range, float bare_paper,
                   gboolean has_margins, const double turn[3]);

/* Draws the content's contours on a picture, where the study is painted. An amount above 1 makes faint ones
 * firm. The picture may be the study. */
void study_draw_contours (Job *job, const ContentSubjects *content, const Range *range, const Tensor *study,
                          float amount, Tensor *picture);

/* For each cell, the way that its marks should run: a vector as in image/grain.h, which is 0 on bare paper
 * and else of length 1. */
Tensor *study_directions (Job *job, const ContentSubjects *content, const Range *range, const Tensor *study);
