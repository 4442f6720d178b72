#include "dialog.h"

#include <glib/gi18n-lib.h>

#include "controls.h"
#include "previewer.h"
#include "style-picker.h"
#include "view.h"
#include "widgets.h"

/* With a title bar and a panel, this fits a 1366 x 768 screen. */
#define WINDOW_WIDTH 1020
#define WINDOW_HEIGHT 660
#define SIDEBAR_WIDTH 300
#define GAP 12

/* Also how long work may last before the bar appears, so that quick previews do not make it flicker. */
#define PROGRESS_INTERVAL_MS 100

typedef struct
{
  MotleyParams params;
  MotleySource *content;
  MotleySource *style; /* NULL while there is none, or one is opening */
  MotleyPreviewer *previewer;
  MotleyStylePicker *picker;
  GtkWidget *window, *view, *status, *progress, *error_bar, *error_label;
  guint progress_timer;
  gboolean shows_heat_map;

  /* The newest request, until its picture is on the screen. */
  const char *cause;
  gint64 asked_at;
  gboolean answered;
} Dialog;

static gboolean
show_progress (gpointer data)
{
  Dialog *dialog = data;
  GtkProgressBar *bar = GTK_PROGRESS_BAR (dialog->progress);
  gtk_widget_show (dialog->progress);
  if (dialog->style == NULL)
    gtk_progress_bar_pulse (bar);
  else
    gtk_progress_bar_set_fraction (bar, motley_previewer_progress (dialog->previewer));
  g_autoptr (GdkPixbuf) draft = motley_previewer_take_draft (dialog->previewer);
  if (draft != NULL)
    {
      g_debug ("draft: %d x %d", gdk_pixbuf_get_width (draft), gdk_pixbuf_get_height (draft));
      motley_view_set_preview (MOTLEY_VIEW (dialog->view), draft);
    }
  return G_SOURCE_CONTINUE;
}

static void
show_status (Dialog *dialog, const char *text, gboolean busy)
{
  gtk_label_set_text (GTK_LABEL (dialog->status), text);
  if (busy && dialog->progress_timer == 0)
    dialog->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, dialog);
  if (!busy)
    {
      g_clear_handle_id (&dialog->progress_timer, g_source_remove);
      gtk_widget_hide (dialog->progress);
    }
}

/* NULL takes the last error away. */
static void
show_error (Dialog *dialog, const GError *error)
{
  gtk_widget_set_visible (dialog->error_bar, error != NULL);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK,
                                     error == NULL && dialog->style != NULL);
  if (error == NULL)
    return;

  gtk_label_set_text (GTK_LABEL (dialog->error_label), error->message);
  motley_view_set_preview (MOTLEY_VIEW (dialog->view), NULL);
  show_status (dialog, _ ("No preview"), FALSE);
}

static void
on_preview (GdkPixbuf *preview, const GError *error, gpointer data)
{
  Dialog *dialog = data;

  /* A preview is of one seed, so it cannot tell that the variations run past the last seed. */
  g_autoptr (GError) bad_setting = NULL;
  if (error == NULL && !motley_params_check (&dialog->params, &bad_setting))
    error = bad_setting;

  show_error (dialog, error);
  if (error != NULL)
    return;

  if (dialog->shows_heat_map)
    {
      show_status (dialog, _ ("The style's heat map: red is strongest"), FALSE);
      motley_view_set_style_picture (MOTLEY_VIEW (dialog->view), preview);
      return;
    }

  /* Translators: the names of a layer and of its style, and a number. */
  g_autofree char *text = g_strdup_printf (_ ("“%s” painted with “%s”, seed %d"), dialog->content->name,
                                           dialog->style->name, dialog->params.seed);
  show_status (dialog, text, FALSE);
  motley_view_set_preview (MOTLEY_VIEW (dialog->view), preview);
  dialog->answered = TRUE;
}

static gboolean
log_latency (Dialog *dialog)
{
  if (dialog->answered && dialog->cause != NULL)
    {
      char milliseconds[G_ASCII_DTOSTR_BUF_SIZE];
      g_ascii_formatd (milliseconds, sizeof milliseconds, "%.1f",
                       (double) (g_get_monotonic_time () - dialog->asked_at) / 1000);
      g_debug ("latency: %s %s ms", dialog->cause, milliseconds);
      dialog->cause = NULL;
    }
  return GDK_EVENT_PROPAGATE;
}

static void
request_preview (const char *cause, gpointer data)
{
  Dialog *dialog = data;
  if (dialog->style == NULL)
    return;

  dialog->cause = cause;
  dialog->asked_at = g_get_monotonic_time ();
  dialog->answered = FALSE;
  show_status (dialog, _ ("Painting…"), TRUE);
  motley_previewer_request (dialog->previewer, &dialog->params);
}

static void
on_style (MotleySource *style, const GError *error, gpointer data)
{
  Dialog *dialog = data;
  g_clear_pointer (&dialog->style, motley_source_unref);
  dialog->style = style != NULL ? motley_source_ref (style) : NULL;
  motley_previewer_set_style (dialog->previewer, style);

  show_error (dialog, error);
  if (style != NULL)
    request_preview ("style", dialog);
  else if (error == NULL)
    show_status (dialog, _ ("Opening the style…"), TRUE);
}

static void
on_heat_map_toggled (GtkToggleButton *button, Dialog *dialog)
{
  dialog->shows_heat_map = gtk_toggle_button_get_active (button);
  motley_previewer_want_heat_map (dialog->previewer, dialog->shows_heat_map);
  request_preview ("heat-map", dialog);
}

static GtkWidget *
build_heat_map_button (Dialog *dialog)
{
  const char *label = _ ("Heat map of its _busy parts");
  GtkWidget *button = gtk_check_button_new_with_mnemonic (label);
  motley_describe (button, label,
                   _ ("Show where the style's features are strongest, in place of the preview"));
  g_signal_connect (button, "toggled", G_CALLBACK (on_heat_map_toggled), dialog);
  return button;
}

/* The view, with errors and progress laid over it so that neither moves the picture. */
static GtkWidget *
build_stage (Dialog *dialog)
{
  dialog->view = motley_view_new (dialog->content);
  g_signal_connect_data (dialog->view, "draw", G_CALLBACK (log_latency), dialog, NULL,
                         G_CONNECT_AFTER | G_CONNECT_SWAPPED);

  dialog->progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_END, "no-show-all", TRUE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (dialog->progress), _ ("Progress"));

  dialog->error_label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                      "xalign", 0.0, "margin", 6, "visible", TRUE, NULL);
  dialog->error_bar = g_object_new (GTK_TYPE_INFO_BAR, "message-type", GTK_MESSAGE_ERROR, "valign",
                                    GTK_ALIGN_START, "no-show-all", TRUE, NULL);
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-error-symbolic", "icon-size",
                                  GTK_ICON_SIZE_LARGE_TOOLBAR, "margin-start", 6, "visible", TRUE, NULL);
  GtkContainer *message = GTK_CONTAINER (gtk_info_bar_get_content_area (GTK_INFO_BAR (dialog->error_bar)));
  gtk_container_add (message, icon);
  gtk_container_add (message, dialog->error_label);

  GtkWidget *stage = gtk_overlay_new ();
  gtk_container_add (GTK_CONTAINER (stage), dialog->view);
  gtk_overlay_add_overlay (GTK_OVERLAY (stage), dialog->progress);
  gtk_overlay_add_overlay (GTK_OVERLAY (stage), dialog->error_bar);
  return stage;
}

static GtkWidget *
build_sidebar (Dialog *dialog)
{
  GtkWidget *column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", GAP,
                                    "margin-start", GAP, "margin-end", GAP, NULL);
  gtk_container_add (GTK_CONTAINER (column), motley_style_picker_widget (dialog->picker));
  gtk_container_add (GTK_CONTAINER (column), build_heat_map_button (dialog));
  gtk_container_add (GTK_CONTAINER (column), motley_controls_new (&dialog->params, request_preview, dialog));

  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling",
                    FALSE, "width-request", SIDEBAR_WIDTH + 2 * GAP, "hexpand", FALSE, NULL);
  gtk_container_add (GTK_CONTAINER (scroller), column);
  gtk_container_set_focus_vadjustment (GTK_CONTAINER (column),
                                       gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)));
  return scroller;
}

static void
add_button (Dialog *dialog, const char *label, const char *help, GtkResponseType response)
{
  motley_describe (gtk_dialog_add_button (GTK_DIALOG (dialog->window), label, response), label, help);
}

static void
build_window (Dialog *dialog)
{
  dialog->window = g_object_new (GTK_TYPE_DIALOG, "title", _ ("Motley Style Transfer"), "role", "motley",
                                 "default-width", WINDOW_WIDTH, "default-height", WINDOW_HEIGHT,
                                 "window-position", GTK_WIN_POS_CENTER, NULL);
  add_button (dialog, _ ("_Cancel"), _ ("Close, and leave the image as it is"), GTK_RESPONSE_CANCEL);
  add_button (dialog, _ ("_OK"), _ ("Paint at full size, on a new layer"), GTK_RESPONSE_OK);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK);

  /* The status shares the buttons' line, which leaves the height to the picture. */
  GtkWidget *ok = gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK);
  GtkWidget *footer = gtk_widget_get_parent (gtk_widget_get_parent (ok));
  dialog->status = motley_caption (_ ("Choose a style: a layer of an open image, or a file."));
  gtk_box_pack_start (GTK_BOX (footer), dialog->status, TRUE, TRUE, 0);
  g_object_set (footer, "margin", GAP - 2, "margin-end", GAP, "margin-start", GAP, "spacing", GAP, NULL);

  GtkWidget *body = g_object_new (GTK_TYPE_BOX, "margin-top", GAP, "margin-start", GAP, NULL);
  gtk_container_add (GTK_CONTAINER (body), build_stage (dialog));
  gtk_container_add (GTK_CONTAINER (body), build_sidebar (dialog));

  GtkWidget *area = gtk_dialog_get_content_area (GTK_DIALOG (dialog->window));
  gtk_container_add (GTK_CONTAINER (area), body);
  gtk_widget_show_all (area);
  show_error (dialog, NULL);
}

MotleySource *
motley_dialog_run (const MotleyHost *host, MotleySource *content, MotleyOrigin first_style,
                   MotleyParams *params)
{
  Dialog dialog = { .params = *params, .content = content };
  dialog.previewer = motley_previewer_new (content, on_preview, &dialog);
  dialog.picker = motley_style_picker_new (host, on_style, &dialog);
  build_window (&dialog);
  gtk_widget_realize (dialog.window);
  host->adopt_window (gtk_widget_get_window (dialog.window), host->data);
  if (first_style.layer != 0 || first_style.path != NULL)
    motley_style_picker_choose (dialog.picker, first_style);

  gboolean accepted = gtk_dialog_run (GTK_DIALOG (dialog.window)) == GTK_RESPONSE_OK;

  /* OK's mnemonic leaves the focus where it is, perhaps on a number that is typed but not yet entered. */
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (dialog.window));
  if (accepted && GTK_IS_SPIN_BUTTON (focus))
    gtk_spin_button_update (GTK_SPIN_BUTTON (focus));

  /* The window leaves the screen before anything is waited for. */
  g_autoptr (MotleySource) style = g_steal_pointer (&dialog.style);
  g_clear_handle_id (&dialog.progress_timer, g_source_remove);
  gtk_widget_destroy (dialog.window);
  gdk_display_flush (gdk_display_get_default ());
  motley_previewer_free (dialog.previewer);
  motley_style_picker_free (dialog.picker);

  if (!accepted)
    return NULL;
  *params = dialog.params;
  return g_steal_pointer (&style);
}
