/* The state of one dialog, without its widgets. Each panel reads the members, calls the functions here and in
 * errands.h, and redraws itself on the signal "changed". Main thread only. */
#pragma once

#include "history.h"
#include "lane.h"
#include "renderer.h"
#include "services.h"

#define MOTLEY_TYPE_STUDIO (motley_studio_get_type ())
G_DECLARE_FINAL_TYPE (MotleyStudio, motley_studio, MOTLEY, STUDIO, GObject)

/* What is laid over the style's picture. */
typedef enum
{
  MOTLEY_OVERLAY_NONE,
  MOTLEY_OVERLAY_USAGE,
  MOTLEY_OVERLAY_HEAT_MAP,
} MotleyOverlay;

struct _MotleyStudio
{
  GObject parent;
  const MotleyServices *services;
  Source *content;
  int screen_scale;
  MotleyHistory *history;
  GPtrArray *upcoming; /* the Variations that are painted ahead of Reroll */
  MotleyRenderer *renderer;

  cairo_surface_t *preview; /* the last to arrive, or NULL */
  gboolean is_painted;      /* it is the current variation's */
  const GError *failure;    /* of the current variation's preview, or NULL */

  MotleyPart wanted_part; /* to be seen in its final pixels; all zero for none */
  gboolean is_zoomed;
  GPtrArray *detail; /* the preview's MOTLEY_WISH_DETAIL pictures, or NULL */
  MotleyPart detail_part;
  gboolean awaits_detail;

  MotleyOverlay overlay;
  GPtrArray *overlay_pictures; /* the last to arrive for these styles, or NULL */
  GPtrArray *overlay_styles;

  char *notice; /* or NULL */
  gboolean notice_is_error;

  /* errands.c */
  MotleyLane *errands;
  int choices;          /* how many times the user has chosen a style or a preset; atomic */
  int opening;          /* how many of those are under way */
  GCancellable *adding; /* NULL unless layers are being added */
  int added_permille;   /* atomic */

  gboolean is_closing; /* the widgets are being destroyed, so changes are ignored */
  guint progress_timer;
  gboolean shows_progress; /* the wait has been long enough for a bar */

  /* The newest request, until its picture is on the screen. */
  const char *cause;
  gint64 asked_at;
};

MotleyStudio *motley_studio_new (const MotleyServices *services, Source *content, int screen_scale);
/* Stops all work, and waits for what is in hand. Destroy the widgets first. */
void motley_studio_close (MotleyStudio *studio);

/* Calls refresh (widget) now, and after each change for as long as the widget lives. */
void motley_studio_watch (MotleyStudio *studio, GCallback refresh, gpointer widget);

/* Call it after any change to the members. A cause, unless NULL, names the user's action in the latency log.
 */
void motley_studio_update (MotleyStudio *studio, const char *cause);
void motley_studio_note_drawn (MotleyStudio *studio);

Variation *motley_studio_current (const MotleyStudio *studio);
gboolean motley_studio_has_style (const MotleyStudio *studio);
/* NULL while it is not painted. */
cairo_surface_t *motley_studio_thumbnail (const MotleyStudio *studio, Variation *variation);
/* Of whatever the user waits for: 0 to 1, or -1 if unknown. */
double motley_studio_progress (const MotleyStudio *studio);

/* NULL takes the notice away. */
void motley_studio_tell (MotleyStudio *studio, const char *notice, gboolean is_error);

/* Takes the variation, which is made from motley_history_basis(). */
void motley_studio_revise (MotleyStudio *studio, Variation *variation, const char *cause);
void motley_studio_reroll (MotleyStudio *studio);
void motley_studio_add_relatives (MotleyStudio *studio);
void motley_studio_toggle_star (MotleyStudio *studio);
/* Places count through the history, and on through the upcoming variations. */
void motley_studio_go_to (MotleyStudio *studio, guint place);
void motley_studio_step_back (MotleyStudio *studio);
void motley_studio_step_on (MotleyStudio *studio); /* past the newest, it rerolls */
void motley_studio_set_overlay (MotleyStudio *studio, MotleyOverlay overlay);
