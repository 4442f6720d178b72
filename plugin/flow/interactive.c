/* Does for a GTK 3 dialog what libgimpui does for a GTK 2 one. */
#include "interactive.h"

#include <glib/gi18n-lib.h>
#include <gtk/gtk.h>
#ifdef GDK_WINDOWING_X11
#include <gdk/gdkx.h>
#endif

#include "dialog.h"
#include "sources.h"

typedef struct
{
  gint32 image;
  guint32 window; /* GIMP's, or 0 */
} Caller;

static MotleySource *
open_style (MotleyOrigin origin, int thumbnail_size, gpointer data, GError **error)
{
  return motley_open_style (origin, ((Caller *) data)->image, thumbnail_size, error);
}

/* Keeps the dialog above GIMP's window. */
static void
adopt_window (G_GNUC_UNUSED GdkWindow *window, G_GNUC_UNUSED gpointer data)
{
#ifdef GDK_WINDOWING_X11
  const Caller *caller = data;
  GdkDisplay *display = gdk_window_get_display (window);
  if (caller->window == 0 || !GDK_IS_X11_DISPLAY (display))
    return;

  g_autoptr (GdkWindow) parent = gdk_x11_window_foreign_new_for_display (display, caller->window);
  if (parent != NULL)
    gdk_window_set_transient_for (window, parent);
#endif
}

/* The System theme, and any other, leaves the choice to the desktop. */
static void
follow_theme (void)
{
  g_autofree char *theme = gimp_gimprc_query ("theme");
  g_autofree char *name = g_ascii_strdown (theme != NULL ? theme : "dark", -1);
  gboolean dark = strstr (name, "dark") != NULL || strstr (name, "gray") != NULL;
  if (dark || strstr (name, "light") != NULL)
    g_object_set (gtk_settings_get_default (), "gtk-application-prefer-dark-theme", dark, NULL);
}

static gboolean
start_gtk (void)
{
  /* GIMP 2.10 is an X11 program even under Wayland, and only a window of the same kind can stay above it. */
  gdk_set_allowed_backends ("x11,*");
  if (!gtk_init_check (NULL, NULL))
    return FALSE;

  gdk_set_program_class (gimp_wm_class ());
  follow_theme ();
  return TRUE;
}

MotleySource *
motley_ask_user (gint32 image, MotleySource *content, MotleyOrigin first_style, MotleyParams *params,
                 GError **error)
{
  if (!start_gtk ())
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("The dialog needs a display. In a script, use RUN-NONINTERACTIVE."));
      return NULL;
    }

  Caller caller = { image, gimp_progress_get_window_handle () };
  MotleyHost host = { motley_list_layers, open_style, adopt_window, &caller };
  MotleySource *style = motley_dialog_run (&host, content, first_style, params);
  if (style == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
  return style;
}
