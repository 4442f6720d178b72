/* Gives the dialog GIMP's services. */
#include "interactive.h"

#include <gdk/gdk.h>
#include <glib/gi18n-lib.h>
#ifdef GDK_WINDOWING_X11
#include <gdk/gdkx.h>
#endif

#include "dialog.h"
#include "paint.h"
#include "remembered.h"
#include "request-host.h"
#include "sources.h"

typedef struct
{
  Target *target;
  const Source *content;
  GArray *layers;
} Caller;

/* Loading a file leaves its bar in GIMP's window, with a Cancel button that would kill the dialog. */
static void
end_progress (void)
{
  gimp_progress_init ("");
  gimp_progress_end ();
}

static GPtrArray *
open_styles (const Origin *origins, guint count, int thumbnail_size, gpointer data, GError **error)
{
  GimpHost host = request_host_new (((Caller *) data)->target->image, HOST_NONE);
  host.thumbnail_size = thumbnail_size;
  GPtrArray *styles = styles_open (&host.base, origins, count, error);
  end_progress ();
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
  end_progress ();
  return variation;
}

static MotleyRecipe *
write_recipe (const Variation *variation, GError **error)
{
  GimpHost host = request_host_new (HOST_NONE, HOST_NONE);
  return variation_recipe (&host.base, variation, NULL, error);
}

static gboolean
add_layers (const GPtrArray *variations, const MotleyMonitor *monitor, gpointer data, GError **error)
{
  const Caller *caller = data;
  g_autoptr (GArray) layers = paint_layers (caller->target, caller->content, variations, monitor, error);
  if (layers != NULL)
    g_array_append_vals (caller->layers, layers->data, layers->len);
  return layers != NULL;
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
ask_user (Target *target, Source *content, const MotleyRecipe *recipe, const char *notice, GArray *layers,
          GError **error)
{
  if (!host_start_gtk ())
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("The dialog needs a display. In a script, use RUN-NONINTERACTIVE."));
      return NULL;
    }

  Services services = { .list_layers = list_layers,
                        .open_styles = open_styles,
                        .open_recipe = open_recipe,
                        .write_recipe = write_recipe,
                        .add_layers = add_layers,
                        .adopt_window = adopt_window,
                        .threads = preferred_threads (),
                        .data = &(Caller){ target, content, layers } };
  GPtrArray *variations = dialog_run (&services, content, recipe, suggest_style (target->image), notice);
  if (variations == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
  return variations;
}
