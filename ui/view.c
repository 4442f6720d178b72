#include "view.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "drawing.h"
#include "lock-mask.h"
#include "widgets.h"

#define SMALLEST_SIDE 240
#define MOST_UNASKED_PIXELS 32e6 /* a larger picture is painted in full only when the user zooms */
#define HANDLE_RADIUS 13

G_DEFINE_TYPE (MotleyView, motley_view, GTK_TYPE_DRAWING_AREA)

static void
forget_sides (MotleyView *view)
{
  motley_set_surface (&view->after, NULL);
  motley_set_surface (&view->before, NULL);
}

/* Scaling costs more than a frame, so each side is kept while the pointer moves over it. */
static void
paint_side (MotleyView *view, cairo_t *cr, gboolean is_before)
{
  cairo_surface_t **side = is_before ? &view->before : &view->after;
  const MotleyStudio *studio = view->studio;
  if (*side == NULL)
    {
      int scale = view->camera.screen_scale;
      *side = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view->camera.room_width * scale,
                                          view->camera.room_height * scale);
      cairo_surface_set_device_scale (*side, scale, scale);
      g_autoptr (cairo_t) pen = cairo_create (*side);
      motley_paint_on_checks (pen, is_before || studio->preview == NULL ? view->content : studio->preview,
                              motley_camera_frame (&view->camera));
      if (studio->detail != NULL)
        motley_paint_on_checks (pen, studio->detail->pdata[is_before],
                                motley_camera_place (&view->camera, &studio->detail_part.region));
    }
  cairo_set_source_surface (cr, *side, 0, 0);
  cairo_paint (cr);
}

static void
draw_split (MotleyView *view, cairo_t *cr)
{
  cairo_rectangle_t frame = motley_camera_frame (&view->camera);
  double x = round (view->split * view->camera.room_width), height = view->camera.room_height, y = height / 2;
  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, x, height);
  cairo_clip (cr);
  paint_side (view, cr, TRUE);
  cairo_restore (cr);

  cairo_move_to (cr, x, MAX (0, frame.y));
  cairo_line_to (cr, x, MIN (height, frame.y + frame.height));
  motley_stroke_visibly (cr);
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
motley_view_draw (GtkWidget *widget, cairo_t *cr)
{
  MotleyView *view = MOTLEY_VIEW (widget);
  gtk_render_background (gtk_widget_get_style_context (widget), cr, 0, 0, view->camera.room_width,
                         view->camera.room_height);
  paint_side (view, cr, FALSE);
  if (view->lock != NULL || view->drag == MOTLEY_DRAG_LOCK)
    motley_lock_mask_draw (view->mask, cr, motley_camera_frame (&view->camera), view->brushes);
  if (view->compares)
    draw_split (view, cr);
  if (view->brushes && view->has_pointer)
    {
      cairo_arc (cr, view->pointer.x, view->pointer.y, view->brush_width / 2, 0, 2 * G_PI);
      motley_stroke_visibly (cr);
    }
  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (gtk_widget_get_style_context (widget), cr, 0, 0, view->camera.room_width,
                      view->camera.room_height);
  motley_studio_note_drawn (view->studio);
  return GDK_EVENT_PROPAGATE;
}

void
motley_view_moved (MotleyView *view)
{
  MotleyStudio *studio = view->studio;
  MotleyRect region = motley_camera_visible_region (&view->camera);
  double pixels = (double) region.width * region.height;
  studio->is_zoomed = view->camera.zoom > 0;

  gboolean is_worth_it =
      studio->is_zoomed || (pixels >= MOTLEY_PREVIEW_PIXELS && pixels <= MOST_UNASKED_PIXELS);
  int shrink = (int) lround (1 / motley_camera_get_zoom (&view->camera));
  studio->wanted_part =
      is_worth_it ? (MotleyPart){ region, CLAMP (shrink, 1, MOTLEY_MOST_SHRINK) } : (MotleyPart){ 0 };

  forget_sides (view);
  gtk_widget_queue_draw (GTK_WIDGET (view));
  motley_studio_update (studio, NULL);
}

void
motley_view_set_zoom (MotleyView *view, double zoom)
{
  motley_camera_set_zoom (&view->camera, zoom, view->camera.room_width / 2.0, view->camera.room_height / 2.0);
  motley_view_moved (view);
}

void
motley_view_step_zoom (MotleyView *view, int direction)
{
  motley_camera_step_zoom (&view->camera, direction, view->camera.room_width / 2.0,
                           view->camera.room_height / 2.0);
  motley_view_moved (view);
}

static void
show_lock (MotleyView *view)
{
  MotleyLock *lock = motley_history_current (view->studio->history)->next_lock;
  g_clear_pointer (&view->lock, motley_lock_unref);
  view->lock = lock != NULL ? motley_lock_ref (lock) : NULL;
  cairo_surface_destroy (view->mask);
  view->mask = motley_lock_mask_new (view->studio->content, lock);
  gtk_widget_queue_draw (GTK_WIDGET (view));
}

void
motley_view_apply_mask (MotleyView *view)
{
  int width, height;
  g_autofree guint8 *bytes = motley_lock_mask_bytes (view->mask, &width, &height);
  g_autoptr (GError) error = NULL;
  if (!motley_history_lock (view->studio->history, bytes, width, height, &error))
    motley_studio_tell (view->studio, error->message, TRUE);
  show_lock (view);
  motley_studio_update (view->studio, NULL);
}

static void
refresh (MotleyView *view)
{
  const MotleyStudio *studio = view->studio;
  gboolean is_new = motley_set_surface (&view->preview, studio->preview);
  is_new |= motley_set_surface (&view->detail, studio->detail != NULL ? studio->detail->pdata[0] : NULL);
  if (is_new)
    forget_sides (view);
  if (is_new || (studio->cause != NULL && studio->is_painted))
    gtk_widget_queue_draw (GTK_WIDGET (view));
  if (view->lock != motley_history_current (studio->history)->next_lock)
    show_lock (view);
}

static gboolean
on_settled (GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock, G_GNUC_UNUSED gpointer data)
{
  motley_view_moved (MOTLEY_VIEW (widget));
  return G_SOURCE_REMOVE;
}

static void
motley_view_size_allocate (GtkWidget *widget, GtkAllocation *room)
{
  GTK_WIDGET_CLASS (motley_view_parent_class)->size_allocate (widget, room);
  MotleyView *view = MOTLEY_VIEW (widget);
  MotleyCamera *camera = &view->camera;
  if (room->width == camera->room_width && room->height == camera->room_height
      && gtk_widget_get_scale_factor (widget) == camera->screen_scale)
    return;

  camera->room_width = room->width;
  camera->room_height = room->height;
  camera->screen_scale = gtk_widget_get_scale_factor (widget);
  forget_sides (view);
  /* Other widgets will change, which they must not do in the middle of a layout. */
  gtk_widget_add_tick_callback (widget, on_settled, NULL, NULL);
}

static void
motley_view_finalize (GObject *object)
{
  MotleyView *view = MOTLEY_VIEW (object);
  forget_sides (view);
  g_clear_pointer (&view->lock, motley_lock_unref);
  cairo_surface_destroy (view->mask);
  cairo_surface_destroy (view->content);
  cairo_surface_destroy (view->preview);
  cairo_surface_destroy (view->detail);
  G_OBJECT_CLASS (motley_view_parent_class)->finalize (object);
}

static void
motley_view_class_init (MotleyViewClass *class)
{
  G_OBJECT_CLASS (class)->finalize = motley_view_finalize;
  GTK_WIDGET_CLASS (class)->draw = motley_view_draw;
  GTK_WIDGET_CLASS (class)->size_allocate = motley_view_size_allocate;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), ATK_ROLE_IMAGE);
}

static void
motley_view_init (MotleyView *view)
{
  gtk_widget_set_size_request (GTK_WIDGET (view), SMALLEST_SIDE, SMALLEST_SIDE);
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (view)), _ ("Preview"));
  motley_add_class (GTK_WIDGET (view), "motley-view");
  view->split = 0.5;
  view->brush_width = 70;
}

MotleyView *
motley_view_new (MotleyStudio *studio)
{
  MotleyView *view = g_object_new (MOTLEY_TYPE_VIEW, "expand", TRUE, "can-focus", TRUE, NULL);
  view->studio = studio;
  view->camera = (MotleyCamera){ studio->content->width, studio->content->height, SMALLEST_SIDE,
                                 SMALLEST_SIDE, .screen_scale = 1 };
  view->content = gdk_cairo_surface_create_from_pixbuf (studio->content->thumbnail, 1, NULL);
  show_lock (view);
  motley_view_connect_input (view);
  motley_studio_watch (studio, G_CALLBACK (refresh), view);
  return view;
}
