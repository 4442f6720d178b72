/* The large picture: the content until there is a preview, then what OK would leave in the image. */
#pragma once

#include <gtk/gtk.h>

#include "camera.h"
#include "studio.h"

#define MOTLEY_TYPE_VIEW (motley_view_get_type ())
G_DECLARE_FINAL_TYPE (MotleyView, motley_view, MOTLEY, VIEW, GtkDrawingArea)

typedef enum
{
  MOTLEY_DRAG_NONE,
  MOTLEY_DRAG_PAN,
  MOTLEY_DRAG_SPLIT,
  MOTLEY_DRAG_LOCK,
  MOTLEY_DRAG_UNLOCK,
} MotleyDrag;

/* view.c draws it, view-input.c has the mouse and the keys, and stage.c the buttons. */
struct _MotleyView
{
  GtkDrawingArea parent;
  MotleyStudio *studio;
  MotleyCamera camera;
  gboolean compares;
  double split; /* the share of the width that shows the content */
  gboolean brushes, erases;
  double brush_width; /* on the screen */

  MotleyDrag drag;
  gboolean has_pointer;
  GdkPoint pointer;
  double scrolled; /* what a touchpad has gathered towards a step of zoom */

  MotleyLock *lock;      /* the one that mask shows, or NULL */
  cairo_surface_t *mask; /* see lock-mask.h */
  cairo_surface_t *content;

  /* Each side as it is on the screen, or NULL; and what they were made from. */
  cairo_surface_t *after, *before;
  cairo_surface_t *preview, *detail;
};

MotleyView *motley_view_new (MotleyStudio *studio);
void motley_view_connect_input (MotleyView *view);

/* Call it after a change to the camera. */
void motley_view_moved (MotleyView *view);
/* Call it after a change to the mask, to lock what that now covers. */
void motley_view_apply_mask (MotleyView *view);

/* About the middle. A zoom of 0 fits the picture. */
void motley_view_set_zoom (MotleyView *view, double zoom);
void motley_view_step_zoom (MotleyView *view, int direction);
