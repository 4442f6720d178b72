#include <glib/gi18n-lib.h>

#include "panels.h"
#include "request/presets.h"

#define MOST_HEIGHT 300
#define LONGEST_NAME 60 /* characters, of up to four bytes each in a file name of 255 */

typedef struct
{
  DialogState *state;
  HostTasks *tasks;
  GtkWidget *popover, *list, *name, *save;
} Menu;

static void fill_list (Menu *menu);

static void
on_applied (GtkWidget *button, Menu *menu)
{
  gtk_widget_hide (menu->popover);
  host_tasks_apply_preset (menu->tasks, attached_data (gtk_widget_get_parent (button)));
}

static void
on_deleted (GtkWidget *button, Menu *menu)
{
  g_autoptr (GFile) file = g_file_new_for_path (attached_data (gtk_widget_get_parent (button)));
  g_autoptr (GError) error = NULL;
  if (!g_file_trash (file, NULL, &error))
    state_tell (menu->state, error->message, TRUE);
  fill_list (menu);
}

static GtkWidget *
new_preset_row (Menu *menu, const char *path)
{
  g_autofree char *name = preset_name (path);
  GtkWidget *apply = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, "tooltip-text",
                                   _ ("Paint with this preset's styles and settings"), NULL);
  gtk_container_add (GTK_CONTAINER (apply), new_caption (name));
  atk_object_set_name (gtk_widget_get_accessible (apply), name);
  g_signal_connect (apply, "clicked", G_CALLBACK (on_applied), menu);

  g_autofree char *removal = g_strdup_printf (_ ("Remove “%s”"), name);
  GtkWidget *delete = new_icon_button ("window-close-symbolic", "", _ ("Move this preset to the trash"));
  gtk_button_set_relief (GTK_BUTTON (delete), GTK_RELIEF_NONE);
  atk_object_set_name (gtk_widget_get_accessible (delete), removal);
  g_signal_connect (delete, "clicked", G_CALLBACK (on_deleted), menu);

  GtkWidget *row = new_row (apply, delete);
  attach_data (row, g_strdup (path), g_free);
  return row;
}

/* NULL while no name is typed. */
static char *
typed_path (const Menu *menu)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (menu->name))));
  return name[0] != '\0' ? preset_path (name) : NULL;
}

static void
on_typed (Menu *menu)
{
  g_autofree char *path = typed_path (menu);
  const char *label = path != NULL && g_file_test (path, G_FILE_TEST_EXISTS) ? _ ("Replace") : _ ("Save");
  gtk_button_set_label (GTK_BUTTON (menu->save), label);
  atk_object_set_name (gtk_widget_get_accessible (menu->save), label);
  gtk_widget_set_sensitive (menu->save, path != NULL);
}

static void
fill_list (Menu *menu)
{
  gtk_widget_grab_focus (menu->name);
  remove_children (menu->list);
  g_autoptr (GPtrArray) paths = presets_list ();
  for (guint i = 0; i < paths->len; i++)
    gtk_container_add (GTK_CONTAINER (menu->list), new_preset_row (menu, paths->pdata[i]));
  if (paths->len == 0)
    gtk_container_add (
        GTK_CONTAINER (menu->list),
        add_class (g_object_new (GTK_TYPE_LABEL, "label", _ ("No presets yet"), "margin", 2 * GAP, NULL),
                   GTK_STYLE_CLASS_DIM_LABEL));
  gtk_widget_show_all (menu->list);
  on_typed (menu);
}

static void
on_save (Menu *menu)
{
  g_autofree char *path = typed_path (menu);
  if (path == NULL)
    return;
  gtk_widget_hide (menu->popover);
  gtk_entry_set_text (GTK_ENTRY (menu->name), "");
  host_tasks_save_preset (menu->tasks, path);
}

GtkWidget *
preset_menu_new (DialogState *state, HostTasks *tasks)
{
  GtkWidget *button = new_button (GTK_TYPE_MENU_BUTTON, _ ("Pre_sets"),
                                  _ ("Keep these styles and settings under a name, or call up others"));
  Menu *menu = attach_new (button, Menu);
  *menu = (Menu){ state, .tasks = tasks };
  menu->list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  menu->name = g_object_new (GTK_TYPE_ENTRY, "max-length", LONGEST_NAME, "hexpand", TRUE, NULL);
  describe_control (menu->name, _ ("Name"), _ ("A name for the current styles and settings"));
  g_signal_connect_swapped (menu->name, "changed", G_CALLBACK (on_typed), menu);
  g_signal_connect_swapped (menu->name, "activate", G_CALLBACK (on_save), menu);
  menu->save = on_click (new_button (GTK_TYPE_BUTTON, _ ("Save"), _ ("Keep them under this name")),
                         G_CALLBACK (on_save), menu);

  GtkWidget *column = new_column (new_row (gtk_label_new (_ ("Name")), with_key (menu->name, GDK_KEY_8),
                                           with_key (menu->save, GDK_KEY_9)),
                                  new_scroller (menu->list, MOST_HEIGHT));
  g_object_set (column, "margin", 2 * GAP, NULL);
  gtk_widget_show_all (column);

  menu->popover = gtk_popover_new (button);
  gtk_container_add (GTK_CONTAINER (menu->popover), column);
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (button), menu->popover);
  g_signal_connect_swapped (menu->popover, "show", G_CALLBACK (fill_list), menu);
  return button;
}
