/* What the files that change the dialog's state share. */
#pragma once

#include "state.h"
#include "undo.h"

struct _DialogState
{
  GObject parent;
  Work work;
  Undo *undo;
  GPtrArray *upcoming;
  Variation *pinned;        /* or NULL */
  MotleyStencil *selection; /* the last that was in force, or NULL */
  guint touched;
  Camera camera;
  Tools tools;
  Status status;
  gint64 caused_at;
  gboolean is_closed;
};

/* Every change of the work ends here, and can be undone. The cause is NULL for one that asks for no new
 * picture. For the gesture, see undo_record(). */
void state_commit (DialogState *state, const char *cause, gconstpointer gesture);
