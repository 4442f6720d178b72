#include <glib/gi18n-lib.h>

#include "panels.h"

#define WIDTH 560
#define REPORT_HEIGHT 160
#define PROGRESS_INTERVAL_MS 100

typedef struct
{
  HostTasks *tasks;
  GtkWidget *window, *form, *kinds[MANY_FILES + 1], *files, *folder, *output_folder, *format, *film;
  GtkWidget *progress, *summary, *report, *apply, *cancel;
  GCancellable *running; /* or NULL */
  char *suggestion;      /* for the results' folder; it follows the pictures' until the user changes it */
} Form;

static void
on_folder_changed (Form *form)
{
  g_autofree char *folder = g_strdup (gtk_entry_get_text (GTK_ENTRY (form->folder)));
  if (!g_str_equal (gtk_entry_get_text (GTK_ENTRY (form->output_folder)), form->suggestion))
    return;
  for (gsize end = strlen (folder); end > 0 && folder[end - 1] == G_DIR_SEPARATOR; end--)
    folder[end - 1] = '\0';
  g_free (form->suggestion);
  /* Translators: the name of a folder for the results, after that of the pictures. */
  form->suggestion = folder[0] != '\0' ? g_strdup_printf (_ ("%s-painted"), folder) : g_strdup ("");
  gtk_entry_set_text (GTK_ENTRY (form->output_folder), form->suggestion);
}

static void
choose_folder (GtkWidget *entry)
{
  g_autoptr (GtkFileChooserNative) chooser =
      gtk_file_chooser_native_new (_ ("Choose a Folder"), GTK_WINDOW (gtk_widget_get_toplevel (entry)),
                                   GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL);
  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (chooser)) != GTK_RESPONSE_ACCEPT)
    return;
  g_autofree char *path = gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (chooser));
  g_autofree char *text = path != NULL ? g_filename_display_name (path) : NULL;
  if (text != NULL)
    gtk_entry_set_text (GTK_ENTRY (entry), text);
}

static GtkWidget *
add_folder_row (const Form *form, int top, const char *label, const char *help, guint key)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "activates-default", TRUE, NULL);
  describe_control (entry, label, help);
  GtkWidget *choose =
      on_click (new_button (GTK_TYPE_BUTTON, _ ("Choose…"), help), G_CALLBACK (choose_folder), entry);
  gtk_grid_attach (GTK_GRID (form->files), new_label_for (entry, label), 0, top, 1, 1);
  gtk_grid_attach (GTK_GRID (form->files), entry, 1, top, 1, 1);
  gtk_grid_attach (GTK_GRID (form->files), with_key (choose, key), 2, top, 1, 1);
  return entry;
}

static GtkWidget *
build_form (Form *form)
{
  form->kinds[MANY_LAYERS] = new_button (GTK_TYPE_RADIO_BUTTON, _ ("All _layers of this image"),
                                         _ ("Each layer gets a painted one above it"));
  form->kinds[MANY_IMAGES] = new_button (GTK_TYPE_RADIO_BUTTON, _ ("All open _images"),
                                         _ ("Each image gets a painted layer on top"));
  form->kinds[MANY_FILES] =
      new_button (GTK_TYPE_RADIO_BUTTON, _ ("A _folder"),
                  _ ("Each picture is saved in another folder. Results that are up to date are kept"));
  for (int kind = MANY_IMAGES; kind <= MANY_FILES; kind++)
    gtk_radio_button_join_group (GTK_RADIO_BUTTON (form->kinds[kind]),
                                 GTK_RADIO_BUTTON (form->kinds[MANY_LAYERS]));

  form->files =
      g_object_new (GTK_TYPE_GRID, "column-spacing", GAP, "row-spacing", GAP, "margin-start", 4 * GAP, NULL);
  form->folder = add_folder_row (form, 0, _ ("_Pictures"), _ ("The folder of pictures to paint"), GDK_KEY_1);
  form->output_folder = add_folder_row (
      form, 1, _ ("_Results"), _ ("The folder for the results. It is made if it is missing"), GDK_KEY_2);
  form->format = g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "halign", GTK_ALIGN_START, NULL);
  for (guint i = 0; many_extensions[i] != NULL; i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (form->format), many_extensions[i]);
  gtk_combo_box_set_active (GTK_COMBO_BOX (form->format), 0);
  describe_control (form->format, _ ("For_mat"), _ ("The kind of file that the results are"));
  gtk_grid_attach (GTK_GRID (form->files), new_label_for (form->format, _ ("For_mat")), 0, 2, 1, 1);
  gtk_grid_attach (GTK_GRID (form->files), form->format, 1, 2, 1, 1);
  form->film = new_button (GTK_TYPE_CHECK_BUTTON, _ ("They are the frames of a film"),
                           _ ("Paint them in the order of their names, with strokes that hold still"));
  gtk_grid_attach (GTK_GRID (form->files), with_key (form->film, GDK_KEY_3), 1, 3, 2, 1);
  g_object_bind_property (form->kinds[MANY_FILES], "active", form->files, "sensitive", G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped (form->folder, "changed", G_CALLBACK (on_folder_changed), form);
  return new_column (form->kinds[MANY_LAYERS], form->kinds[MANY_IMAGES], form->kinds[MANY_FILES],
                     form->files);
}

static void
show_running (const Form *form)
{
  const char *label = form->running != NULL ? _ ("_Cancel") : _ ("_Close");
  gtk_widget_set_sensitive (form->form, form->running == NULL);
  gtk_widget_set_sensitive (form->apply, form->running == NULL);
  gtk_widget_set_visible (form->progress, form->running != NULL);
  gtk_button_set_label (GTK_BUTTON (form->cancel), label);
  describe_control (form->cancel, label,
                    form->running != NULL ? _ ("Stop, and keep what is painted")
                                          : _ ("Go back to the preview"));
}

static void
on_done (const ManyReport *report, const GError *error, gpointer data)
{
  Form *form = data;
  /* Translators: three numbers of pictures. */
  g_autofree char *summary = g_strdup_printf (_ ("Painted %d, kept %d, failed %d."), report->counts.painted,
                                              report->counts.kept, report->counts.failed);
  const char *cause = error == NULL                                               ? ""
                      : g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? _ ("Cancelled.")
                                                                                  : error->message;
  g_autofree char *lines = g_strjoin ("\n", cause, report->notices->str, NULL),
                  *text = g_utf8_make_valid (g_strstrip (lines), -1);
  set_label_text (form->summary, summary);
  set_label_text (form->report, text);
  g_clear_object (&form->running);
  show_running (form);
  gtk_widget_grab_focus (form->cancel);
}

static gboolean
show_progress (gpointer data)
{
  const Form *form = data;
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (form->progress), host_tasks_adding_progress (form->tasks));
  return G_SOURCE_CONTINUE;
}

/* A path as people type it: perhaps with ~, and with spaces round it from pasting. */
static const char *
typed_path (GtkWidget *entry)
{
  g_autofree char *text = g_strdup (gtk_entry_get_text (GTK_ENTRY (entry)));
  if (!g_file_test (text, G_FILE_TEST_EXISTS) && g_strstrip (text)[0] == '\0')
    return "";
  g_autoptr (GFile) file = g_file_parse_name (text);
  return g_intern_string (g_file_peek_path (file) ?: text);
}

static void
start (Form *form)
{
  Many many = { MANY_LAYERS, typed_path (form->folder), typed_path (form->output_folder),
                many_extensions[gtk_combo_box_get_active (GTK_COMBO_BOX (form->format))],
                gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (form->film)) };
  for (ManyKind kind = MANY_LAYERS; kind <= MANY_FILES; kind++)
    many.kind = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (form->kinds[kind])) ? kind : many.kind;
  form->running = g_cancellable_new ();
  set_label_text (form->summary, "");
  set_label_text (form->report, "");
  show_running (form);
  host_tasks_apply_to_many (form->tasks, many, form->running, on_done, form);
  show_progress (form);
}

static void
build_window (Form *form, GtkWindow *parent)
{
  form->window = g_object_new (GTK_TYPE_DIALOG, "title", _ ("Apply to Many"), "transient-for", parent,
                               "modal", TRUE, "default-width", WIDTH, NULL);
  form->form = build_form (form);
  form->progress = shown_on_demand (gtk_progress_bar_new ());
  atk_object_set_name (gtk_widget_get_accessible (form->progress), _ ("Progress"));
  form->summary = add_class (new_caption (""), "motley-heading");
  form->report =
      g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1,
                    "xalign", 0.0, "yalign", 0.0, "selectable", TRUE, "can-focus", FALSE, NULL);
  GtkWidget *report = new_scroller (new_column (form->report), REPORT_HEIGHT);
  g_object_set (report, "vexpand", TRUE, "min-content-height", REPORT_HEIGHT / 2, NULL);
  GtkWidget *body = new_column (form->form, form->progress, form->summary, report);
  g_object_set (body, "margin", 2 * GAP, NULL);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (form->window))), body);

  form->cancel = new_button (GTK_TYPE_BUTTON, _ ("_Close"), NULL);
  form->apply =
      new_button (GTK_TYPE_BUTTON, _ ("_Apply"), _ ("Paint them all with these styles, settings and seed"));
  gtk_dialog_add_action_widget (GTK_DIALOG (form->window), form->cancel, GTK_RESPONSE_CANCEL);
  gtk_dialog_add_action_widget (GTK_DIALOG (form->window), form->apply, GTK_RESPONSE_APPLY);
  gtk_widget_set_can_default (form->apply, TRUE);
  gtk_widget_grab_default (form->apply);
  g_object_set (gtk_widget_get_parent (form->apply), "margin", 2 * GAP, NULL);
  gtk_widget_show_all (form->window);
  show_running (form);
}

void
many_dialog_run (GtkWindow *parent, HostTasks *tasks, gboolean is_film)
{
  Form form = { tasks, .suggestion = g_strdup ("") };
  build_window (&form, parent);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (form.film), is_film);
  guint timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, &form);
  /* It stays open while a run lasts, so that the report is seen. */
  for (gboolean is_open = TRUE; is_open;)
    if (gtk_dialog_run (GTK_DIALOG (form.window)) == GTK_RESPONSE_APPLY && form.running == NULL)
      start (&form);
    else if (form.running != NULL)
      g_cancellable_cancel (form.running);
    else
      is_open = FALSE;
  g_source_remove (timer);
  gtk_widget_destroy (form.window);
  g_free (form.suggestion);
}
