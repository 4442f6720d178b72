/* Does for a GTK 3 dialog what libgimpui does for a GTK 2 one. */
#include <gtk/gtk.h>
#ifdef GDK_WINDOWING_X11
#include <gdk/gdkx.h>
#endif

#include "host.h"

/* Asked for at the start: once the dialog runs, libgimp belongs to its worker. */
static guint32 gimp_window;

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

gboolean
host_start_gtk (void)
{
  /* GIMP 2.10 is an X11 program even under Wayland, and only a window of the same kind can stay above it. */
  gdk_set_allowed_backends ("x11,*");
#ifdef GDK_WINDOWING_X11
  if (gimp_display_name () != NULL)
    g_setenv ("DISPLAY", gimp_display_name (), TRUE);
#endif
  if (!gtk_init_check (NULL, NULL))
    return FALSE;

  gdk_set_program_class (gimp_wm_class ());
  follow_theme ();
  gimp_window = gimp_progress_get_window_handle ();
  return TRUE;
}

void
host_adopt_window (G_GNUC_UNUSED GdkWindow *window)
{
#ifdef GDK_WINDOWING_X11
  GdkDisplay *display = gdk_window_get_display (window);
  if (!GDK_IS_X11_DISPLAY (display))
    return;

  g_autoptr (GdkWindow) parent =
      gimp_window != 0 ? gdk_x11_window_foreign_new_for_display (display, gimp_window) : NULL;
  if (parent != NULL)
    gdk_window_set_transient_for (window, parent);
#endif
}
