#include "dialog.h"

#include <glib/gi18n-lib.h>

#include "model/mix.h"
#include "panels.h"

/* The window takes most of the screen, up to this size. */
#define MOST_WIDTH 1560
#define MOST_HEIGHT 980
#define SCREEN_SHARE 0.9
#define MARGIN (2 * GAP)
#define RESPONSE_MANY 1

static const char css[] =
    ".motley-view { background-color: rgba(0, 0, 0, 0.22); }"
    ".motley-hint { color: white; background: rgba(0, 0, 0, 0.75); border-radius: 99px; padding: 6px 14px; }"
    ".motley-toggle:checked { color: white; background: #1c66bd; }"
    ".motley-toggle:checked label { color: white; }"
    ".motley-frames fill { background: #1c66bd; border: none; border-radius: 3px; }"
    ".motley-heading { font-weight: bold; }"
    ".motley-reroll { font-weight: bold; min-height: 32px; }"
    ".motley-choice { padding: 4px; font-size: smaller; }"
    ".motley-tile { padding: 0; margin: 0; border: none; border-radius: 0; background: none; }"
    ".motley-tile { box-shadow: none; font-size: smaller; }"
    ".motley-compact button, .motley-compact entry, .motley-compact spinbutton { min-height: 22px; }"
    ".motley-compact button { min-width: 16px; padding: 0 3px; }"
    ".motley-compact combobox button { padding: 0 6px; }"
    ".motley-compact spinbutton, .motley-compact entry { padding-top: 0; padding-bottom: 0; }"
    ".motley-compact scale { padding: 9px; }";

typedef struct
{
  DialogState *state;
  Previews *previews;
  HostTasks *tasks;
  Samples *samples;
  GtkWidget *window, *strip, *status, *outcome, *many, *add, *ok;

  const Opening *opening; /* for when the window first appears */
  gboolean has_started;
} Dialog;

static char *
describe_state (const DialogState *state, const Shown *shown)
{
  if (state_status (state)->is_adding)
    return g_strdup (_ ("Painting at full size…"));
  if (state_status (state)->opening > 0)
    return g_strdup (_ ("Opening…"));
  if (!state_has_style (state) || shown->failure != NULL)
    return g_strdup (_ ("No preview"));
  if (!shown->current.is_painted)
    return g_strdup (_ ("Painting…"));
  if (shown->awaits_detail)
    return g_strdup (_ ("Painting the final pixels…"));

  const Flipbook *flipbook = state_flipbook (state);
  if (flipbook != NULL && shown->painted_frames < (int) flipbook->frames->len)
    return g_strdup_printf (_ ("Painting frame %d of %u…"), shown->painted_frames + 1, flipbook->frames->len);

  g_autofree char *titles = flipbook != NULL && flipbook->keys != NULL ? g_strdup (flipbook->keys->name)
                                                                       : mix_titles (state_current (state));
  g_autofree char *seed = describe_seed (&state_current (state)->params);
  /* Translators: the names of a layer and of its style, and a number. */
  return g_strdup_printf (_ ("“%s” painted with “%s”, seed %s"), state_content (state)->name, titles, seed);
}

/* OK after Add layer must not add the same picture again. */
static gboolean
leaves_nothing_to_paint (const History *history)
{
  return history_count_starred (history) == 0 && history_current (history)->added;
}

static char *
describe_outcome (const History *history, const Subject *subject)
{
  guint starred = history_count_starred (history);
  if (subject->flipbook != NULL)
    return g_strdup (starred > 0 ? _ ("OK makes a new image of each starred variation")
                                 : _ ("OK makes a new image"));
  if (starred > 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "OK adds %u starred variation",
                                         "OK adds %u starred variations", starred),
                            starred);
  if (leaves_nothing_to_paint (history))
    return g_strdup (_ ("This one is in the image already"));
  if (subject->earlier != NULL)
    return g_strdup (_ ("Only what has changed is painted again"));
  const MotleyParams *params = &history_current (history)->variation->params;
  MotleyRect extent;
  gboolean is_too_small = mix_is_too_small (history_current (history)->variation, subject->content);
  if (params->scale > 1 && motley_result_extent (subject->content->picture, params, &extent, NULL))
    return g_strdup_printf (is_too_small ? _ ("New image, %d × %d. A larger scan would print better")
                                         : _ ("OK makes a new image of %d × %d"),
                            extent.width, extent.height);
  if (params->diversity == 0 && params->dfp == 0)
    return g_strdup (_ ("At diversity 0, all seeds are alike"));
  return g_strdup (is_too_small ? _ ("A larger scan would print better") : "");
}

static void
refresh (GtkWidget *window)
{
  const Dialog *dialog = attached_data (window);
  const DialogState *state = dialog->state;
  const Shown *shown = previews_shown (dialog->previews);
  g_autofree char *status = describe_state (state, shown),
                  *outcome = describe_outcome (state_history (state), state_subject (state));
  set_label_text (dialog->status, status);
  set_label_text (dialog->outcome, outcome);

  gboolean can_paint = state_has_style (state) && state_status (state)->opening == 0
                       && !state_status (state)->is_adding
                       && (shown->failure == NULL || history_count_starred (state_history (state)) > 0);
  gtk_widget_set_sensitive (dialog->many, can_paint && shown->failure == NULL);
  gtk_widget_set_visible (dialog->add, state_flipbook (state) == NULL);
  gtk_widget_set_sensitive (dialog->add, can_paint);
  gtk_widget_set_sensitive (dialog->ok, can_paint);
}

static GtkWidget *
add_button (const Dialog *dialog, const char *label, const char *help, GtkResponseType response)
{
  GtkWidget *button = new_button (GTK_TYPE_BUTTON, label, help);
  gtk_dialog_add_action_widget (GTK_DIALOG (dialog->window), button, response);
  return button;
}

/* The status shares the buttons' line, which leaves the height to the picture. */
static void
build_footer (Dialog *dialog)
{
  dialog->many = add_button (dialog, _ ("Apply to many…"),
                             _ ("Give this look to all layers, all open images or a folder"), RESPONSE_MANY);
  with_shortcut (dialog->many, GDK_KEY_m, GDK_CONTROL_MASK);
  dialog->add = add_button (dialog, _ ("Add la_yer"), _ ("As OK, but stay here"), GTK_RESPONSE_APPLY);
  add_button (dialog, _ ("_Cancel"), _ ("Close without adding anything"), GTK_RESPONSE_CANCEL);
  dialog->ok = add_button (dialog, _ ("_OK"),
                           _ ("Make layers of the starred variations, or else of this one"), GTK_RESPONSE_OK);
  gtk_widget_set_can_default (dialog->ok, TRUE);
  gtk_widget_grab_default (dialog->ok);

  GtkWidget *buttons = gtk_widget_get_parent (dialog->ok), *footer = gtk_widget_get_parent (buttons);
  gtk_widget_set_hexpand (buttons, FALSE);
  dialog->status = new_caption ("");
  dialog->outcome = add_class (gtk_label_new (""), "motley-heading");
  gtk_box_pack_start (GTK_BOX (footer), new_row (dialog->status, dialog->outcome), TRUE, TRUE, 0);
  g_object_set (footer, "margin", MARGIN, "margin-top", GAP + 2, "spacing", MARGIN, NULL);
}

static void
size_for_screen (GtkWindow *window)
{
  GdkDisplay *display = gtk_widget_get_display (GTK_WIDGET (window));
  int x, y;
  GdkRectangle room;
  gdk_device_get_position (gdk_seat_get_pointer (gdk_display_get_default_seat (display)), NULL, &x, &y);
  gdk_monitor_get_workarea (gdk_display_get_monitor_at_point (display, x, y), &room);
  gtk_window_set_default_size (window, MIN (MOST_WIDTH, (int) (SCREEN_SHARE * room.width)),
                               MIN (MOST_HEIGHT, (int) (SCREEN_SHARE * room.height)));
}

static void
on_dropped (const Dialog *dialog, G_GNUC_UNUSED GdkDragContext *context, G_GNUC_UNUSED int x,
            G_GNUC_UNUSED int y, const GtkSelectionData *dropped)
{
  g_auto (GStrv) uris = gtk_selection_data_get_uris (dropped);
  g_autoptr (GArray) origins = g_array_new (FALSE, FALSE, sizeof (Origin));
  for (char **uri = uris; uri != NULL && *uri != NULL; uri++)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (*uri);
      Origin origin = { .path = g_intern_string (g_file_peek_path (file)) };
      if (origin.path == NULL)
        {
          state_tell (dialog->state, _ ("Motley opens files on this computer only. Save the picture first."),
                      TRUE);
          return;
        }
      g_array_append_val (origins, origin);
    }
  if (origins->len > 0)
    host_tasks_choose_styles (dialog->tasks, (Origin *) origins->data, origins->len, FALSE);
}

/* GIMP 3 may call its core on "map-event", and only one thread may do that at a time. So the first task waits
 * for the window to be mapped, and the host is not told of a later mapping while a task is running. */
static gboolean
before_map_event (const Dialog *dialog)
{
  return host_tasks_are_running (dialog->tasks);
}

static void
after_event (Dialog *dialog, const GdkEvent *event)
{
  if (event->type != GDK_MAP || dialog->has_started)
    return;
  dialog->has_started = TRUE;
  host_tasks_start (dialog->tasks, dialog->opening->recipe, dialog->opening->suggested_style,
                    dialog->opening->notice);
}

static void
build_window (Dialog *dialog, const Services *services, const Subject *subject)
{
  GtkWidget *window = g_object_new (GTK_TYPE_DIALOG, "title", _ ("Motley Style Transfer"), "role", "motley",
                                    "window-position", GTK_WIN_POS_CENTER, NULL);
  size_for_screen (GTK_WINDOW (window));
  /* These rules must win over any theme's, including the user's own gtk.css. */
  g_autoptr (GtkCssProvider) looks = gtk_css_provider_new ();
  gtk_css_provider_load_from_data (looks, css, -1, NULL);
  gtk_style_context_add_provider_for_screen (gtk_widget_get_screen (window), GTK_STYLE_PROVIDER (looks),
                                             GTK_STYLE_PROVIDER_PRIORITY_USER + 1);

  MotleyParams params = motley_params_default ();
  params.threads = services->threads;
  int scale = gtk_widget_get_scale_factor (window);
  attach_data (window, dialog, NULL);
  dialog->window = window;
  dialog->state = state_new (subject->content, &params);
  state_set_subject (dialog->state, subject);
  state_offer_update (dialog->state, &(Subject){ subject->content, .earlier = dialog->opening->earlier });
  dialog->previews = previews_new (dialog->state, scale);
  dialog->tasks = host_tasks_new (services, dialog->state, scale, note_recent_style);
  dialog->samples = samples_new (dialog->state, dialog->tasks, scale);
  dialog->strip = strip_new (dialog->state, dialog->previews);
  GtkWidget *body =
      new_row (new_column (preview_panel_new (dialog->state, dialog->previews, dialog->tasks),
                           film_bar_new (dialog->state, dialog->previews, dialog->tasks), dialog->strip),
               sidebar_new (dialog->state, dialog->previews, dialog->tasks, dialog->samples));
  g_object_set (body, "margin", MARGIN, "margin-bottom", 0, "spacing", MARGIN, NULL);
  GtkWidget *area = gtk_dialog_get_content_area (GTK_DIALOG (window));
  gtk_container_add (GTK_CONTAINER (area), body);
  build_footer (dialog);
  gtk_widget_show_all (area);

  gtk_drag_dest_set (window, GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_dest_add_uri_targets (window);
  g_signal_connect_swapped (window, "drag-data-received", G_CALLBACK (on_dropped), dialog);
  g_signal_connect_swapped (window, "map-event", G_CALLBACK (before_map_event), dialog);
  g_signal_connect_swapped (window, "event-after", G_CALLBACK (after_event), dialog);
  previews_watch (dialog->previews, G_CALLBACK (refresh), window);
  strip_focus (dialog->strip);
}

/* Returns GTK_RESPONSE_CANCEL, GTK_RESPONSE_REJECT to discard, or GTK_RESPONSE_ACCEPT for the offer, which
 * may be NULL. */
static int
ask (const Dialog *dialog, const char *text, const char *offer)
{
  GtkWidget *question = gtk_message_dialog_new (GTK_WINDOW (dialog->window), GTK_DIALOG_MODAL,
                                                GTK_MESSAGE_QUESTION, GTK_BUTTONS_NONE, "%s", text);
  gtk_dialog_add_buttons (GTK_DIALOG (question), _ ("_Go back"), GTK_RESPONSE_CANCEL, _ ("_Discard"),
                          GTK_RESPONSE_REJECT, offer, GTK_RESPONSE_ACCEPT, NULL);
  int answer = gtk_dialog_run (GTK_DIALOG (question));
  gtk_widget_destroy (question);
  return answer == GTK_RESPONSE_REJECT || answer == GTK_RESPONSE_ACCEPT ? answer : GTK_RESPONSE_CANCEL;
}

static gboolean
may_cancel (const Dialog *dialog)
{
  const History *history = state_history (dialog->state);
  const char *question = history_count_starred (history) > 0 ? _ ("Discard the starred variations?")
                         : history_loses_brushwork (history, FALSE)
                             ? _ ("Discard what you have locked and directed?")
                             : NULL;
  return question == NULL || ask (dialog, question, NULL) == GTK_RESPONSE_REJECT;
}

static gboolean
may_finish (const Dialog *dialog)
{
  const History *history = state_history (dialog->state);
  if (!gtk_widget_get_sensitive (dialog->ok))
    return FALSE;
  if (!history_loses_brushwork (history, TRUE))
    return TRUE;
  gboolean is_left_out = history_count_starred (history) > 0 && !history_current (history)->starred;
  int answer =
      ask (dialog,
           is_left_out
               ? _ ("OK adds only the starred variations. Discard what you have locked and directed since?")
               : _ ("What you last locked or directed is in another variation. Discard it?"),
           is_left_out ? _ ("_Add this one too") : NULL);
  if (answer == GTK_RESPONSE_ACCEPT)
    state_toggle_star (dialog->state);
  return answer != GTK_RESPONSE_CANCEL;
}

/* Returns whether the user chose OK. */
static gboolean
run_until_closed (const Dialog *dialog)
{
  for (;;)
    {
      int response = gtk_dialog_run (GTK_DIALOG (dialog->window));
      if (response == GTK_RESPONSE_APPLY)
        host_tasks_add_layers (dialog->tasks);
      else if (response == RESPONSE_MANY)
        many_dialog_run (GTK_WINDOW (dialog->window), dialog->tasks, state_flipbook (dialog->state) != NULL);
      else if (response == GTK_RESPONSE_OK ? may_finish (dialog) : may_cancel (dialog))
        return response == GTK_RESPONSE_OK;
    }
}

GPtrArray *
dialog_run (const Services *services, Subject *subject, const Opening *opening)
{
  Dialog dialog = { .opening = opening };
  build_window (&dialog, services, subject);
  gtk_widget_realize (dialog.window);
  services->adopt_window (gtk_widget_get_window (dialog.window));

  gboolean is_accepted = run_until_closed (&dialog);
  const History *history = state_history (dialog.state);
  subject_set (subject, state_subject (dialog.state));
  GPtrArray *chosen = is_accepted ? history_chosen (history) : NULL;
  if (chosen != NULL && leaves_nothing_to_paint (history))
    g_ptr_array_set_size (chosen, 0);

  /* The window leaves the screen before anything is waited for. */
  state_close (dialog.state);
  gtk_widget_destroy (dialog.window);
  gdk_display_flush (gdk_display_get_default ());
  g_object_unref (dialog.previews);
  /* The settings are saved before the caller paints, so that they are kept even if that is cancelled. */
  host_tasks_finish (dialog.tasks, chosen != NULL && chosen->len > 0 ? chosen->pdata[chosen->len - 1] : NULL);
  samples_free (dialog.samples);
  g_object_unref (dialog.state);
  return chosen;
}
