/* Follows the dialog's state: decides what to render next, and holds the pictures to show. Main thread only.
 */
#pragma once

#include "model/state.h"
#include "preview-image.h"

G_DECLARE_FINAL_TYPE (Previews, previews, DIALOG, PREVIEWS, GObject)

/* The large picture of one variation. */
typedef struct
{
  cairo_surface_t *preview;
  gboolean is_painted; /* the preview is that variation's */
  GPtrArray *detail;   /* the RENDER_DETAIL pictures that go with the preview */
  Part detail_part;
  cairo_surface_t *original; /* of the frame that is shown; NULL for the content itself */
} Side;

/* While a picture is awaited, the one before it stays. Any of them may be NULL. */
typedef struct
{
  Side current, pinned;
  const GError *failure; /* of the current variation's preview or detail */
  gboolean awaits_detail;
  int painted_frames; /* of a film: so many, from the first on, are the current variation's */

  /* Of MotleyStencil, for the content and then the current styles. They are found only while a tool is at
   * hand.
   */
  GPtrArray *things, *pairing;
  GPtrArray *overlay; /* the pictures of the chosen overlay, for the current styles */

  gboolean shows_progress; /* the user has waited long enough for a bar */
  double progress;         /* of the running render, from 0 to 1 */
} Shown;

/* Make it before anything else watches the state, so that it is up to date for the others. */
Previews *previews_new (DialogState *state, int screen_scale);
/* As state_watch(), and also whenever a picture arrives or the progress moves. */
void previews_watch (Previews *previews, GCallback refresh, gpointer object);

const Shown *previews_shown (const Previews *previews);
/* Places are as in state_go_to(). NULL if nothing has been painted there. */
cairo_surface_t *previews_thumbnail (const Previews *previews, guint place);
