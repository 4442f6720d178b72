/* All that the user has made and chosen in one dialog. Only the functions here change it, and each of them
 * then calls the watchers. Use it from the main thread. */
#pragma once

#include "history.h"
#include "marks.h"
#include "subject.h"

G_DECLARE_FINAL_TYPE (DialogState, state, DIALOG, STATE, GObject)

/* What is laid over the style's picture. */
typedef enum
{
  OVERLAY_NONE,
  OVERLAY_USAGE,
  OVERLAY_HEAT_MAP,
} Overlay;

typedef enum
{
  TOOL_NONE,
  TOOL_PAIR,
  TOOL_LOCK,
  TOOL_REROLL, /* one thing alone */
  TOOL_PROTECT,
  TOOL_EXCLUDE,
} Tool;

/* Whether the tool marks that picture: ON_CONTENT, or any style. */
gboolean tool_marks (Tool tool, int picture);

/* The grid opens with so many variations, and adds as many at a time. */
#define GRID_COUNT 12

/* How the user looks and brushes. These change no variation. */
typedef struct
{
  Tool tool;
  gboolean erases, shows_pairing;
  gboolean compares, shows_grid, shows_only_starred;
  gboolean shows_more;   /* settings, in place of the style */
  gboolean shows_output; /* those of the output, in place of those of the painting */
  double brush_width;    /* on the screen */
  Overlay overlay;
} Tools;

typedef struct
{
  char *notice; /* or NULL */
  gboolean notice_is_error;
  int opening; /* how many choices of a style or a preset the host is still opening */
  gboolean is_adding;
  const char *cause; /* the last action to change the picture, for the latency log; NULL once it is drawn */
} Status;

/* It starts with no style. */
DialogState *state_new (Source *content, const MotleyParams *params);
/* Calls refresh (object) now, and after each change for as long as that GObject lives. */
void state_watch (DialogState *state, GCallback refresh, gpointer object);
/* From now on no watcher is called, so that widgets can be destroyed in any order. */
void state_close (DialogState *state);

/* What these return is valid until the next change. */
Source *state_content (const DialogState *state);
const History *state_history (const DialogState *state);
Variation *state_current (const DialogState *state);
gboolean state_has_style (const DialogState *state);
/* The Variations to paint ahead of Reroll. */
const GPtrArray *state_upcoming (const DialogState *state);
const Status *state_status (const DialogState *state);
Camera state_camera (const DialogState *state);
Tools state_tools (const DialogState *state);

void state_set_camera (DialogState *state, Camera camera);
/* A tool closes the grid, and one that marks styles shows them. Opening the grid puts the tool away, and
 * fills the grid. */
void state_set_tools (DialogState *state, Tools tools);

/* The variation that is shown beside the current one, or NULL. */
Variation *state_pinned (const DialogState *state);
/* A place in the history. */
void state_pin (DialogState *state, guint place);
/* Pins the variation before the current one, or lets the pinned one go. */
void state_toggle_pin (DialogState *state);

/* Undo and Redo. They go through all but the tools, the view, the playhead and the moves between variations.
 */
gboolean state_can_undo (const DialogState *state, gboolean redoes);
void state_undo (DialogState *state);
void state_redo (DialogState *state);

/* ---- The subject ---- */

typedef struct
{
  int frame;
  gboolean plays;
} Playhead;

/* Every variation is painted from it. */
const Subject *state_subject (const DialogState *state);
void state_set_subject (DialogState *state, const Subject *subject);
void state_set_content (DialogState *state, Source *content); /* a plain picture */

/* Update makes the offered subject, which has an earlier result, the one that is painted. */
void state_offer_update (DialogState *state, const Subject *update);
/* The offer stands until it is taken or dismissed, and again after Undo. */
gboolean state_offers_update (const DialogState *state);
void state_update (DialogState *state);

/* The frames that the current variation paints, or NULL if the subject is no film. */
Flipbook *state_flipbook (const DialogState *state);
/* Taking a tool stops on the first frame, since the marks lie over that. */
Playhead state_playhead (const DialogState *state);
void state_set_playhead (DialogState *state, Playhead playhead);
void state_toggle_playing (DialogState *state);

/* ---- Variations ---- */

/* A value out of range is ignored. */
void state_set_setting (DialogState *state, const MotleyParamInfo *info, double value);
/* All the dialog's settings but the seed. */
void state_reset (DialogState *state);
void state_reroll (DialogState *state);
void state_add_seeds (DialogState *state); /* GRID_COUNT of them */
void state_add_relatives (DialogState *state);
void state_toggle_star (DialogState *state);
void state_discard (DialogState *state);
/* Places count through the history, and on through the upcoming variations. */
void state_go_to (DialogState *state, guint place);
void state_step_back (DialogState *state);
void state_step_on (DialogState *state); /* past the newest, it rerolls */

/* ---- Marks ---- */

/* These act for the tool at hand. They and the crops tell of a failure in the notice. */
void state_mark (DialogState *state, const Mark *mark);
void state_mark_selection (DialogState *state, const MotleyStencil *selection /* may be NULL */);
/* With no tool, these three act for the lock. */
void state_invert_marks (DialogState *state); /* of the lock or the protection */
void state_clear_marks (DialogState *state);
/* Says which click may come next. It changes no work. */
void state_aim (DialogState *state, const Mark *click);
/* The variation that that click would give, or NULL. */
Variation *state_aimed (const DialogState *state);
gboolean state_has_marks (const DialogState *state);
/* See marks_waiting_colour(). */
guint32 state_waiting_colour (const DialogState *state);

/* Whether there is a selection that the painting could keep to. */
gboolean state_knows_selection (const DialogState *state);
void state_toggle_selection (DialogState *state);

/* ---- Styles ---- */

/* Takes opened Sources in place of the current styles, or mixes them in. Fails if they are too many. */
gboolean state_choose_styles (DialogState *state, const GPtrArray *styles, gboolean mixed, GError **error);
/* Takes the settings and styles of an opened recipe, and its lock and guides if it has any. If it has no
 * style, the stand-ins are used, or for NULL the current styles. */
void state_apply_recipe (DialogState *state, const Variation *opened, const GPtrArray *stand_ins);
void state_remove_ingredient (DialogState *state, guint ingredient);
void state_set_percent (DialogState *state, guint ingredient, double percent);

/* The crops act on the picture that was last touched, or else on the last of the styles. */
void state_touch_picture (DialogState *state, guint picture);
guint state_touched_picture (const DialogState *state);
gboolean state_can_crop (const DialogState *state);
gboolean state_is_cropped (const DialogState *state);
/* A NULL rectangle gives the whole picture back. */
void state_crop (DialogState *state, const MotleyRect *rect);
void state_toggle_crop (DialogState *state);

/* ---- Status ---- */

/* NULL or an empty text takes the notice away. */
void state_tell (DialogState *state, const char *notice, gboolean is_error);
/* Takes the notice away, and the offer of an update with it. */
void state_dismiss (DialogState *state);
void state_count_opening (DialogState *state, int change /* 1 or -1 */);
void state_begin_adding (DialogState *state);
void state_end_adding (DialogState *state, const GPtrArray *added /* Variations, or NULL */);
/* Logs the time since the cause, and forgets it. This alone calls no watcher, since it runs while drawing. */
void state_note_drawn (DialogState *state);
