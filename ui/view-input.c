/* What the mouse and the keys do in the preview. */
#include <math.h>

#include "lock-mask.h"
#include "view.h"

#define SPLIT_REACH 16 /* how near the line a drag takes hold of it */
#define KEY_PAN 60
#define KEY_SPLIT 0.05

/* What a drag with that button would do, from where the pointer is. */
static MotleyDrag
choose_drag (const MotleyView *view, guint button)
{
  gboolean is_zoomed = view->camera.zoom > 0;
  if (button == GDK_BUTTON_MIDDLE)
    return MOTLEY_DRAG_PAN;
  if (view->compares && fabs (view->pointer.x - view->split * view->camera.room_width) < SPLIT_REACH)
    return MOTLEY_DRAG_SPLIT;
  if (view->brushes && motley_studio_has_style (view->studio))
    return view->erases != (button == GDK_BUTTON_SECONDARY) ? MOTLEY_DRAG_UNLOCK : MOTLEY_DRAG_LOCK;
  return is_zoomed ? MOTLEY_DRAG_PAN : view->compares ? MOTLEY_DRAG_SPLIT : MOTLEY_DRAG_NONE;
}

static void
show_cursor (MotleyView *view)
{
  static const char *const names[] = { [MOTLEY_DRAG_NONE] = "default",
                                       [MOTLEY_DRAG_PAN] = "grab",
                                       [MOTLEY_DRAG_SPLIT] = "col-resize",
                                       [MOTLEY_DRAG_LOCK] = "crosshair",
                                       [MOTLEY_DRAG_UNLOCK] = "crosshair" };
  MotleyDrag drag = view->drag != MOTLEY_DRAG_NONE ? view->drag : choose_drag (view, GDK_BUTTON_PRIMARY);
  g_autoptr (GdkCursor) cursor =
      gdk_cursor_new_from_name (gtk_widget_get_display (GTK_WIDGET (view)), names[drag]);
  gdk_window_set_cursor (gtk_widget_get_window (GTK_WIDGET (view)), cursor);
}

static void
set_split (MotleyView *view, double split)
{
  view->split = CLAMP (split, 0, 1);
  gtk_widget_queue_draw (GTK_WIDGET (view));
}

static void
move_pointer (MotleyView *view, double x, double y)
{
  GdkPoint from = view->pointer;
  view->pointer = (GdkPoint){ (int) x, (int) y };
  view->has_pointer = TRUE;

  if (view->drag == MOTLEY_DRAG_PAN)
    {
      motley_camera_pan (&view->camera, view->pointer.x - from.x, view->pointer.y - from.y);
      motley_view_moved (view);
    }
  else if (view->drag == MOTLEY_DRAG_SPLIT)
    set_split (view, x / view->camera.room_width);
  else if (view->drag != MOTLEY_DRAG_NONE)
    motley_lock_mask_stroke (view->mask, motley_camera_frame (&view->camera), from, view->pointer,
                             view->brush_width, view->drag == MOTLEY_DRAG_UNLOCK);

  if (view->brushes)
    gtk_widget_queue_draw (GTK_WIDGET (view));
  show_cursor (view);
}

static gboolean
on_pressed (MotleyView *view, const GdkEventButton *event)
{
  move_pointer (view, event->x, event->y);
  if (event->type == GDK_2BUTTON_PRESS && !view->brushes)
    {
      motley_camera_set_zoom (&view->camera, view->camera.zoom > 0 ? 0 : 1, event->x, event->y);
      motley_view_moved (view);
    }
  else if (view->drag == MOTLEY_DRAG_NONE)
    view->drag = choose_drag (view, event->button);
  move_pointer (view, event->x, event->y);
  gtk_widget_grab_focus (GTK_WIDGET (view));
  return GDK_EVENT_STOP;
}

static gboolean
on_moved (MotleyView *view, const GdkEventMotion *event)
{
  move_pointer (view, event->x, event->y);
  return GDK_EVENT_STOP;
}

static gboolean
on_released (MotleyView *view)
{
  gboolean was_brushing = view->drag == MOTLEY_DRAG_LOCK || view->drag == MOTLEY_DRAG_UNLOCK;
  view->drag = MOTLEY_DRAG_NONE;
  if (was_brushing)
    motley_view_apply_mask (view);
  show_cursor (view);
  return GDK_EVENT_STOP;
}

static gboolean
on_left (MotleyView *view)
{
  view->has_pointer = FALSE;
  if (view->brushes)
    gtk_widget_queue_draw (GTK_WIDGET (view));
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_scrolled (MotleyView *view, const GdkEventScroll *event)
{
  view->scrolled += event->direction == GDK_SCROLL_SMOOTH
                        ? -event->delta_y
                        : (event->direction == GDK_SCROLL_UP) - (event->direction == GDK_SCROLL_DOWN);
  if (fabs (view->scrolled) >= 1)
    {
      motley_camera_step_zoom (&view->camera, view->scrolled > 0 ? 1 : -1, event->x, event->y);
      view->scrolled = 0;
      motley_view_moved (view);
    }
  return GDK_EVENT_STOP;
}

static gboolean
on_key (MotleyView *view, const GdkEventKey *event)
{
  int across = (event->keyval == GDK_KEY_Right) - (event->keyval == GDK_KEY_Left);
  int down = (event->keyval == GDK_KEY_Down) - (event->keyval == GDK_KEY_Up);
  if (across != 0 && view->compares && (event->state & GDK_SHIFT_MASK) != 0)
    set_split (view, view->split + across * KEY_SPLIT);
  else if ((across != 0 || down != 0) && view->camera.zoom > 0)
    {
      motley_camera_pan (&view->camera, -across * KEY_PAN, -down * KEY_PAN);
      motley_view_moved (view);
    }
  else if (across != 0)
    (across > 0 ? motley_studio_step_on : motley_studio_step_back) (view->studio);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

void
motley_view_connect_input (MotleyView *view)
{
  gtk_widget_add_events (GTK_WIDGET (view), GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK
                                                | GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK
                                                | GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
  g_signal_connect (view, "button-press-event", G_CALLBACK (on_pressed), NULL);
  g_signal_connect (view, "motion-notify-event", G_CALLBACK (on_moved), NULL);
  g_signal_connect (view, "button-release-event", G_CALLBACK (on_released), NULL);
  g_signal_connect (view, "leave-notify-event", G_CALLBACK (on_left), NULL);
  g_signal_connect (view, "scroll-event", G_CALLBACK (on_scrolled), NULL);
  g_signal_connect (view, "key-press-event", G_CALLBACK (on_key), NULL);
}
