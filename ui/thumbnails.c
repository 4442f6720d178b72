#include "thumbnails.h"

#include "drawing.h"

typedef struct
{
  const char *path; /* interned */
  int size;
} Request;

GtkWidget *
motley_thumbnail_new (int size)
{
  GtkWidget *thumbnail = g_object_new (GTK_TYPE_IMAGE, "width-request", size, "height-request", size, NULL);
  motley_thumbnail_show (thumbnail, NULL);
  return thumbnail;
}

void
motley_thumbnail_show (GtkWidget *thumbnail, GdkPixbuf *pixbuf)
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

static void
read_file (GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autoptr (GdkPixbuf) stored = NULL;
  if (!g_cancellable_is_cancelled (cancellable) && request->path != NULL
      && g_file_test (request->path, G_FILE_TEST_IS_REGULAR))
    stored = gdk_pixbuf_new_from_file_at_size (request->path, request->size, request->size, NULL);
  g_task_return_pointer (task, stored != NULL ? gdk_pixbuf_apply_embedded_orientation (stored) : NULL,
                         g_object_unref);
}

/* A widget that is gone has cancelled its task. */
static void
on_read (G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer thumbnail)
{
  g_autoptr (GError) cancelled = NULL;
  g_autoptr (GdkPixbuf) pixbuf = g_task_propagate_pointer (G_TASK (result), &cancelled);
  if (cancelled == NULL)
    motley_thumbnail_show (thumbnail, pixbuf);
}

static void
abandon (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  g_object_unref (cancellable);
}

void
motley_thumbnail_load (GtkWidget *thumbnail, const char *path)
{
  Request *request = g_new (Request, 1);
  request->path = g_intern_string (path);
  gtk_widget_get_size_request (thumbnail, &request->size, NULL);
  request->size *= gtk_widget_get_scale_factor (thumbnail);

  GCancellable *cancellable = g_cancellable_new ();
  g_object_set_data_full (G_OBJECT (thumbnail), "motley-loading", cancellable, abandon);
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, on_read, thumbnail);
  g_task_set_task_data (task, request, g_free);
  g_task_run_in_thread (task, read_file);
}
