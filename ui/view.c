#include "view.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SMALLEST_SIDE 240
#define CHECK_SIDE 8

struct _MotleyView
{
  GtkDrawingArea parent;
  MotleySource *content;
  GdkPixbuf *preview;
  gboolean is_of_style;
};

G_DEFINE_TYPE (MotleyView, motley_view, GTK_TYPE_DRAWING_AREA)

/* The largest rectangle of the picture's shape, centred. */
static GdkRectangle
picture_frame (MotleyView *view)
{
  int width = gtk_widget_get_allocated_width (GTK_WIDGET (view));
  int height = gtk_widget_get_allocated_height (GTK_WIDGET (view));
  double across = view->is_of_style ? gdk_pixbuf_get_width (view->preview) : view->content->width;
  double down = view->is_of_style ? gdk_pixbuf_get_height (view->preview) : view->content->height;
  double scale = MIN (width / across, height / down);

  GdkRectangle frame = { .width = MAX (1, (int) round (across * scale)),
                         .height = MAX (1, (int) round (down * scale)) };
  frame.x = (width - frame.width) / 2;
  frame.y = (height - frame.height) / 2;
  return frame;
}

/* GIMP's sign for transparency. */
static void
paint_checks (cairo_t *cr, const GdkRectangle *frame)
{
  cairo_set_source_rgb (cr, 0.6, 0.6, 0.6);
  cairo_paint (cr);
  cairo_set_source_rgb (cr, 0.4, 0.4, 0.4);
  for (int y = 0; y < frame->height; y += CHECK_SIDE)
    for (int x = y % (2 * CHECK_SIDE); x < frame->width; x += 2 * CHECK_SIDE)
      cairo_rectangle (cr, frame->x + x, frame->y + y, CHECK_SIDE, CHECK_SIDE);
  cairo_fill (cr);
}

static void
paint_stretched (cairo_t *cr, GdkPixbuf *pixbuf, const GdkRectangle *frame)
{
  if (pixbuf == NULL)
    return;

  cairo_save (cr);
  cairo_translate (cr, frame->x, frame->y);
  cairo_scale (cr, (double) frame->width / gdk_pixbuf_get_width (pixbuf),
               (double) frame->height / gdk_pixbuf_get_height (pixbuf));
  gdk_cairo_set_source_pixbuf (cr, pixbuf, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD); /* or the edges would fade */
  cairo_paint (cr);
  cairo_restore (cr);
}

static gboolean
motley_view_draw (GtkWidget *widget, cairo_t *cr)
{
  MotleyView *view = MOTLEY_VIEW (widget);
  GdkRectangle frame = picture_frame (view);
  gdk_cairo_rectangle (cr, &frame);
  cairo_clip (cr);

  paint_checks (cr, &frame);
  if (view->preview == NULL)
    paint_stretched (cr, view->content->thumbnail, &frame);
  else
    {
      paint_stretched (cr, view->preview, &frame);
      paint_stretched (cr, view->is_of_style ? NULL : view->content->unselected, &frame);
    }
  return GDK_EVENT_PROPAGATE;
}

static void
motley_view_finalize (GObject *object)
{
  MotleyView *view = MOTLEY_VIEW (object);
  motley_source_unref (view->content);
  g_clear_object (&view->preview);
  G_OBJECT_CLASS (motley_view_parent_class)->finalize (object);
}

static void
motley_view_class_init (MotleyViewClass *class)
{
  G_OBJECT_CLASS (class)->finalize = motley_view_finalize;
  GTK_WIDGET_CLASS (class)->draw = motley_view_draw;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), ATK_ROLE_IMAGE);
}

static void
motley_view_init (MotleyView *view)
{
  gtk_widget_set_size_request (GTK_WIDGET (view), SMALLEST_SIDE, SMALLEST_SIDE);
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (view)), _ ("Preview"));
}

GtkWidget *
motley_view_new (MotleySource *content)
{
  MotleyView *view = g_object_new (MOTLEY_TYPE_VIEW, "expand", TRUE, NULL);
  view->content = motley_source_ref (content);
  return GTK_WIDGET (view);
}

void
motley_view_set_preview (MotleyView *view, GdkPixbuf *preview)
{
  view->is_of_style = FALSE;
  g_set_object (&view->preview, preview);
  gtk_widget_queue_draw (GTK_WIDGET (view));
}

void
motley_view_set_style_picture (MotleyView *view, GdkPixbuf *picture)
{
  motley_view_set_preview (view, picture);
  view->is_of_style = TRUE;
}
