#include "style-view.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "drawing.h"
#include "mix.h"
#include "widgets.h"

#define LEAST_HEIGHT 90
#define LEAST_DRAG 8  /* screen pixels a side; anything less was a click */
#define KEY_STEP 0.05 /* of the picture's side */

typedef struct
{
  MotleyStudio *studio;
  GtkWidget *area;
  guint touched;
  GPtrArray *drawn_styles, *drawn_overlay;

  gboolean is_dragging, is_moving;
  double start_x, start_y; /* on the screen */
  MotleyRect dragged;      /* in the picture's pixels */
} StyleView;

static GPtrArray *
styles_of (const StyleView *view)
{
  return motley_studio_current (view->studio)->styles;
}

static guint
touched_index (const StyleView *view)
{
  return MIN (view->touched, styles_of (view)->len - 1);
}

static Source *
touched_style (const StyleView *view)
{
  return styles_of (view)->pdata[touched_index (view)];
}

static MotleyRect
crop_of (const Source *style)
{
  return style->whole != NULL ? style->crop : (MotleyRect){ 0, 0, style->width, style->height };
}

static cairo_rectangle_t
room_of (const StyleView *view)
{
  return (cairo_rectangle_t){ 0, 0, gtk_widget_get_allocated_width (view->area),
                              gtk_widget_get_allocated_height (view->area) };
}

/* Where the whole of a picture is drawn, in a grid of nearly square cells. */
static cairo_rectangle_t
frame_of (const StyleView *view, guint index)
{
  cairo_rectangle_t room = room_of (view);
  int count = (int) styles_of (view)->len;
  int columns = CLAMP ((int) ceil (sqrt (count * room.width / room.height) - 0.25), 1, count);
  int rows = (count + columns - 1) / columns, row = (int) index / columns;
  double width = (room.width + MOTLEY_GAP) / columns, height = (room.height + MOTLEY_GAP) / rows;

  const Source *whole = source_whole (styles_of (view)->pdata[index]);
  return motley_fit (whole->width, whole->height,
                     (cairo_rectangle_t){ index % columns * width, row * height, MAX (1, width - MOTLEY_GAP),
                                          MAX (1, height - MOTLEY_GAP) });
}

static void
draw_style (const StyleView *view, cairo_t *cr, guint index)
{
  Source *style = styles_of (view)->pdata[index], *whole = source_whole (style);
  cairo_rectangle_t frame = frame_of (view, index);
  g_autoptr (cairo_surface_t) picture = gdk_cairo_surface_create_from_pixbuf (whole->thumbnail, 1, NULL);
  motley_paint_on_checks (cr, picture, frame);

  gboolean is_dragged = view->is_dragging && index == touched_index (view);
  MotleyRect crop = is_dragged ? view->dragged : crop_of (style);
  double across = frame.width / whole->width, down = frame.height / whole->height;
  cairo_rectangle_t part = { frame.x + crop.x * across, frame.y + crop.y * down, crop.width * across,
                             crop.height * down };
  cairo_set_source_rgba (cr, 0.05, 0.05, 0.08, 0.8);
  if (view->studio->overlay_pictures != NULL && !is_dragged)
    {
      g_autoptr (cairo_pattern_t) veil =
          motley_pattern_stretched (view->studio->overlay_pictures->pdata[index], part);
      cairo_save (cr);
      motley_add_rectangle (cr, part);
      cairo_clip (cr);
      cairo_mask (cr, veil);
      cairo_restore (cr);
    }
  if (is_dragged || style->whole != NULL)
    {
      cairo_set_source_rgba (cr, 0.05, 0.05, 0.08, 0.6);
      cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
      motley_add_rectangle (cr, frame);
      motley_add_rectangle (cr, part);
      cairo_fill (cr);
      motley_add_rectangle (cr, part);
      motley_stroke_visibly (cr);
    }
  if (index == touched_index (view) && gtk_widget_has_visible_focus (view->area))
    {
      cairo_set_source_rgb (cr, MOTLEY_ACCENT);
      cairo_set_line_width (cr, 2);
      cairo_rectangle (cr, frame.x + 1, frame.y + 1, frame.width - 2, frame.height - 2);
      cairo_stroke (cr);
    }
}

static gboolean
on_draw (StyleView *view, cairo_t *cr)
{
  const MotleyStudio *studio = view->studio;
  if (studio->overlay == MOTLEY_OVERLAY_HEAT_MAP && studio->overlay_pictures != NULL)
    {
      cairo_surface_t *map = studio->overlay_pictures->pdata[0];
      motley_paint_stretched (cr, map,
                              motley_fit (cairo_image_surface_get_width (map),
                                          cairo_image_surface_get_height (map), room_of (view)));
    }
  else
    for (guint i = 0; i < styles_of (view)->len; i++)
      draw_style (view, cr, i);
  return GDK_EVENT_PROPAGATE;
}

gboolean
motley_style_view_can_crop (GtkWidget *widget)
{
  const StyleView *view = motley_state (widget);
  return motley_studio_has_style (view->studio) && touched_style (view)->folder == NULL
         && view->studio->overlay != MOTLEY_OVERLAY_HEAT_MAP;
}

gboolean
motley_style_view_is_cropped (GtkWidget *widget)
{
  const StyleView *view = motley_state (widget);
  return motley_studio_has_style (view->studio) && touched_style (view)->whole != NULL;
}

static MotleyRect
keep_inside (MotleyRect rect, const Source *whole)
{
  rect.width = CLAMP (rect.width, 1, whole->width);
  rect.height = CLAMP (rect.height, 1, whole->height);
  rect.x = CLAMP (rect.x, 0, whole->width - rect.width);
  rect.y = CLAMP (rect.y, 0, whole->height - rect.height);
  return rect;
}

static void
set_crop (const StyleView *view, const MotleyRect *rect)
{
  g_autoptr (GError) error = NULL;
  Variation *cropped =
      motley_mix_crop (motley_studio_current (view->studio), touched_index (view), rect, &error);
  if (cropped != NULL)
    motley_studio_revise (view->studio, cropped, "crop");
  else
    motley_studio_tell (view->studio, error->message, TRUE);
}

void
motley_style_view_toggle_crop (GtkWidget *widget)
{
  const StyleView *view = motley_state (widget);
  const Source *style = touched_style (view);
  MotleyRect middle = keep_inside (
      (MotleyRect){ style->width / 5, style->height / 5, style->width * 3 / 5, style->height * 3 / 5 },
      style);
  set_crop (view, style->whole == NULL ? &middle : NULL);
  gtk_widget_grab_focus (widget);
}

/* The Crop button follows. */
static void
touch (StyleView *view, guint index)
{
  view->touched = index;
  gtk_widget_grab_focus (view->area);
  gtk_widget_queue_draw (view->area);
  motley_studio_update (view->studio, NULL);
}

static gboolean
on_pressed (StyleView *view, const GdkEventButton *event)
{
  for (guint i = 0; event->button == GDK_BUTTON_PRIMARY && i < styles_of (view)->len; i++)
    {
      cairo_rectangle_t frame = frame_of (view, i);
      if (event->x < frame.x || event->x > frame.x + frame.width || event->y < frame.y
          || event->y > frame.y + frame.height)
        continue;

      touch (view, i);
      Source *style = touched_style (view), *whole = source_whole (style);
      double x = (event->x - frame.x) * whole->width / frame.width - style->crop.x;
      double y = (event->y - frame.y) * whole->height / frame.height - style->crop.y;
      view->is_moving = style->whole != NULL && x > 0 && x < style->width && y > 0 && y < style->height;
      view->start_x = event->x;
      view->start_y = event->y;
      return GDK_EVENT_STOP;
    }
  view->start_x = -1;
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_dragged (StyleView *view, const GdkEventMotion *event)
{
  double dx = event->x - view->start_x, dy = event->y - view->start_y;
  if (view->start_x < 0 || !motley_style_view_can_crop (view->area)
      || (!view->is_moving && MIN (fabs (dx), fabs (dy)) < LEAST_DRAG))
    return GDK_EVENT_PROPAGATE;

  Source *style = touched_style (view), *whole = source_whole (style);
  cairo_rectangle_t frame = frame_of (view, touched_index (view));
  double scale = whole->width / frame.width;
  MotleyRect rect = crop_of (style);
  if (view->is_moving)
    {
      rect.x += (int) (dx * scale);
      rect.y += (int) (dy * scale);
    }
  else
    {
      rect.x = MAX (0, (int) ((MIN (event->x, view->start_x) - frame.x) * scale));
      rect.y = MAX (0, (int) ((MIN (event->y, view->start_y) - frame.y) * scale));
      rect.width = MIN (whole->width, (int) ((MAX (event->x, view->start_x) - frame.x) * scale)) - rect.x;
      rect.height = MIN (whole->height, (int) ((MAX (event->y, view->start_y) - frame.y) * scale)) - rect.y;
    }
  view->dragged = keep_inside (rect, whole);
  view->is_dragging = TRUE;
  gtk_widget_queue_draw (view->area);
  return GDK_EVENT_STOP;
}

static gboolean
on_released (StyleView *view)
{
  gboolean was_dragging = view->is_dragging;
  view->is_dragging = FALSE;
  if (was_dragging)
    set_crop (view, &view->dragged);
  return was_dragging;
}

static gboolean
on_key (StyleView *view, const GdkEventKey *event)
{
  if (event->keyval == GDK_KEY_space && motley_studio_has_style (view->studio))
    {
      touch (view, (touched_index (view) + 1) % styles_of (view)->len);
      return GDK_EVENT_STOP;
    }

  int across = (event->keyval == GDK_KEY_Right) - (event->keyval == GDK_KEY_Left);
  int down = (event->keyval == GDK_KEY_Down) - (event->keyval == GDK_KEY_Up);
  if ((across == 0 && down == 0) || !motley_style_view_is_cropped (view->area))
    return GDK_EVENT_PROPAGATE;

  const Source *style = touched_style (view);
  MotleyRect rect = style->crop;
  gboolean resizes = (event->state & GDK_SHIFT_MASK) != 0;
  *(resizes ? &rect.width : &rect.x) += across * (int) ceil (KEY_STEP * style->whole->width);
  *(resizes ? &rect.height : &rect.y) += down * (int) ceil (KEY_STEP * style->whole->height);
  rect = keep_inside (rect, style->whole);
  set_crop (view, &rect);
  return GDK_EVENT_STOP;
}

/* Scaling the pictures would slow each move of a slider, so they are drawn only when they change. */
static void
refresh (GtkWidget *area)
{
  StyleView *view = motley_state (area);
  gboolean is_new = view->drawn_styles == NULL || !styles_equal (view->drawn_styles, styles_of (view));
  motley_set_array (&view->drawn_styles, styles_of (view));
  if (motley_set_array (&view->drawn_overlay, view->studio->overlay_pictures) || is_new)
    gtk_widget_queue_draw (area);
}

static void
on_destroyed (StyleView *view)
{
  motley_set_array (&view->drawn_styles, NULL);
  motley_set_array (&view->drawn_overlay, NULL);
}

GtkWidget *
motley_style_view_new (MotleyStudio *studio)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "vexpand", TRUE, "height-request", LEAST_HEIGHT,
                                  "can-focus", TRUE, NULL);
  StyleView *view = motley_attach_state (area, StyleView);
  *view = (StyleView){ studio, area, .touched = G_MAXUINT };
  motley_describe (
      area, _ ("Style picture"),
      _ ("Drag over a style to crop it. Arrow keys move the crop, and resize it with Shift; Space "
         "goes to the next style"));

  gtk_widget_add_events (area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_BUTTON1_MOTION_MASK);
  g_signal_connect_swapped (area, "draw", G_CALLBACK (on_draw), view);
  g_signal_connect_swapped (area, "button-press-event", G_CALLBACK (on_pressed), view);
  g_signal_connect_swapped (area, "motion-notify-event", G_CALLBACK (on_dragged), view);
  g_signal_connect_swapped (area, "button-release-event", G_CALLBACK (on_released), view);
  g_signal_connect_swapped (area, "key-press-event", G_CALLBACK (on_key), view);
  g_signal_connect_swapped (area, "destroy", G_CALLBACK (on_destroyed), view);
  motley_studio_watch (studio, G_CALLBACK (refresh), area);
  return motley_with_key (area, GDK_KEY_7);
}
