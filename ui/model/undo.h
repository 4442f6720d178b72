/* The steps that Undo and Redo go through. Each is a copy of all that the user had made. */
#pragma once

#include "history.h"
#include "subject.h"

typedef struct Undo Undo;

/* All that a step puts back. */
typedef struct
{
  History *history;
  Subject subject;
  guint32 pair_colour; /* at hand; see marks_pair() */
} Work;

Undo *undo_new (const Work *work);
void undo_free (Undo *undo);

/* Makes what has changed since the last call a step. Changes with the same `gesture`, which may be NULL, are
 * one step if they follow each other closely, as a slider's do. A move to another variation is no step. */
void undo_record (Undo *undo, const Work *work, gconstpointer gesture);
/* Takes the work as it is, and makes no step of what has changed. */
void undo_accept (Undo *undo, const Work *work);

gboolean undo_can_go (const Undo *undo, gboolean forwards);
/* Changes the work in place. */
void undo_go (Undo *undo, Work *work, gboolean forwards);
