/* A style that draws its outlines gets the content's drawn too. */
#pragma once

#include "pairing.h"

/* One channel for each pixel, in 0-1: the darker side of the edges that stand out. */
Tensor *contours_find (Job *job, const ContentSubjects *content);

/* The colour of a style's thin dark lines. Channel 3 is 0-1: how far it has more of those than of light ones.
 */
Pixel contours_ink (Job *job, const StyleSubjects *style, const Tensor *atlas);

/* Darkens the contours towards the ink. `amount` is 0-1. In place. */
void contours_draw (Job *job, const Pairing *pairing, float amount, Tensor *picture);
