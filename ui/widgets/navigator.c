#include <glib/gi18n-lib.h>

#include "panels.h"

#define SIDE 132

typedef struct
{
  DialogState *state;
  Previews *previews;
  GtkWidget *area;
} Navigator;

static gboolean
on_draw (const Navigator *navigator, cairo_t *cr)
{
  Camera camera = state_camera (navigator->state);
  Bounds whole = { 0, 0, gtk_widget_get_allocated_width (navigator->area),
                   gtk_widget_get_allocated_height (navigator->area) };
  paint_on_checks (cr, kept_at_size (previews_shown (navigator->previews)->current.preview, cr, whole),
                   whole);
  add_bounds (cr, whole);
  stroke_visibly (cr);

  MotleyRect seen = camera_visible_part (camera).region;
  double across = whole.width / camera.content_width, down = whole.height / camera.content_height;
  cairo_rectangle (cr, seen.x * across, seen.y * down, seen.width * across, seen.height * down);
  stroke_visibly (cr);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_pointed (const Navigator *navigator, const GdkEvent *event)
{
  Camera camera = state_camera (navigator->state);
  double x, y;
  if (!gdk_event_get_coords (event, &x, &y))
    return GDK_EVENT_PROPAGATE;
  camera.centre_x = x * camera.content_width / gtk_widget_get_allocated_width (navigator->area);
  camera.centre_y = y * camera.content_height / gtk_widget_get_allocated_height (navigator->area);
  state_set_camera (navigator->state, camera);
  return GDK_EVENT_STOP;
}

/* An arrow key moves by half a view. */
static gboolean
on_key (const Navigator *navigator, const GdkEventKey *event)
{
  Camera camera = state_camera (navigator->state);
  GdkPoint arrow = arrow_of (event);
  if (arrow.x == 0 && arrow.y == 0)
    return GDK_EVENT_PROPAGATE;
  state_set_camera (navigator->state, camera_pan (camera, -0.5 * arrow.x * camera.room_width,
                                                  -0.5 * arrow.y * camera.room_height));
  return GDK_EVENT_STOP;
}

static void
refresh (GtkWidget *area)
{
  const Navigator *navigator = attached_data (area);
  Camera camera = state_camera (navigator->state);
  Bounds picture = camera_bounds (camera);
  Bounds shape = bounds_fit (camera.content_width, camera.content_height, (Bounds){ 0, 0, SIDE, SIDE });
  gtk_widget_set_visible (area,
                          camera.zoom > 0 && previews_shown (navigator->previews)->current.preview != NULL
                              && (picture.width > camera.room_width || picture.height > camera.room_height));
  gtk_widget_set_size_request (area, (int) shape.width, (int) shape.height);
  gtk_widget_queue_draw (area);
}

GtkWidget *
navigator_new (DialogState *state, Previews *previews)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END,
                                  "margin", 2 * GAP, "can-focus", TRUE, "no-show-all", TRUE, NULL);
  Navigator *navigator = attach_new (area, Navigator);
  *navigator = (Navigator){ state, previews, area };
  describe_control (area, _ ("Navigator"),
                    _ ("The whole picture. Click or drag, or use the arrow keys, to look at another part"));
  gtk_widget_add_events (area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON1_MOTION_MASK);
  g_signal_connect_swapped (area, "draw", G_CALLBACK (on_draw), navigator);
  g_signal_connect_swapped (area, "button-press-event", G_CALLBACK (on_pointed), navigator);
  g_signal_connect_swapped (area, "motion-notify-event", G_CALLBACK (on_pointed), navigator);
  g_signal_connect_swapped (area, "key-press-event", G_CALLBACK (on_key), navigator);
  previews_watch (previews, G_CALLBACK (refresh), area);
  return with_shortcut (area, GDK_KEY_n, GDK_CONTROL_MASK);
}
