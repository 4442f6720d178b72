#include "file-chooser.h"

#include <glib/gi18n-lib.h>

#include "thumbnails.h"

#define GLIMPSE_SIZE 200

static void
on_cursor_moved (GtkFileChooser *chooser)
{
  g_autofree char *path = gtk_file_chooser_get_preview_filename (chooser);
  motley_thumbnail_load (gtk_file_chooser_get_preview_widget (chooser), path);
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

  gtk_file_chooser_set_preview_widget (chooser, motley_thumbnail_new (GLIMPSE_SIZE));
  gtk_file_chooser_set_use_preview_label (chooser, FALSE);
  g_signal_connect (chooser, "update-preview", G_CALLBACK (on_cursor_moved), NULL);

  gboolean accepted = gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT;
  char *path = accepted ? gtk_file_chooser_get_filename (chooser) : NULL;

  gtk_widget_destroy (dialog);
  return path;
}
