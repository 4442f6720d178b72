/* The variations made so far, and the rules for making the next. It draws nothing. */
#pragma once

#include "pixels.h"
#include "request/variation.h"

typedef struct
{
  Variation *variation;
  MotleyLock *next_lock; /* what variations made from this one hold: its own lock, until the user brushes */
  gboolean starred;
  gboolean added; /* to the image, as a layer */
  cairo_surface_t *thumbnail;
  gboolean is_painted; /* the thumbnail is up to date, or its render has failed */
} MotleyEntry;

typedef struct
{
  GPtrArray *entries; /* oldest first, and never empty */
  guint current;
  GPtrArray *discarded; /* Variations, so that Reroll does not bring them back */
} MotleyHistory;

/* Starts with one variation, which has no style. */
MotleyHistory *motley_history_new (const MotleyParams *params);
void motley_history_free (MotleyHistory *history);

MotleyEntry *motley_history_current (const MotleyHistory *history);

/* The current variation, under the lock that the user has brushed on it: the start of any change. */
Variation *motley_history_basis (const MotleyHistory *history);

/* These make the variation current. Revising replaces the current one only if nothing is lost by that: it is
 * the newest, neither starred nor added, and has the same lock. */
void motley_history_append (MotleyHistory *history, Variation *variation);
void motley_history_revise (MotleyHistory *history, Variation *variation);
/* Does nothing to the only one. */
void motley_history_remove_current (MotleyHistory *history);

/* The variations that the next rerolls will give: the basis, with seeds not yet seen in its styles. */
GPtrArray *motley_history_upcoming (const MotleyHistory *history, guint count);
/* Appends near relatives of the current variation, and makes the first current. */
void motley_history_add_relatives (MotleyHistory *history);

/* Has the mask, whose bytes are 0 or 255, held from now on. */
gboolean motley_history_lock (MotleyHistory *history, const guint8 *mask, int width, int height,
                              GError **error);

guint motley_history_count_starred (const MotleyHistory *history);
/* The starred variations, or else the current one. */
GPtrArray *motley_history_chosen (const MotleyHistory *history);
void motley_history_mark_added (MotleyHistory *history, const GPtrArray *variations);
