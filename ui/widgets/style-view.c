#include <glib/gi18n-lib.h>
#include <math.h>

#include "marker.h"
#include "model/mix.h"
#include "panels.h"

#define LEAST_HEIGHT 90
#define LEAST_DRAG 8  /* screen pixels a side; anything less was a click */
#define KEY_STEP 0.05 /* of the picture's side */

typedef struct
{
  DialogState *state;
  GtkWidget *area;
  Previews *previews;
  Marker *marker;
  GPtrArray *styles, *overlay; /* as they are drawn */

  gboolean is_dragging, is_moving;
  double start_x, start_y; /* on the screen */
  MotleyRect dragged;      /* in the picture's pixels */
} StyleView;

static Source *
touched_style (const StyleView *view)
{
  return view->styles->pdata[state_touched_picture (view->state)];
}

static MotleyRect
crop_of (const Source *style)
{
  return style->crop.width > 0 ? style->crop : (MotleyRect){ 0, 0, style->width, style->height };
}

static Bounds
room_of (const StyleView *view)
{
  return (Bounds){ 0, 0, gtk_widget_get_allocated_width (view->area),
                   gtk_widget_get_allocated_height (view->area) };
}

/* Where the whole of a picture is drawn, in a grid of nearly square cells. */
static Bounds
bounds_of (const StyleView *view, guint index)
{
  Bounds room = room_of (view);
  int count = (int) view->styles->len;
  int columns = CLAMP ((int) ceil (sqrt (count * room.width / room.height) - 0.25), 1, count);
  int rows = (count + columns - 1) / columns, row = (int) index / columns;
  double width = (room.width + GAP) / columns, height = (room.height + GAP) / rows;

  const Source *whole = source_whole (view->styles->pdata[index]);
  return bounds_fit (
      whole->width, whole->height,
      (Bounds){ index % columns * width, row * height, MAX (1, width - GAP), MAX (1, height - GAP) });
}

static void
draw_style (const StyleView *view, cairo_t *cr, guint index)
{
  Source *style = view->styles->pdata[index], *whole = source_whole (style);
  Bounds bounds = bounds_of (view, index);
  paint_on_checks (cr, thumbnail_at_size (whole->thumbnail, "motley-style", cr, bounds), bounds);

  gboolean is_dragged = view->is_dragging && index == state_touched_picture (view->state);
  MotleyRect crop = is_dragged ? view->dragged : crop_of (style);
  double across = bounds.width / whole->width, down = bounds.height / whole->height;
  Bounds part = { bounds.x + crop.x * across, bounds.y + crop.y * down, crop.width * across,
                  crop.height * down };
  if (!is_dragged)
    marker_draw (view->marker, cr, (int) index, bounds);
  cairo_set_source_rgba (cr, 0.05, 0.05, 0.08, 0.8);
  if (view->overlay != NULL && !is_dragged)
    {
      g_autoptr (cairo_pattern_t) veil = pattern_stretched (view->overlay->pdata[index], part);
      cairo_save (cr);
      add_bounds (cr, part);
      cairo_clip (cr);
      cairo_mask (cr, veil);
      cairo_restore (cr);
    }
  if (is_dragged || style->crop.width > 0)
    {
      cairo_set_source_rgba (cr, 0.05, 0.05, 0.08, 0.6);
      cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
      add_bounds (cr, bounds);
      add_bounds (cr, part);
      cairo_fill (cr);
      add_bounds (cr, part);
      stroke_visibly (cr);
    }
  if (index == state_touched_picture (view->state) && gtk_widget_has_visible_focus (view->area))
    {
      cairo_set_source_rgb (cr, ACCENT);
      cairo_set_line_width (cr, 2);
      cairo_rectangle (cr, bounds.x + 1, bounds.y + 1, bounds.width - 2, bounds.height - 2);
      cairo_stroke (cr);
    }
}

static gboolean
on_draw (StyleView *view, cairo_t *cr)
{
  if (state_tools (view->state).overlay == OVERLAY_HEAT_MAP && view->overlay != NULL)
    {
      Bounds shape = surface_bounds (view->overlay->pdata[0]);
      paint_stretched (cr, view->overlay->pdata[0], bounds_fit (shape.width, shape.height, room_of (view)));
    }
  else
    for (guint i = 0; i < view->styles->len; i++)
      draw_style (view, cr, i);
  return GDK_EVENT_PROPAGATE;
}

static void
touch (StyleView *view, guint index)
{
  gtk_widget_grab_focus (view->area);
  gtk_widget_queue_draw (view->area);
  state_touch_picture (view->state, index);
}

/* The picture under a point, or -1. */
static int
picture_at (const StyleView *view, double x, double y)
{
  for (guint i = 0; i < view->styles->len; i++)
    {
      Bounds bounds = bounds_of (view, i);
      if (x >= bounds.x && x <= bounds.x + bounds.width && y >= bounds.y && y <= bounds.y + bounds.height)
        return (int) i;
    }
  return -1;
}

/* Whether the tool at hand takes the mouse from the crop. */
static gboolean
is_marking (const StyleView *view)
{
  return marker_acts_on (view->marker, 0) && state_tools (view->state).overlay != OVERLAY_HEAT_MAP;
}

static void
point_marker (const StyleView *view, double x, double y)
{
  int index = MAX (0, picture_at (view, x, y));
  marker_point (view->marker, index, bounds_of (view, index), (Point){ x, y });
}

static gboolean
on_pressed (StyleView *view, const GdkEventButton *event)
{
  int index = picture_at (view, event->x, event->y);
  view->start_x = -1;
  if (index >= 0 && is_marking (view) && event->button != GDK_BUTTON_MIDDLE)
    {
      touch (view, index);
      point_marker (view, event->x, event->y);
      marker_press (view->marker, event);
      return GDK_EVENT_STOP;
    }
  if (index < 0 || event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;

  Bounds bounds = bounds_of (view, index);
  touch (view, index);
  Source *style = touched_style (view), *whole = source_whole (style);
  double x = (event->x - bounds.x) * whole->width / bounds.width - style->crop.x;
  double y = (event->y - bounds.y) * whole->height / bounds.height - style->crop.y;
  view->is_moving = style->crop.width > 0 && x > 0 && x < style->width && y > 0 && y < style->height;
  view->start_x = event->x;
  view->start_y = event->y;
  return GDK_EVENT_STOP;
}

static gboolean
on_dragged (StyleView *view, const GdkEventMotion *event)
{
  double dx = event->x - view->start_x, dy = event->y - view->start_y;
  if (is_marking (view))
    point_marker (view, event->x, event->y);
  if (!(event->state & GDK_BUTTON1_MASK) || view->start_x < 0 || !state_can_crop (view->state)
      || (!view->is_moving && MIN (fabs (dx), fabs (dy)) < LEAST_DRAG))
    return GDK_EVENT_PROPAGATE;

  Source *style = touched_style (view), *whole = source_whole (style);
  Bounds bounds = bounds_of (view, state_touched_picture (view->state));
  double scale = whole->width / bounds.width;
  MotleyRect rect = crop_of (style);
  if (view->is_moving)
    {
      rect.x += (int) (dx * scale);
      rect.y += (int) (dy * scale);
    }
  else
    {
      rect.x = MAX (0, (int) ((MIN (event->x, view->start_x) - bounds.x) * scale));
      rect.y = MAX (0, (int) ((MIN (event->y, view->start_y) - bounds.y) * scale));
      rect.width = MIN (whole->width, (int) ((MAX (event->x, view->start_x) - bounds.x) * scale)) - rect.x;
      rect.height = MIN (whole->height, (int) ((MAX (event->y, view->start_y) - bounds.y) * scale)) - rect.y;
    }
  view->dragged = mix_fit_crop (rect, whole);
  view->is_dragging = TRUE;
  gtk_widget_queue_draw (view->area);
  return GDK_EVENT_STOP;
}

static gboolean
on_released (StyleView *view)
{
  gboolean was_dragging = view->is_dragging;
  view->is_dragging = FALSE;
  marker_release (view->marker);
  if (was_dragging)
    state_crop (view->state, &view->dragged);
  return was_dragging;
}

static gboolean
on_left (const StyleView *view)
{
  marker_leave (view->marker);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_key (StyleView *view, const GdkEventKey *event)
{
  if (is_marking (view) && marker_key (view->marker, (int) state_touched_picture (view->state), event))
    return GDK_EVENT_STOP;
  if (event->keyval == GDK_KEY_space && state_has_style (view->state))
    {
      touch (view, (state_touched_picture (view->state) + 1) % view->styles->len);
      return GDK_EVENT_STOP;
    }

  GdkPoint arrow = arrow_of (event);
  if ((arrow.x == 0 && arrow.y == 0) || !state_is_cropped (view->state))
    return GDK_EVENT_PROPAGATE;

  const Source *style = touched_style (view);
  MotleyRect rect = style->crop;
  gboolean resizes = (event->state & GDK_SHIFT_MASK) != 0;
  *(resizes ? &rect.width : &rect.x) += arrow.x * (int) ceil (KEY_STEP * style->whole->width);
  *(resizes ? &rect.height : &rect.y) += arrow.y * (int) ceil (KEY_STEP * style->whole->height);
  rect = mix_fit_crop (rect, style->whole);
  state_crop (view->state, &rect);
  return GDK_EVENT_STOP;
}

/* Drawing the pictures would slow each move of a slider, so they are drawn only when they change. */
static void
refresh (GtkWidget *area)
{
  StyleView *view = attached_data (area);
  GPtrArray *styles = state_current (view->state)->styles;
  gboolean is_new = view->styles == NULL || !styles_equal (view->styles, styles);
  set_array (&view->styles, styles);
  marker_refresh (view->marker);
  if (set_array (&view->overlay, previews_shown (view->previews)->overlay) || is_new)
    gtk_widget_queue_draw (area);
}

static void
view_free (gpointer data)
{
  StyleView *view = data;
  set_array (&view->styles, NULL);
  set_array (&view->overlay, NULL);
  marker_free (view->marker);
  g_free (view);
}

GtkWidget *
style_view_new (DialogState *state, Previews *previews)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "vexpand", TRUE, "height-request", LEAST_HEIGHT,
                                  "can-focus", TRUE, NULL);
  StyleView *view = attach_data (area, g_new (StyleView, 1), view_free);
  *view = (StyleView){ state, area, previews, .marker = marker_new (state, previews, area) };
  describe_control (
      area, _ ("Style picture"),
      _ ("Drag over a style to crop it. Arrow keys move the crop, and resize it with Shift; Space "
         "goes to the next style"));

  gtk_widget_add_events (area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_POINTER_MOTION_MASK
                                   | GDK_LEAVE_NOTIFY_MASK);
  g_signal_connect_swapped (area, "draw", G_CALLBACK (on_draw), view);
  g_signal_connect_swapped (area, "button-press-event", G_CALLBACK (on_pressed), view);
  g_signal_connect_swapped (area, "motion-notify-event", G_CALLBACK (on_dragged), view);
  g_signal_connect_swapped (area, "button-release-event", G_CALLBACK (on_released), view);
  g_signal_connect_swapped (area, "leave-notify-event", G_CALLBACK (on_left), view);
  g_signal_connect_swapped (area, "key-press-event", G_CALLBACK (on_key), view);
  previews_watch (previews, G_CALLBACK (refresh), area);
  return with_key (area, GDK_KEY_7);
}
