/* What a guide's colours mean: which go together, and what of a style is never used. */
#pragma once

#include "read.h"

#define GUIDE_BLACK 0x000000

/* For each label of one guide, a label of another; 0 for none. */
typedef struct
{
  guint8 labels[MOTLEY_MOST_GUIDE_COLOURS + 1];
} Partners;

/* Whether two colours are near enough to be meant as one. */
gboolean guide_colours_agree (guint32 colour, guint32 other);

/* Black and white are what a guide is drawn on, so neither needs a partner. */
gboolean guide_colour_is_paper (guint32 colour);

/* From the labels of a style's guide that lie inside its crop to those of the content's guide, which may be
 * NULL. */
Partners guide_find_partners (const MotleyPicture *style, const MotleyStencil *guide);
/* A bit for each label of the content's guide that has a partner in the style. */
guint guide_paired_labels (const MotleyPicture *style, const MotleyStencil *guide);

/* The label of a style's guide at a point that is given as shares of the style's sides. */
guint8 style_guide_at (const MotleyPicture *style, double across, double down);

/* Whether it has black. It may be NULL. */
gboolean guide_excludes_any (const MotleyStencil *guide);
/* A guide with only the black of another. NULL if that has none, or is NULL. */
MotleyStencil *guide_exclusions (const MotleyStencil *guide);

/* Whether both are one picture with the same areas excluded, so that they differ in their pairings at most.
 */
gboolean styles_offer_alike (const MotleyPicture *style, const MotleyPicture *other);

/* As picture_read_scaled(), with what its guide excludes as transparent. */
Tensor *style_read_scaled (Job *job, const MotleyPicture *style, MotleyRect rect, int width, int height);
