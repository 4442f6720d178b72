/* What the files that change the dialog's state share. */
#pragma once

#include "state.h"
#include "undo.h"

typedef struct Aim Aim;

struct _DialogState
{
  GObject parent;
  Work work;
  Undo *undo;
  GPtrArray *upcoming;
  Aim *aim;                 /* or NULL; any change of the work or the tools ends it */
  Variation *pinned;        /* or NULL */
  MotleyStencil *selection; /* the last that was in force, or NULL */
  Subject offer;            /* what Update would paint; all NULL if there is none */
  Flipbook *flipbook;       /* the subject's, without the current styles; or NULL */
  Playhead playhead;
  guint touched;
  int content_width, content_height; /* when the camera was last put back */
  Camera camera;
  Tools tools;
  Status status;
  gint64 caused_at;
  gboolean is_closed;
};

/* Calls the watchers. */
void state_announce (DialogState *state, const char *cause);

/* Brings the flipbook and the playhead in line with the work. */
void state_follow_flipbook (DialogState *state);

void aim_free (Aim *aim);
/* Makes the mark, if it is the click that was aimed. The variation is then the very one that was painted
 * ahead. */
gboolean state_take_aimed (DialogState *state, const Mark *mark);

/* Every change of the work ends here, and can be undone. The cause is NULL for one that asks for no new
 * picture. For the gesture, see undo_record(). */
void state_commit (DialogState *state, const char *cause, gconstpointer gesture);
