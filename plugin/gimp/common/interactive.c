/* Gives the dialog GIMP's services. */
#include "interactive.h"

#include <gdk/gdk.h>
#include <glib/gi18n-lib.h>
#ifdef GDK_WINDOWING_X11
#include <gdk/gdkx.h>
#endif

#include "dialog.h"
#include "files.h"
#include "many.h"
#include "paint.h"
#include "remembered.h"
#include "request-host.h"
#include "selection.h"
#include "sources.h"
#include "visible.h"

typedef struct
{
  const Target *target;
  GArray *layers;
} Caller;

static GPtrArray *
open_styles (const Origin *origins, guint count, int thumbnail_size, gpointer data, GError **error)
{
  GimpHost host = request_host_new (((Caller *) data)->target->image, HOST_NONE);
  host.thumbnail_size = thumbnail_size;
  GPtrArray *styles = styles_open (&host.base, origins, count, error);
  end_file_progress ();
  return styles;
}

static Variation *
open_recipe (const MotleyRecipe *recipe, int thumbnail_size, GString *notices, gpointer data, GError **error)
{
  GimpHost host = request_host_new (((Caller *) data)->target->image, HOST_NONE);
  host.thumbnail_size = thumbnail_size;
  host.notices = notices;
  Variation *variation = recipe_compare_model (&host.base, recipe, &recipe->params, error)
                             ? variation_restore (&host.base, recipe, NULL, NULL, RESTORE_WHAT_IS_LEFT, error)
                             : NULL;
  end_file_progress ();
  return variation;
}

static MotleyRecipe *
write_recipe (const Variation *variation, GError **error)
{
  GimpHost host = request_host_new (HOST_NONE, HOST_NONE);
  return variation_recipe (&host.base, variation, NULL, error);
}

static gboolean
add_layers (const Source *content, const GPtrArray *variations, const MotleyMonitor *monitor, gpointer data,
            GError **error)
{
  const Caller *caller = data;
  g_autoptr (GArray) layers = paint_layers (caller->target, content, variations, monitor, error);
  if (layers != NULL)
    g_array_append_vals (caller->layers, layers->data, layers->len);
  return layers != NULL;
}

static Source *
open_content (gboolean is_visible, gpointer data, GError **error)
{
  Target target = *((Caller *) data)->target;
  target.is_visible = is_visible;
  return target_open_content (&target, MOTLEY_CONTENT_THUMBNAIL_SIZE, error);
}

static MotleyStencil *
read_selection (const Source *content, gpointer data)
{
  Target target = target_for (((Caller *) data)->target, content);
  gboolean is_there =
      target.is_visible ? gimp_image_is_valid (target.image) : gimp_item_is_valid (target.content);
  return is_there ? selection_read (target.image, target_rect (&target)) : NULL;
}

static gboolean
apply_to_many (const Variation *look, const Many *many, const MotleyMonitor *monitor, ManyReport *report,
               gpointer data, GError **error)
{
  return many_apply (((Caller *) data)->target, look, many, monitor, report, error);
}

/* The time of the click in GIMP lets a window manager give the dialog the focus. */
static void
adopt_window (GdkWindow *window)
{
#ifdef GDK_WINDOWING_X11
  if (GDK_IS_X11_WINDOW (window) && gimp_user_time () != 0)
    gdk_x11_window_set_user_time (window, gimp_user_time ());
#endif
  host_adopt_window (window);
}

GPtrArray *
ask_user (const Target *target, Source **content, const MotleyRecipe *recipe, const char *notice,
          GArray *layers, GError **error)
{
  if (!host_start_gtk ())
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("The dialog needs a display. In a script, use RUN-NONINTERACTIVE."));
      return NULL;
    }

  gboolean has_choice = target->is_visible || visible_has_other_layers (target->content);
  Services services = { .list_layers = list_layers,
                        .open_styles = open_styles,
                        .open_recipe = open_recipe,
                        .write_recipe = write_recipe,
                        .add_layers = add_layers,
                        .open_content = has_choice ? open_content : NULL,
                        .read_selection = read_selection,
                        .apply_to_many = apply_to_many,
                        .adopt_window = adopt_window,
                        .threads = preferred_threads (),
                        .data = &(Caller){ target, layers } };
  GPtrArray *variations = dialog_run (&services, content, recipe, suggest_style (target->image), notice);
  if (variations == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
  return variations;
}
