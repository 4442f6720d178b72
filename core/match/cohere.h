/* Improves matches locally, so that neighbours continue each other and strokes stay whole. */
#pragma once

#include "matches.h"
#include "stats.h"

/* A style's map in 7 bits a value, which compares as well as floats and four times as fast. One block. */
typedef struct Codebook Codebook;

Codebook *codebook_new (Job *job, const Tensor *style, const Stats *stats, const Tensor *patch_weights);

/* A match that continues none of its four neighbours' costs its distance times 1 + factor, plus the toll.
 * The factor keeps bold strokes whole, and the toll keeps quiet areas from repeating one flat patch. */
typedef struct
{
  int sweeps;
  float factor;
  float toll; /* in variances of the style's patches */
} Coherence;

/* In each sweep every position tries its four neighbours' matches, shifted. */
void cohere (Job *job, const Codebook *book, const Tensor *query, Matches *matches, Coherence coherence);
