/* The variations made so far, oldest first, and the rules for making the next. It is never empty. */
#pragma once

#include "mask.h"
#include "request/variation.h"

typedef struct History History;

typedef struct
{
  guint id; /* counts up from 0, and stays when the variation is revised */
  Variation *variation;
  MotleyLock *next_lock; /* the lock of variations made from this one: its own, until the user brushes */
  gboolean starred;
  gboolean added; /* to the image, as a layer */
  /* Marks and locks are numbered as they are made. These are the last that went into the entry, and the last
   * that its variation has, which lacks a lock that was brushed on it. */
  guint brushwork, painted_brushwork;
} HistoryEntry;

/* Starts with one variation, which has no style. */
History *history_new (const MotleyParams *params, const MotleyGuides *guides);
History *history_copy (const History *history);
void history_free (History *history);

/* Takes the entries of a copy. What has been added to the image since then stays marked so. */
void history_restore (History *history, const History *copy);
/* Becomes the same as another in all respects. */
void history_take_over (History *history, const History *other);
/* Whichever is current in each. */
gboolean history_has_same_entries (const History *history, const History *other);

guint history_length (const History *history);
guint history_place (const History *history); /* of the current entry */
const HistoryEntry *history_entry (const History *history, guint place);
const HistoryEntry *history_current (const History *history);
guint history_count_starred (const History *history);
/* The starred variations, or else the current one. */
GPtrArray *history_chosen (const History *history);
/* Whether closing would throw the latest marks or locks away: they are in no variation that has been added,
 * nor, if those are kept, in a chosen one. A lock that nothing has been painted under yet is not lost if the
 * variation that it was brushed on is kept. */
gboolean history_loses_brushwork (const History *history, gboolean keeps_chosen);
/* The current variation, under the lock that the user has brushed on it. Every change starts from this. */
Variation *history_basis (const History *history);
/* The variations that the next rerolls will give: the basis, with seeds not yet seen in its styles. */
GPtrArray *history_upcoming (const History *history, guint count);

/* These make the variation current. Revising replaces the current one only if nothing is lost by that: it is
 * the newest, neither starred nor added, and has the same lock. */
void history_append (History *history, Variation *variation);
void history_revise (History *history, Variation *variation);
/* Appends near relatives of the current variation, and makes the first current. */
void history_add_relatives (History *history);
/* Appends upcoming variations, and stays on the current one. */
void history_add_seeds (History *history, guint count);
/* Does nothing if there is only one. */
void history_remove_current (History *history);
void history_go_to (History *history, guint place);
void history_toggle_star (History *history);
void history_mark_added (History *history, const GPtrArray *variations);
void history_forget_added (History *history);
/* The current variation has a new mark. */
void history_note_brushwork (History *history);
/* From now on, what the mask covers stays as the current variation has it. An empty mask unlocks. */
gboolean history_lock (History *history, const Mask *mask, GError **error);
