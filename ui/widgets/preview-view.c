#include <glib/gi18n-lib.h>
#include <math.h>

#include "marker.h"
#include "panels.h"

#define SMALLEST_SIDE 240
#define HANDLE_RADIUS 13
#define SPLIT_REACH 16 /* how near the line a drag takes hold of it */
#define MOST_COPIES 3  /* of a seamless picture, on each side of it */
#define KEY_PAN 60
#define KEY_SPLIT 0.05

typedef enum
{
  DRAG_NONE,
  DRAG_PAN,
  DRAG_SPLIT,
  DRAG_MARK,
} Drag;

typedef struct
{
  DialogState *state;
  Previews *previews;
  GtkWidget *area;
  double split; /* the share of the width that shows the content */

  Drag drag;
  Point pointer;
  double scrolled; /* what a touchpad has gathered towards a step of zoom */

  Marker *marker; /* NULL in the view of the pinned variation */
  Source *source; /* a reference */
  cairo_surface_t *content;

  /* Each side as it is on the screen, or NULL; and what the view was last drawn from. */
  cairo_surface_t *after, *before, *preview, *detail, *original;
  Bounds bounds;
  Wraps wraps;
  Tools tools;
} View;

/* The state learns of a new size one frame after the widget has it. */
static Camera
camera_of (const View *view)
{
  Camera camera = state_camera (view->state);
  camera.room_width = gtk_widget_get_allocated_width (view->area);
  camera.room_height = gtk_widget_get_allocated_height (view->area);
  camera.screen_scale = gtk_widget_get_scale_factor (view->area);
  return camera;
}

static const Side *
side_of (const View *view)
{
  const Shown *shown = previews_shown (view->previews);
  return view->marker != NULL ? &shown->current : &shown->pinned;
}

static gboolean
is_marking (const View *view)
{
  return view->marker != NULL && marker_acts_on (view->marker, ON_CONTENT);
}

/* ---- Drawing ---- */

static void
forget_sides (View *view)
{
  set_surface (&view->after, NULL);
  set_surface (&view->before, NULL);
}

static void
paint_copy (const View *view, cairo_t *cr, gboolean is_before, int right, int down)
{
  const Side *shown = side_of (view);
  Camera camera = camera_of (view);
  Bounds whole =
      camera_place (camera, (MotleyRect){ 0, 0, camera.content_width, camera.content_height }, right, down);
  if (whole.x >= camera.room_width || whole.y >= camera.room_height || whole.x + whole.width <= 0
      || whole.y + whole.height <= 0 || whole.width <= 0 || whole.height <= 0)
    return;
  paint_on_checks (
      cr, is_before || shown->preview == NULL ? shown->original ?: view->content : shown->preview, whole);
  if (shown->detail != NULL)
    paint_on_checks (cr, shown->detail->pdata[is_before],
                     camera_place (camera, shown->detail_part.region, right, down));
}

/* Scaling takes longer than a frame, so each side is kept while the pointer moves over it. */
static void
paint_side (View *view, cairo_t *cr, gboolean is_before)
{
  cairo_surface_t **side = is_before ? &view->before : &view->after;
  if (*side == NULL)
    {
      Camera camera = camera_of (view);
      int scale = camera.screen_scale;
      *side = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, camera.room_width * scale,
                                          camera.room_height * scale);
      cairo_surface_set_device_scale (*side, scale, scale);
      g_autoptr (cairo_t) pen = cairo_create (*side);
      int across = camera.wraps & WRAPS_ACROSS ? MOST_COPIES : 0,
          down = camera.wraps & WRAPS_DOWN ? MOST_COPIES : 0;
      for (int y = -down; y <= down; y++)
        for (int x = -across; x <= across; x++)
          paint_copy (view, pen, is_before, x, y);
    }
  cairo_set_source_surface (cr, *side, 0, 0);
  cairo_paint (cr);
}

static void
draw_split (View *view, cairo_t *cr, Camera camera)
{
  Bounds bounds = camera_bounds (camera);
  double x = round (view->split * camera.room_width), height = camera.room_height, y = height / 2;
  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, x, height);
  cairo_clip (cr);
  paint_side (view, cr, TRUE);
  cairo_restore (cr);

  cairo_move_to (cr, x, MAX (0, bounds.y));
  cairo_line_to (cr, x, MIN (height, bounds.y + bounds.height));
  stroke_visibly (cr);
  cairo_arc (cr, x, y, HANDLE_RADIUS, 0, 2 * G_PI);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, 0.2, 0.2, 0.2);
  for (int side = -1; side <= 1; side += 2)
    {
      cairo_move_to (cr, x + side * 8.5, y);
      cairo_line_to (cr, x + side * 2.5, y - 4.5);
      cairo_line_to (cr, x + side * 2.5, y + 4.5);
      cairo_fill (cr);
    }
}

static gboolean
on_draw (View *view, cairo_t *cr)
{
  Camera camera = camera_of (view);
  GtkStyleContext *looks = gtk_widget_get_style_context (view->area);
  gtk_render_background (looks, cr, 0, 0, camera.room_width, camera.room_height);
  paint_side (view, cr, FALSE);
  if (view->marker != NULL)
    marker_draw (view->marker, cr, ON_CONTENT, camera_bounds (camera));
  if (view->tools.compares)
    draw_split (view, cr, camera);
  if (gtk_widget_has_visible_focus (view->area))
    gtk_render_focus (looks, cr, 0, 0, camera.room_width, camera.room_height);
  if (view->marker != NULL && side_of (view)->is_painted)
    state_note_drawn (view->state);
  return GDK_EVENT_PROPAGATE;
}

/* Returns whether it has changed. */
static gboolean
follow_content (View *view)
{
  Source *content = state_content (view->state);
  if (content == view->source)
    return FALSE;
  g_clear_pointer (&view->source, source_unref);
  cairo_surface_destroy (view->content);
  view->source = source_ref (content);
  view->content = surface_from_pixbuf (content->thumbnail);
  return TRUE;
}

static void
refresh (GtkWidget *area)
{
  View *view = attached_data (area);
  const Side *shown = side_of (view);
  Bounds bounds = camera_bounds (camera_of (view));
  Tools tools = state_tools (view->state);
  gboolean is_new = bounds.x != view->bounds.x || bounds.y != view->bounds.y
                    || bounds.width != view->bounds.width || camera_of (view).wraps != view->wraps;
  is_new |= follow_content (view);
  is_new |= set_surface (&view->preview, shown->preview);
  is_new |= set_surface (&view->original, shown->original);
  is_new |= set_surface (&view->detail, shown->detail != NULL ? shown->detail->pdata[0] : NULL);
  if (is_new)
    forget_sides (view);
  if (is_new || (state_status (view->state)->cause != NULL && shown->is_painted)
      || tools.compares != view->tools.compares)
    gtk_widget_queue_draw (area);
  view->bounds = bounds;
  view->wraps = camera_of (view).wraps;
  view->tools = tools;
  if (view->marker != NULL)
    marker_refresh (view->marker);
}

static gboolean
on_settled (G_GNUC_UNUSED GtkWidget *area, G_GNUC_UNUSED GdkFrameClock *clock, gpointer view)
{
  state_set_camera (((View *) view)->state, camera_of (view));
  return G_SOURCE_REMOVE;
}

static void
on_allocated (View *view)
{
  Camera now = camera_of (view), known = state_camera (view->state);
  cairo_surface_t *kept = view->after;
  if (kept == NULL || cairo_image_surface_get_width (kept) != now.room_width * now.screen_scale
      || cairo_image_surface_get_height (kept) != now.room_height * now.screen_scale)
    forget_sides (view);
  /* Other widgets will change, which they must not do in the middle of a layout. */
  if (view->marker != NULL
      && (now.room_width != known.room_width || now.room_height != known.room_height
          || now.screen_scale != known.screen_scale))
    gtk_widget_add_tick_callback (view->area, on_settled, view, NULL);
}

/* The two views may differ by a pixel, and the room is the current one's. */
static void
move_camera (const View *view, Camera camera)
{
  Camera known = state_camera (view->state);
  known.zoom = camera.zoom;
  known.centre_x = camera.centre_x;
  known.centre_y = camera.centre_y;
  state_set_camera (view->state, view->marker != NULL ? camera : known);
}

/* ---- The mouse and the keys ---- */

/* What a drag with that button would do, from where the pointer is. */
static Drag
choose_drag (const View *view, guint button)
{
  Camera camera = camera_of (view);
  if (button == GDK_BUTTON_MIDDLE)
    return DRAG_PAN;
  if (view->tools.compares && fabs (view->pointer.x - view->split * camera.room_width) < SPLIT_REACH)
    return DRAG_SPLIT;
  if (is_marking (view))
    return DRAG_MARK;
  return camera.zoom > 0 ? DRAG_PAN : view->tools.compares ? DRAG_SPLIT : DRAG_NONE;
}

static void
show_cursor (const View *view)
{
  static const char *const names[] = {
    [DRAG_NONE] = "default", [DRAG_PAN] = "grab", [DRAG_SPLIT] = "col-resize", [DRAG_MARK] = "crosshair"
  };
  Drag drag = view->drag != DRAG_NONE ? view->drag : choose_drag (view, GDK_BUTTON_PRIMARY);
  g_autoptr (GdkCursor) cursor = gdk_cursor_new_from_name (gtk_widget_get_display (view->area), names[drag]);
  gdk_window_set_cursor (gtk_widget_get_window (view->area), cursor);
}

static void
set_split (View *view, double split)
{
  view->split = CLAMP (split, 0, 1);
  gtk_widget_queue_draw (view->area);
}

static void
move_pointer (View *view, double x, double y)
{
  Camera camera = camera_of (view);
  Point from = view->pointer, to = { trunc (x), trunc (y) };
  view->pointer = to;

  if (view->drag == DRAG_PAN)
    move_camera (view, camera_pan (camera, to.x - from.x, to.y - from.y));
  else if (view->drag == DRAG_SPLIT)
    set_split (view, x / camera.room_width);
  if (view->marker != NULL)
    marker_point (view->marker, ON_CONTENT, camera_bounds (camera), to);
  show_cursor (view);
}

static gboolean
on_pressed (View *view, const GdkEventButton *event)
{
  move_pointer (view, event->x, event->y);
  Camera camera = camera_of (view);
  if (event->type == GDK_2BUTTON_PRESS && !is_marking (view))
    move_camera (view, camera_zoom (camera, camera.zoom > 0 ? 0 : 1, event->x, event->y));
  else if (view->drag == DRAG_NONE)
    view->drag = choose_drag (view, event->button);
  if (view->drag == DRAG_MARK)
    marker_press (view->marker, event);
  move_pointer (view, event->x, event->y);
  gtk_widget_grab_focus (view->area);
  return GDK_EVENT_STOP;
}

static gboolean
on_moved (View *view, const GdkEventMotion *event)
{
  move_pointer (view, event->x, event->y);
  return GDK_EVENT_STOP;
}

static gboolean
on_released (View *view)
{
  if (view->drag == DRAG_MARK)
    marker_release (view->marker);
  view->drag = DRAG_NONE;
  show_cursor (view);
  return GDK_EVENT_STOP;
}

static gboolean
on_left (View *view)
{
  if (view->marker != NULL)
    marker_leave (view->marker);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_scrolled (View *view, const GdkEventScroll *event)
{
  view->scrolled += event->direction == GDK_SCROLL_SMOOTH
                        ? -event->delta_y
                        : (event->direction == GDK_SCROLL_UP) - (event->direction == GDK_SCROLL_DOWN);
  if (fabs (view->scrolled) >= 1)
    {
      move_camera (view,
                   camera_step_zoom (camera_of (view), view->scrolled > 0 ? 1 : -1, event->x, event->y));
      view->scrolled = 0;
    }
  return GDK_EVENT_STOP;
}

static gboolean
on_key (View *view, const GdkEventKey *event)
{
  GdkPoint arrow = arrow_of (event);
  if (is_marking (view) && marker_key (view->marker, ON_CONTENT, event))
    return GDK_EVENT_STOP;
  if (arrow.x != 0 && view->tools.compares && (event->state & GDK_SHIFT_MASK) != 0)
    set_split (view, view->split + arrow.x * KEY_SPLIT);
  else if ((arrow.x != 0 || arrow.y != 0) && camera_of (view).zoom > 0)
    move_camera (view, camera_pan (camera_of (view), -arrow.x * KEY_PAN, -arrow.y * KEY_PAN));
  else if (arrow.x != 0)
    (arrow.x > 0 ? state_step_on : state_step_back) (view->state);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
view_free (gpointer data)
{
  View *view = data;
  forget_sides (view);
  g_clear_pointer (&view->marker, marker_free);
  source_unref (view->source);
  cairo_surface_destroy (view->content);
  cairo_surface_destroy (view->preview);
  cairo_surface_destroy (view->detail);
  cairo_surface_destroy (view->original);
  g_free (view);
}

GtkWidget *
preview_view_new (DialogState *state, Previews *previews, gboolean shows_pinned)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "expand", TRUE, "can-focus", TRUE, "width-request",
                                  SMALLEST_SIDE, "height-request", SMALLEST_SIDE, NULL);
  View *view = attach_data (add_class (area, "motley-view"), g_new (View, 1), view_free);
  *view = (View){ state, previews, area, .split = 0.5,
                  .marker = shows_pinned ? NULL : marker_new (state, previews, area) };
  atk_object_set_name (gtk_widget_get_accessible (area),
                       shows_pinned ? _ ("Pinned variation") : _ ("Preview"));
  if (!shows_pinned)
    atk_object_set_description (
        gtk_widget_get_accessible (area),
        _ ("With a tool at hand, Page Up and Page Down go through the things, and Space clicks one"));
  atk_object_set_role (gtk_widget_get_accessible (area), ATK_ROLE_IMAGE);

  gtk_widget_add_events (area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_POINTER_MOTION_MASK
                                   | GDK_LEAVE_NOTIFY_MASK | GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
  g_signal_connect_swapped (area, "draw", G_CALLBACK (on_draw), view);
  g_signal_connect_swapped (area, "size-allocate", G_CALLBACK (on_allocated), view);
  g_signal_connect_swapped (area, "button-press-event", G_CALLBACK (on_pressed), view);
  g_signal_connect_swapped (area, "motion-notify-event", G_CALLBACK (on_moved), view);
  g_signal_connect_swapped (area, "button-release-event", G_CALLBACK (on_released), view);
  g_signal_connect_swapped (area, "leave-notify-event", G_CALLBACK (on_left), view);
  g_signal_connect_swapped (area, "scroll-event", G_CALLBACK (on_scrolled), view);
  g_signal_connect_swapped (area, "key-press-event", G_CALLBACK (on_key), view);
  previews_watch (previews, G_CALLBACK (refresh), area);
  return area;
}
