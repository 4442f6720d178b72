/* Style files: their thumbnails, the list of recent ones, and the file chooser. */
#include <glib/gi18n-lib.h>

#include "panels.h"
#include "request/bundled.h"

#define CHOOSER_THUMBNAIL_SIZE 200
#define GROUP "motley-styles"

GtkWidget *
thumbnail_new (int size)
{
  GtkWidget *thumbnail = g_object_new (GTK_TYPE_IMAGE, "width-request", size, "height-request", size, NULL);
  thumbnail_show (thumbnail, NULL);
  return thumbnail;
}

void
thumbnail_show (GtkWidget *thumbnail, GdkPixbuf *pixbuf)
{
  g_autoptr (cairo_surface_t) surface =
      pixbuf != NULL
          ? gdk_cairo_surface_create_from_pixbuf (pixbuf, gtk_widget_get_scale_factor (thumbnail), NULL)
          : NULL;
  if (surface != NULL)
    gtk_image_set_from_surface (GTK_IMAGE (thumbnail), surface);
  else
    gtk_image_set_from_icon_name (GTK_IMAGE (thumbnail), "image-x-generic-symbolic", GTK_ICON_SIZE_DND);
}

/* A widget that is gone has cancelled its task. */
static void
on_read (G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer thumbnail)
{
  g_autoptr (GError) cancelled = NULL;
  g_autoptr (GdkPixbuf) pixbuf = g_task_propagate_pointer (G_TASK (result), &cancelled);
  if (cancelled == NULL)
    thumbnail_show (thumbnail, pixbuf);
}

static void
abandon (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  g_object_unref (cancellable);
}

void
thumbnail_load (GtkWidget *thumbnail, const char *path)
{
  int size;
  gtk_widget_get_size_request (thumbnail, &size, NULL);
  GCancellable *cancellable = attach_data (thumbnail, g_cancellable_new (), abandon);
  read_thumbnail (path, size * gtk_widget_get_scale_factor (thumbnail), cancellable, on_read, thumbnail);
}

void
thumbnail_replace (GtkWidget *thumbnail, cairo_surface_t *surface)
{
  attach_data (thumbnail, NULL, NULL);
  gtk_image_set_from_surface (GTK_IMAGE (thumbnail), surface);
}

void
note_recent_style (const char *path)
{
  if (path == NULL || bundled_has (path))
    return;

  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *type = g_content_type_guess (path, NULL, 0, NULL);
  g_autofree char *mime_type = g_content_type_get_mime_type (type);
  GtkRecentData data = { .mime_type = mime_type != NULL ? mime_type : "application/octet-stream",
                         .app_name = "Motley",
                         .app_exec = "gimp %u",
                         .groups = (char *[]){ GROUP, NULL } };

  /* A new manager writes the list when it is freed. The shared one writes it later, when the plug-in may have
   * ended. */
  g_autoptr (GtkRecentManager) manager = gtk_recent_manager_new ();
  gtk_recent_manager_add_full (manager, uri, &data);
}

static int
newest_first (gconstpointer info, gconstpointer other)
{
  time_t time = gtk_recent_info_get_modified ((GtkRecentInfo *) info);
  time_t other_time = gtk_recent_info_get_modified ((GtkRecentInfo *) other);
  return (time < other_time) - (time > other_time);
}

GPtrArray *
list_recent_styles (guint most)
{
  g_autoptr (GtkRecentManager) manager = gtk_recent_manager_new ();
  GList *items = g_list_sort (gtk_recent_manager_get_items (manager), newest_first);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  for (GList *item = items; item != NULL && paths->len < most; item = item->next)
    if (gtk_recent_info_has_group (item->data, GROUP) && gtk_recent_info_exists (item->data))
      g_ptr_array_add (paths, g_filename_from_uri (gtk_recent_info_get_uri (item->data), NULL, NULL));
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return paths;
}

static void
on_cursor_moved (GtkFileChooser *chooser)
{
  g_autofree char *path = gtk_file_chooser_get_preview_filename (chooser);
  thumbnail_load (gtk_file_chooser_get_preview_widget (chooser), path);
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
choose_style_file (GtkWindow *parent)
{
  GtkWidget *dialog =
      gtk_file_chooser_dialog_new (_ ("Open a Style"), parent, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Cancel"),
                                   GTK_RESPONSE_CANCEL, _ ("_Open"), GTK_RESPONSE_ACCEPT, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);
  add_filters (chooser);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);

  const char *pictures = g_get_user_special_dir (G_USER_DIRECTORY_PICTURES);
  g_autoptr (GPtrArray) recent = list_recent_styles (1);
  if (recent->len > 0)
    gtk_file_chooser_set_filename (chooser, recent->pdata[0]);
  else
    gtk_file_chooser_set_current_folder (chooser, pictures != NULL ? pictures : g_get_home_dir ());

  gtk_file_chooser_set_preview_widget (chooser, thumbnail_new (CHOOSER_THUMBNAIL_SIZE));
  gtk_file_chooser_set_use_preview_label (chooser, FALSE);
  g_signal_connect (chooser, "update-preview", G_CALLBACK (on_cursor_moved), NULL);

  /* At GTK's own size, its buttons would lie below a small laptop's screen. */
  int width, height;
  gtk_window_get_size (parent, &width, &height);
  gtk_widget_show (dialog);
  gtk_window_resize (GTK_WINDOW (dialog), width * 7 / 8, height * 7 / 8);

  gboolean accepted = gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT;
  char *path = accepted ? gtk_file_chooser_get_filename (chooser) : NULL;

  gtk_widget_destroy (dialog);
  return path;
}
