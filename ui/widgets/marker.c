#include "marker.h"

#include <math.h>

#include "image/stencil.h"
#include "tints.h"

#define CLICK_REACH 4 /* screen pixels that the pointer may slip before a click is a stroke */

#define AIM_DELAY_MS 30 /* so that nothing is painted for the things that the pointer only crosses */

/* What lies over one picture. */
typedef struct
{
  cairo_surface_t *tints; /* or NULL */
  int thing;              /* that is lit in them, or 0 */
} Tinted;

/* All that the drawing depends on, apart from the pointer. */
typedef struct
{
  Source *content;
  Variation *variation;
  MotleyLock *lock;
  GPtrArray *things, *pairing;
  Tools tools;
} Drawn;

struct Marker
{
  DialogState *state;
  Previews *previews;
  GtkWidget *view;
  Drawn drawn;
  GArray *tinted; /* for the content and then the styles; emptied when `drawn` changes */

  int picture;
  Bounds bounds;
  Point pointer, pressed_at;
  gboolean has_pointer, is_pressed;
  int chosen_thing; /* by the keys, or 0 */
  Mark mark;        /* the one that is being made */
  Mask *stroke;     /* NULL until the press has become a drag */

  /* A click that came before the things were found. */
  Mark early;
  gboolean has_early;
  guint early_source;

  /* The thing whose click is painted ahead, or 0. */
  int aimed_picture, aimed_thing;
  guint aim_source;
};

static const Source *
source_of (const Marker *marker, int picture)
{
  return picture == ON_CONTENT ? state_content (marker->state)
                               : source_whole (state_current (marker->state)->styles->pdata[picture]);
}

/* NULL until they are found. */
static const MotleyStencil *
stencil_of (const GPtrArray *stencils, int picture)
{
  return stencils != NULL && picture + 1 < (int) stencils->len ? stencils->pdata[picture + 1] : NULL;
}

static const MotleyStencil *
things_of (const Marker *marker, int picture)
{
  return stencil_of (previews_shown (marker->previews)->things, picture);
}

static Point
as_shares (const Marker *marker, Point point)
{
  return (Point){ (point.x - marker->bounds.x) / marker->bounds.width,
                  (point.y - marker->bounds.y) / marker->bounds.height };
}

static int
thing_at (const MotleyStencil *things, Point shares)
{
  gboolean is_inside = shares.x >= 0 && shares.x < 1 && shares.y >= 0 && shares.y < 1;
  return things != NULL && is_inside ? stencil_at (things, shares.x, shares.y) : 0;
}

gboolean
marker_acts_on (const Marker *marker, int picture)
{
  return state_has_style (marker->state) && picture < (int) state_current (marker->state)->styles->len
         && tool_marks (state_tools (marker->state).tool, picture);
}

static Mask *
area_of (const Marker *marker, int picture, int thing)
{
  return mask_new_from_stencil (source_of (marker, picture), things_of (marker, picture), thing, thing);
}

/* The action is state_mark() or state_aim(). */
static void
click_thing (const Marker *marker, Mark mark, int thing, void (*action) (DialogState *, const Mark *))
{
  if (thing == 0 || !marker_acts_on (marker, mark.picture) || things_of (marker, mark.picture) == NULL)
    return;
  g_autofree Mask *area = area_of (marker, mark.picture, thing);
  action (marker->state, &(Mark){ mark.picture, area, mark.erases, TRUE, mark.adds, { -1, -1 } });
}

static gboolean
click_late (gpointer data)
{
  Marker *marker = data;
  marker->early_source = 0;
  click_thing (marker, marker->early,
               thing_at (things_of (marker, marker->early.picture), marker->early.start), state_mark);
  return G_SOURCE_REMOVE;
}

/* The thing that a click or Space would take, or 0. */
static int
thing_at_hand (const Marker *marker)
{
  if (marker->chosen_thing != 0 || !marker->has_pointer || marker->stroke != NULL)
    return marker->chosen_thing;
  return thing_at (things_of (marker, marker->picture), as_shares (marker, marker->pointer));
}

static gboolean
aim_now (gpointer data)
{
  Marker *marker = data;
  marker->aim_source = 0;
  click_thing (marker, (Mark){ marker->aimed_picture, .erases = state_tools (marker->state).erases },
               marker->aimed_thing, state_aim);
  return G_SOURCE_REMOVE;
}

/* Aims at the thing at hand, if that is another or the work has changed. */
static void
follow_thing (Marker *marker, gboolean has_changed)
{
  int thing = marker_acts_on (marker, marker->picture) ? thing_at_hand (marker) : 0;
  if (!has_changed && thing == marker->aimed_thing && marker->picture == marker->aimed_picture)
    return;
  marker->aimed_picture = marker->picture;
  marker->aimed_thing = thing;
  g_clear_handle_id (&marker->aim_source, g_source_remove);
  marker->aim_source = thing != 0 ? g_timeout_add (AIM_DELAY_MS, aim_now, marker) : 0;
}

static void
forget_drawn (Drawn *drawn)
{
  g_clear_pointer (&drawn->content, source_unref);
  g_clear_pointer (&drawn->variation, variation_unref);
  g_clear_pointer (&drawn->lock, motley_lock_unref);
}

void
marker_refresh (Marker *marker)
{
  const Shown *shown = previews_shown (marker->previews);
  const HistoryEntry *entry = history_current (state_history (marker->state));
  Tools tools = state_tools (marker->state);
  Drawn *drawn = &marker->drawn;
  if (tools.tool != drawn->tools.tool)
    marker->has_early = FALSE;
  if (marker->has_early && shown->things != NULL)
    {
      marker->has_early = FALSE;
      /* The state must not change while its watchers are being called. */
      g_clear_handle_id (&marker->early_source, g_source_remove);
      marker->early_source = g_idle_add (click_late, marker);
    }

  gboolean has_marks = tools.tool != TOOL_NONE || marks_has_exclusions (entry->variation);
  Variation *marked = has_marks ? entry->variation : NULL;
  gboolean is_new = set_array (&drawn->things, shown->things);
  marker->chosen_thing = is_new || tools.tool != drawn->tools.tool ? 0 : marker->chosen_thing;
  is_new |= set_array (&drawn->pairing, shown->pairing);
  if (!is_new && marked == drawn->variation && entry->next_lock == drawn->lock
      && tools.tool == drawn->tools.tool && tools.brush_width == drawn->tools.brush_width
      && tools.shows_pairing == drawn->tools.shows_pairing && state_content (marker->state) == drawn->content)
    return;
  forget_drawn (drawn);
  g_array_set_size (marker->tinted, 0);
  drawn->content = source_ref (state_content (marker->state));
  drawn->variation = marked != NULL ? variation_ref (marked) : NULL;
  drawn->lock = entry->next_lock != NULL ? motley_lock_ref (entry->next_lock) : NULL;
  drawn->tools = tools;
  follow_thing (marker, TRUE);
  gtk_widget_queue_draw (marker->view);
}

/* A style is shown much smaller than the content. */
static double
brush_width (const Marker *marker)
{
  return state_tools (marker->state).brush_width / (marker->picture == ON_CONTENT ? 1 : 3);
}

void
marker_point (Marker *marker, int picture, Bounds bounds, Point pointer)
{
  Point from = marker->pointer;
  if (!marker->is_pressed)
    {
      marker->picture = picture;
      marker->bounds = bounds;
    }
  marker->pointer = pointer;
  marker->has_pointer = TRUE;
  marker->chosen_thing = 0;
  if (!marker_acts_on (marker, marker->picture))
    return;

  if (marker->is_pressed && marker->stroke == NULL
      && hypot (pointer.x - marker->pressed_at.x, pointer.y - marker->pressed_at.y) > CLICK_REACH)
    {
      marker->stroke = mask_new (source_of (marker, marker->picture), NULL);
      from = marker->pressed_at;
    }
  if (marker->stroke != NULL)
    mask_stroke (marker->stroke, marker->bounds, from, pointer, brush_width (marker));
  follow_thing (marker, FALSE);
  gtk_widget_queue_draw (marker->view);
}

void
marker_leave (Marker *marker)
{
  if (marker->has_pointer && marker_acts_on (marker, marker->picture))
    gtk_widget_queue_draw (marker->view);
  marker->has_pointer = FALSE;
}

void
marker_press (Marker *marker, const GdkEventButton *event)
{
  if (marker->is_pressed || event->type != GDK_BUTTON_PRESS)
    return;
  marker->is_pressed = TRUE;
  marker->pressed_at = marker->pointer;
  marker->mark =
      (Mark){ marker->picture,
              .erases = state_tools (marker->state).erases != (event->button == GDK_BUTTON_SECONDARY),
              .adds = (event->state & GDK_SHIFT_MASK) != 0, .start = as_shares (marker, marker->pointer) };
}

void
marker_release (Marker *marker)
{
  if (!marker->is_pressed)
    return;
  g_autofree Mask *stroke = g_steal_pointer (&marker->stroke);
  Mark mark = marker->mark;
  const MotleyStencil *things = things_of (marker, mark.picture);
  marker->is_pressed = FALSE;
  if (stroke != NULL)
    gtk_widget_queue_draw (marker->view);
  mark.area = stroke;
  if (stroke != NULL && marker_acts_on (marker, mark.picture))
    state_mark (marker->state, &mark);
  else if (stroke == NULL && things != NULL)
    click_thing (marker, mark, thing_at (things, mark.start), state_mark);
  else if (stroke == NULL)
    {
      marker->early = mark;
      marker->has_early = TRUE;
    }
}

/* The next number that some cell has, round the ends. */
static int
next_thing (const MotleyStencil *things, int thing, int step)
{
  gboolean exists[G_MAXUINT8 + 1] = { FALSE };
  for (int i = 0; i < things->width * things->height; i++)
    exists[things->cells[i]] = TRUE;
  for (int distance = 1; distance <= G_MAXUINT8; distance++)
    {
      guint8 next = (guint8) (thing + step * distance);
      if (next != 0 && exists[next])
        return next;
    }
  return thing;
}

gboolean
marker_key (Marker *marker, int picture, const GdkEventKey *event)
{
  int step = (event->keyval == GDK_KEY_Page_Down) - (event->keyval == GDK_KEY_Page_Up);
  const MotleyStencil *things = things_of (marker, picture);
  if (!marker_acts_on (marker, picture) || things == NULL || marker->is_pressed)
    return FALSE;
  int thing = marker->picture == picture ? marker->chosen_thing : 0;
  if (step == 0 && (event->keyval != GDK_KEY_space || thing == 0))
    return FALSE;

  marker->picture = picture;
  marker->chosen_thing = step != 0 ? next_thing (things, thing, step) : 0;
  follow_thing (marker, FALSE);
  gtk_widget_queue_draw (marker->view);
  if (step == 0)
    click_thing (marker,
                 (Mark){ picture, .erases = state_tools (marker->state).erases,
                         .adds = (event->state & GDK_SHIFT_MASK) != 0 },
                 thing, state_mark);
  return TRUE;
}

static void
clear_tinted (gpointer tinted)
{
  set_surface (&((Tinted *) tinted)->tints, NULL);
}

/* The marks with that thing lit, or NULL if there is nothing to show. */
static cairo_surface_t *
tints_of (Marker *marker, int picture, int thing)
{
  g_array_set_size (marker->tinted, MAX ((int) marker->tinted->len, picture + 2));
  Tinted *tinted = &g_array_index (marker->tinted, Tinted, picture + 1);
  if (tinted->tints != NULL && tinted->thing == thing)
    return tinted->tints;
  clear_tinted (tinted);
  tinted->thing = thing;
  tints_add_marks (&tinted->tints, source_of (marker, picture), marker->state, picture,
                   stencil_of (marker->drawn.pairing, picture));
  g_autofree Mask *area = thing != 0 ? area_of (marker, picture, thing) : NULL;
  if (area != NULL)
    tints_add_area (&tinted->tints, area, 0xffffff, 0.16);
  return tinted->tints;
}

void
marker_draw (Marker *marker, cairo_t *cr, int picture, Bounds bounds)
{
  gboolean is_at_hand = marker->picture == picture && marker_acts_on (marker, picture);
  g_autoptr (cairo_surface_t) stroke = NULL;
  if (is_at_hand && marker->stroke != NULL)
    tints_add_area (&stroke, marker->stroke, marker->mark.erases ? 0x000000 : 0xffffff, 0.4);
  tints_paint (cr, tints_of (marker, picture, is_at_hand ? thing_at_hand (marker) : 0), bounds);
  tints_paint (cr, stroke, bounds);
  if (is_at_hand && marker->has_pointer)
    {
      cairo_new_path (cr);
      cairo_arc (cr, marker->pointer.x, marker->pointer.y, brush_width (marker) / 2, 0, 2 * G_PI);
      stroke_visibly (cr);
    }
}

Marker *
marker_new (DialogState *state, Previews *previews, GtkWidget *view)
{
  GArray *tinted = g_array_new (FALSE, TRUE, sizeof (Tinted));
  g_array_set_clear_func (tinted, clear_tinted);
  return g_memdup2 (&(Marker){ state, previews, view, .tinted = tinted, .picture = ON_CONTENT },
                    sizeof (Marker));
}

void
marker_free (Marker *marker)
{
  g_clear_handle_id (&marker->aim_source, g_source_remove);
  g_clear_handle_id (&marker->early_source, g_source_remove);
  forget_drawn (&marker->drawn);
  set_array (&marker->drawn.things, NULL);
  set_array (&marker->drawn.pairing, NULL);
  g_array_unref (marker->tinted);
  g_free (marker->stroke);
  g_free (marker);
}
