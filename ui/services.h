/* What the dialog asks of the program that shows it. */
#pragma once

#include "request/variation.h"

/* Declared here, because the code that calls the other services is built without GDK. */
typedef struct _GdkWindow GdkWindow;

/* All but adopt_window may be slow. They run one at a time, off the main thread, and never after the dialog
 * has returned. A thumbnail's size is its longer side, at most. */
typedef struct
{
  /* Of unopened Source. */
  GPtrArray *(*list_layers) (int thumbnail_size);
  /* Of opened Source. A folder stands for the pictures in it. */
  GPtrArray *(*open_styles) (const Origin *origins, guint count, int thumbnail_size, gpointer data,
                             GError **error);
  /* Leaves out a style that is gone, and appends a line to notices for whatever is gone or changed. */
  Variation *(*open_recipe) (const MotleyRecipe *recipe, int thumbnail_size, GString *notices, gpointer data,
                             GError **error);
  /* The recipe names no content. */
  MotleyRecipe *(*write_recipe) (const Variation *variation, GError **error);
  /* Paints Variations at full size into the image: all of them, or none. */
  gboolean (*add_layers) (const GPtrArray *variations, const MotleyMonitor *monitor, gpointer data,
                          GError **error);

  void (*adopt_window) (GdkWindow *window); /* on the main thread, before the window shows */
  int threads;                              /* as in MotleyParams */
  gpointer data;
} Services;
