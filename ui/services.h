/* What the dialog asks of the program that shows it. */
#pragma once

#include "model/subject.h"
#include "request/batch.h"

/* Declared here, because the code that calls the other services is built without GDK. */
typedef struct _GdkWindow GdkWindow;

typedef enum
{
  MANY_LAYERS, /* of the content's image */
  MANY_IMAGES, /* all that are open */
  MANY_FILES,
} ManyKind;

/* The formats of results. GIMP 2.10 gives others their lowest quality when it is not told one. */
static const char *const many_extensions[] = { "png", "jpg", "tif", "xcf", NULL };

/* The pictures to which a look is applied. Plain data. */
typedef struct
{
  ManyKind kind;
  const char *folder, *output_folder, *extension; /* interned; for files */
  gboolean is_film;                               /* the files are its frames */
} Many;

typedef struct
{
  BatchCounts counts;
  GString *notices;                /* a line for each failure, and for whatever else there is to say */
  gboolean has_layer, has_visible; /* whether the dialog's own content was painted, as either */
} ManyReport;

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
  gboolean (*add_layers) (const Subject *subject, const GPtrArray *variations, const MotleyMonitor *monitor,
                          gpointer data, GError **error);
  /* The layer, or all that is visible. */
  Source *(*open_content) (gboolean is_visible, gpointer data, GError **error);
  /* Fills in a subject with the image's layers as frames, apart from those that are among the styles. The
   * keys are a group's name, or NULL. The function is NULL if there are fewer than two frames. */
  gboolean (*open_film) (Subject *film, const char *keys, const GPtrArray *styles, gpointer data,
                         GError **error);
  /* What is selected now, over that content; NULL for nothing. */
  MotleyStencil *(*read_selection) (const Source *content, gpointer data);
  /* What is painted before a failure or a cancellation stays, and is in the report. */
  gboolean (*apply_to_many) (const Variation *look, const Many *many, const MotleyMonitor *monitor,
                             ManyReport *report, gpointer data, GError **error);

  void (*adopt_window) (GdkWindow *window); /* on the main thread, before the window shows */
  int threads;                              /* as in MotleyParams */
  gboolean offers_visible;                  /* more shows than the layer */
  const GPtrArray *key_groups; /* the names of the groups that may hold a film's keys; may be NULL */
  const char *likely_keys;     /* one of those, or NULL */
  gpointer data;
} Services;
