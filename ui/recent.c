#include "recent.h"

#include <gtk/gtk.h>

#include "request/bundled.h"

#define GROUP "motley-styles"

void
motley_note_recent_style (const char *path)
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

  /* One of our own, since it writes the list as it is freed. The shared one waits, and the process may end.
   */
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
motley_list_recent_styles (guint most)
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
