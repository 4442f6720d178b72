#include "file-chooser.h"

#include <glib/gi18n-lib.h>

#include "lane.h"

#define GLIMPSE_SIZE 200

/* A small picture of the file under the cursor. */
typedef struct
{
  GtkFileChooser *chooser;
  char *path;
  int number;
  GdkPixbuf *pixbuf;
} Glimpse;

static int newest_glimpse; /* atomic */

static void
load_glimpse (gpointer job)
{
  Glimpse *glimpse = job;
  if (glimpse->number == g_atomic_int_get (&newest_glimpse) && glimpse->path != NULL
      && g_file_test (glimpse->path, G_FILE_TEST_IS_REGULAR))
    {
      g_autoptr (GdkPixbuf) stored =
          gdk_pixbuf_new_from_file_at_size (glimpse->path, GLIMPSE_SIZE, GLIMPSE_SIZE, NULL);
      if (stored != NULL)
        glimpse->pixbuf = gdk_pixbuf_apply_embedded_orientation (stored);
    }
}

static void
show_glimpse (gpointer job)
{
  Glimpse *glimpse = job;
  gtk_image_set_from_pixbuf (GTK_IMAGE (gtk_file_chooser_get_preview_widget (glimpse->chooser)),
                             glimpse->pixbuf);
}

static void
free_glimpse (gpointer job)
{
  Glimpse *glimpse = job;
  g_free (glimpse->path);
  g_clear_object (&glimpse->pixbuf);
  g_free (glimpse);
}

static void
on_cursor_moved (GtkFileChooser *chooser, MotleyLane *lane)
{
  static const MotleyJobSteps steps = { load_glimpse, show_glimpse, free_glimpse };

  Glimpse *glimpse = g_new0 (Glimpse, 1);
  glimpse->chooser = chooser;
  glimpse->path = gtk_file_chooser_get_preview_filename (chooser);
  glimpse->number = g_atomic_int_add (&newest_glimpse, 1) + 1;
  motley_lane_push (lane, &steps, glimpse);
}

static void
add_filters (GtkFileChooser *chooser)
{
  GtkFileFilter *pictures = gtk_file_filter_new ();
  gtk_file_filter_set_name (pictures, _ ("Pictures"));
  gtk_file_filter_add_mime_type (pictures, "image/*");
  gtk_file_chooser_add_filter (chooser, pictures);

  GtkFileFilter *all = gtk_file_filter_new ();
  gtk_file_filter_set_name (all, _ ("All files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, all);
}

char *
motley_choose_style_file (GtkWindow *parent, const char *near_path)
{
  GtkWidget *dialog =
      gtk_file_chooser_dialog_new (_ ("Open a Style"), parent, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Cancel"),
                                   GTK_RESPONSE_CANCEL, _ ("_Open"), GTK_RESPONSE_ACCEPT, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);
  add_filters (chooser);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);

  const char *pictures = g_get_user_special_dir (G_USER_DIRECTORY_PICTURES);
  if (near_path != NULL)
    gtk_file_chooser_set_filename (chooser, near_path);
  else
    gtk_file_chooser_set_current_folder (chooser, pictures != NULL ? pictures : g_get_home_dir ());

  GtkWidget *image = g_object_new (GTK_TYPE_IMAGE, "width-request", GLIMPSE_SIZE + 16, NULL);
  gtk_file_chooser_set_preview_widget (chooser, image);
  gtk_file_chooser_set_use_preview_label (chooser, FALSE);
  MotleyLane *lane = motley_lane_new ();
  gulong handler = g_signal_connect (chooser, "update-preview", G_CALLBACK (on_cursor_moved), lane);

  gboolean accepted = gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT;
  char *path = accepted ? gtk_file_chooser_get_filename (chooser) : NULL;

  g_signal_handler_disconnect (chooser, handler);
  motley_lane_free (lane);
  gtk_widget_destroy (dialog);
  return path;
}
