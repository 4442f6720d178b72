/* What the artist marks on the content and the styles: pairs, protection and exclusions. Each change returns
 * a new variation, whose locked part stays as it was. */
#pragma once

#include "mask.h"
#include "request/variation.h"

#define ON_CONTENT (-1)
#define NO_COLOUR G_MAXUINT32
#define PAIR_COLOURS 12

extern const guint32 pair_colours[PAIR_COLOURS];

/* One click, brush stroke or selection. */
typedef struct
{
  int picture;      /* ON_CONTENT, or an index into the styles */
  const Mask *area; /* over the whole of that picture, even if it is cropped */
  gboolean erases;
  gboolean is_click; /* on a thing; if that is marked already, the mark comes off */
  gboolean adds;     /* to the pair at hand, where it would start another or replace its partner */
  Point start;       /* of a stroke, as shares of the picture's sides; else negative */
} Mark;

/* The picture's guide, or NULL. */
const MotleyStencil *marks_guide (const Variation *variation, int picture);
gboolean marks_has_pairs (const Variation *variation); /* or half of one */
gboolean marks_has_exclusions (const Variation *variation);
/* Whether it has any pair, protection or exclusion. */
gboolean marks_any (const Variation *variation);
/* Whether both have the same of those. They must have as many styles. */
gboolean marks_equal (const Variation *variation, const Variation *other);
/* The colour in the content that the next mark on a style gives a partner: the one at hand if it has none
 * yet, or else any other that has none, or else NO_COLOUR. */
guint32 marks_waiting_colour (const Variation *variation, guint32 at_hand);
/* Whether no guide has that colour, or one like it. */
gboolean marks_colour_is_free (const Variation *variation, guint32 colour);

/* `at_hand` is the colour of the pair that is being made, or NO_COLOUR. Returns NULL if a new pair is needed
 * and the colours are used up. */
Variation *marks_pair (const Variation *variation, const Mark *mark, guint32 *at_hand);
Variation *marks_exclude (const Variation *variation, const Mark *mark);
Variation *marks_protect (const Variation *variation, const Source *content, const Mark *mark);
Variation *marks_invert_protection (const Variation *variation, const Source *content);

/* These take all of one kind off. */
Variation *marks_unpair (const Variation *variation);
Variation *marks_include_all (const Variation *variation);
Variation *marks_unprotect (const Variation *variation);

/* The selection may be NULL. */
Variation *marks_select (const Variation *variation, MotleyStencil *selection);
