/* The whole dialog on a private screen, with a host that acts when the window is mapped, as GIMP 3 does. */
#include <babl/babl.h>
#include <gtk/gtk.h>

#include "dialog.h"
#include "sources.h"

static GtkWidget *window;
static int host_mappings, is_opening; /* atomic */

static gboolean
on_mapped (void)
{
  g_assert_false (g_atomic_int_get (&is_opening));
  g_atomic_int_inc (&host_mappings);
  return GDK_EVENT_PROPAGATE;
}

static void
adopt_window (GdkWindow *adopted)
{
  gdk_window_get_user_data (adopted, (gpointer *) &window);
  g_signal_connect_after (window, "map-event", G_CALLBACK (on_mapped), NULL);
}

/* As when the user minimises the window and brings it back. */
static gboolean
map_again_and_close (G_GNUC_UNUSED gpointer data)
{
  gtk_widget_event (window, &(GdkEvent){ .any = { GDK_MAP, .window = gtk_widget_get_window (window) } });
  g_atomic_int_set (&is_opening, FALSE);
  gtk_dialog_response (GTK_DIALOG (window), GTK_RESPONSE_CANCEL);
  return G_SOURCE_REMOVE;
}

static GPtrArray *
open_styles (G_GNUC_UNUSED const Origin *origins, G_GNUC_UNUSED guint count, G_GNUC_UNUSED int size,
             G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GError **error)
{
  g_assert_cmpint (g_atomic_int_get (&host_mappings), ==, 1);
  g_atomic_int_set (&is_opening, TRUE);
  g_idle_add (map_again_and_close, NULL);
  while (g_atomic_int_get (&is_opening))
    g_usleep (1000);
  return new_styles ("a");
}

static void
test_the_host_is_never_entered_twice (void)
{
  g_autoptr (Source) content = new_source ("content", 64, 64, 1);
  content->thumbnail = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 64, 64);
  gdk_pixbuf_fill (content->thumbnail, 0);
  Services services = { .open_styles = open_styles, .adopt_window = adopt_window };
  g_auto (Subject) subject = { .content = source_ref (content) };
  g_assert_null (dialog_run (&services, &subject, &(Opening){ .notice = "" }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("XDG_CONFIG_HOME", "/nonexistent", TRUE); /* so that there are no last settings */
  /* A system without icons or a session bus has GTK warn. */
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  g_autoptr (GSubprocess) screen =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "Xvfb", "-displayfd", "1", "-terminate", NULL);
  g_assert_nonnull (screen);
  g_autoptr (GDataInputStream) said = g_data_input_stream_new (g_subprocess_get_stdout_pipe (screen));
  g_autofree char *number = g_data_input_stream_read_line (said, NULL, NULL, NULL);
  g_autofree char *display = g_strconcat (":", number, NULL);
  g_setenv ("DISPLAY", display, TRUE);
  g_setenv ("NO_AT_BRIDGE", "1", TRUE);
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  gdk_set_allowed_backends ("x11");
  gtk_init (NULL, NULL);
  babl_init ();
  g_test_add_func ("/window/the-host-is-never-entered-twice", test_the_host_is_never_entered_twice);
  return g_test_run ();
}
