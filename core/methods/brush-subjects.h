/* What Brush does besides when it matches subjects: it steers its searches by a pairing, and finishes what
 * they paint. docs/methods.md walks through it. */
#pragma once

#include "method.h"
#include "subjects/pairing.h"

/* One seed's. Each member is one block. */
typedef struct
{
  Pairing *pairing;
  Tensor *areas;  /* see groups_areas() */
  Tensor *sketch; /* the content, with its skin in dabs */
  Tensor *tints;  /* see recolour.h */
  Tensor *cover;  /* see lay_passages() */
  /* One channel: how much of the underpainting's own features a query takes back, on plain grounds,
   * lettering, small faces and what is protected. */
  Tensor *holds;
} Guidance;

/* `turn` is the palette's, which is already times `freedom`. `directed` is NULL without guides. */
Guidance guidance_new (Job *job, const PaintContext *context, const ContentSubjects *content,
                       const StyleSubjects *style, const Directed *directed, const double turn[3],
                       double freedom);
void guidance_clear (Guidance *guidance);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Guidance, guidance_clear)

/* The picture to search for: the sketch in its parts' colours, with passages, grain and contours. */
Tensor *guidance_underpainting (Job *job, Guidance *guidance);

/* As part_moments_weigh(), with each of the style's parts counting as far as it is used. */
Stats *guidance_stats (Job *job, const Guidance *guidance, const PartMoments *moments);

/* Where a passage lies, its own patches replace the matches of level 3. */
void guidance_keep_passages (const Guidance *guidance, Patches patches, Matches *matches);

/* Changes how much of the content each cell of a query mixes in. The ground gets less. Where the figure has
 * shapes, but not on skin, it goes `on_shapes` of the way to all. */
void guidance_weigh_content (const Guidance *guidance, float on_shapes, Tensor *shares);

/* Finishes painted->pixels, and fills in its strokes and its crisp places. */
void guidance_finish (Job *job, const Guidance *guidance, const PaintContext *context,
                      const Tensor *underpainting, const Tensor *saliency, Painted *painted);
