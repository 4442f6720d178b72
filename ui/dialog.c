#include "dialog.h"

#include <glib/gi18n-lib.h>

#include "controls.h"
#include "errands.h"
#include "gallery.h"
#include "mix.h"
#include "preset-menu.h"
#include "settings-files.h"
#include "stage.h"
#include "strip.h"
#include "style-panel.h"
#include "tile.h"
#include "widgets.h"

/* The window takes most of the screen, up to this size. */
#define MOST_WIDTH 1560
#define MOST_HEIGHT 980
#define SCREEN_SHARE 0.9
#define SIDEBAR_WIDTH 330
#define MARGIN (2 * MOTLEY_GAP)

static const char css[] =
    ".motley-view { background-color: rgba(0, 0, 0, 0.22); }"
    ".motley-hint { color: white; background-color: rgba(0, 0, 0, 0.75); border-radius: 99px; padding: 6px "
    "14px; }"
    ".motley-toggle:checked { color: white; background: #1c66bd; }"
    ".motley-toggle:checked label { color: white; }"
    ".motley-heading { font-weight: bold; }"
    ".motley-reroll { font-weight: bold; min-height: 32px; }"
    ".motley-choice { padding: 4px; font-size: smaller; }"
    ".motley-tile { padding: 0; margin: 0; border: none; border-radius: 0; background: none; box-shadow: "
    "none;"
    "               font-size: smaller; }"
    ".motley-compact button, .motley-compact entry, .motley-compact spinbutton { min-height: 22px; }"
    ".motley-compact button { min-width: 16px; padding: 0 3px; }"
    ".motley-compact combobox button { padding: 0 6px; }"
    ".motley-compact spinbutton, .motley-compact entry { padding-top: 0; padding-bottom: 0; }"
    ".motley-compact scale { padding: 9px; }";

typedef struct
{
  MotleyStudio *studio;
  GtkWidget *window, *strip, *reroll, *status, *outcome, *add, *ok;
} Dialog;

static char *
describe_state (const MotleyStudio *studio)
{
  if (studio->adding != NULL)
    return g_strdup (_ ("Painting at full size…"));
  if (studio->opening > 0)
    return g_strdup (_ ("Opening the style…"));
  if (!motley_studio_has_style (studio) || studio->failure != NULL)
    return g_strdup (_ ("No preview"));
  if (!studio->is_painted)
    return g_strdup (_ ("Painting…"));
  if (studio->awaits_detail)
    return g_strdup (_ ("Painting the final pixels…"));

  g_autofree char *titles = motley_mix_titles (motley_studio_current (studio));
  g_autofree char *seed = motley_describe_seed (&motley_studio_current (studio)->params);
  /* Translators: the names of a layer and of its style, and a number. */
  return g_strdup_printf (_ ("“%s” painted with “%s”, seed %s"), studio->content->name, titles, seed);
}

/* OK after Add layer must not add the same picture again. */
static gboolean
leaves_nothing_to_paint (const MotleyHistory *history)
{
  return motley_history_count_starred (history) == 0 && motley_history_current (history)->added;
}

static char *
describe_outcome (const MotleyHistory *history)
{
  guint starred = motley_history_count_starred (history);
  if (starred > 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "OK adds %u starred variation",
                                         "OK adds %u starred variations", starred),
                            starred);
  if (leaves_nothing_to_paint (history))
    return g_strdup (_ ("This one is in the image already"));
  const MotleyParams *params = &motley_history_current (history)->variation->params;
  return g_strdup (params->diversity == 0 && params->dfp == 0 ? _ ("At diversity 0, all seeds are alike")
                                                              : "");
}

static void
refresh (GtkWidget *window)
{
  const Dialog *dialog = motley_state (window);
  const MotleyStudio *studio = dialog->studio;
  g_autofree char *state = describe_state (studio), *outcome = describe_outcome (studio->history);
  motley_set_text (dialog->status, state);
  motley_set_text (dialog->outcome, outcome);

  gboolean can_paint = motley_studio_has_style (studio) && studio->opening == 0 && studio->adding == NULL
                       && (studio->failure == NULL || motley_history_count_starred (studio->history) > 0);
  gtk_widget_set_sensitive (dialog->reroll, motley_studio_has_style (studio));
  gtk_widget_set_sensitive (dialog->add, can_paint);
  gtk_widget_set_sensitive (dialog->ok, can_paint);
}

/* A small screen has room for the style or for the further settings, and the alphabet has letters for one. */
static GtkWidget *
build_sidebar (Dialog *dialog)
{
  MotleyStudio *studio = dialog->studio;
  GtkWidget *style = motley_style_panel_new (studio);
  gtk_widget_set_margin_bottom (style, MOTLEY_GAP);
  GtkWidget *more = motley_scroller (motley_controls_new (studio, MOTLEY_GROUP_MORE), -1);
  g_object_set (motley_shown_on_demand (more), "vexpand", TRUE, "propagate-natural-height", FALSE, NULL);

  dialog->reroll = motley_button (GTK_TYPE_BUTTON, _ ("_Reroll"),
                                  _ ("Paint another variation, and keep this one in the strip"));
  motley_add_class (motley_add_class (dialog->reroll, GTK_STYLE_CLASS_SUGGESTED_ACTION), "motley-reroll");
  motley_on_click (dialog->reroll, G_CALLBACK (motley_studio_reroll), studio);

  GtkWidget *expander = gtk_expander_new_with_mnemonic (_ ("More settin_gs"));
  motley_describe (expander, _ ("More settin_gs"),
                   _ ("Show the method and the finer settings, in place of the style"));
  g_object_set (expander, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  g_object_bind_property (expander, "expanded", more, "visible", G_BINDING_DEFAULT);
  g_object_bind_property (expander, "expanded", style, "visible", G_BINDING_INVERT_BOOLEAN);

  GtkWidget *sidebar = motley_column (style, motley_controls_new (studio, MOTLEY_GROUP_MAIN), dialog->reroll,
                                      motley_row (expander, motley_preset_menu_new (studio)), more);
  g_object_set (sidebar, "width-request", SIDEBAR_WIDTH, "hexpand", FALSE, NULL);
  return sidebar;
}

static GtkWidget *
add_button (const Dialog *dialog, const char *label, const char *help, GtkResponseType response)
{
  GtkWidget *button = motley_button (GTK_TYPE_BUTTON, label, help);
  gtk_dialog_add_action_widget (GTK_DIALOG (dialog->window), button, response);
  return button;
}

/* The status shares the buttons' line, which leaves the height to the picture. */
static void
build_footer (Dialog *dialog)
{
  dialog->add = add_button (dialog, _ ("Add la_yer"), _ ("As OK, but stay here"), GTK_RESPONSE_APPLY);
  add_button (dialog, _ ("_Cancel"), _ ("Close without adding anything"), GTK_RESPONSE_CANCEL);
  dialog->ok = add_button (dialog, _ ("_OK"),
                           _ ("Make layers of the starred variations, or else of this one"), GTK_RESPONSE_OK);
  gtk_widget_set_can_default (dialog->ok, TRUE);
  gtk_widget_grab_default (dialog->ok);

  GtkWidget *buttons = gtk_widget_get_parent (dialog->ok), *footer = gtk_widget_get_parent (buttons);
  gtk_widget_set_hexpand (buttons, FALSE);
  dialog->status = motley_caption ("");
  dialog->outcome = motley_add_class (gtk_label_new (""), "motley-heading");
  gtk_box_pack_start (GTK_BOX (footer), motley_row (dialog->status, dialog->outcome), TRUE, TRUE, 0);
  g_object_set (footer, "margin", MARGIN, "margin-top", MOTLEY_GAP + 2, "spacing", MARGIN, NULL);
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

static Dialog *
build_window (const MotleyServices *services, Source *content)
{
  GtkWidget *window = g_object_new (GTK_TYPE_DIALOG, "title", _ ("Motley Style Transfer"), "role", "motley",
                                    "window-position", GTK_WIN_POS_CENTER, NULL);
  size_for_screen (GTK_WINDOW (window));
  /* Above the user's priority, which is where GIMP 3 puts its theme. */
  g_autoptr (GtkCssProvider) looks = gtk_css_provider_new ();
  gtk_css_provider_load_from_data (looks, css, -1, NULL);
  gtk_style_context_add_provider_for_screen (gtk_widget_get_screen (window), GTK_STYLE_PROVIDER (looks),
                                             GTK_STYLE_PROVIDER_PRIORITY_USER + 1);

  Dialog *dialog = motley_attach_state (window, Dialog);
  dialog->window = window;
  dialog->studio = motley_studio_new (services, content, gtk_widget_get_scale_factor (window));
  dialog->strip = motley_strip_new (dialog->studio);
  GtkWidget *body =
      motley_row (motley_column (motley_stage_new (dialog->studio), dialog->strip), build_sidebar (dialog));
  g_object_set (body, "margin", MARGIN, "margin-bottom", 0, "spacing", MARGIN, NULL);
  GtkWidget *area = gtk_dialog_get_content_area (GTK_DIALOG (window));
  gtk_container_add (GTK_CONTAINER (area), body);
  build_footer (dialog);
  gtk_widget_show_all (area);

  motley_accept_dropped_styles (window, dialog->studio);
  motley_studio_watch (dialog->studio, G_CALLBACK (refresh), window);
  motley_strip_focus (dialog->strip);
  return dialog;
}

static gboolean
may_discard_stars (const Dialog *dialog)
{
  if (motley_history_count_starred (dialog->studio->history) == 0)
    return TRUE;

  GtkWidget *question =
      gtk_message_dialog_new (GTK_WINDOW (dialog->window), GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION,
                              GTK_BUTTONS_NONE, "%s", _ ("Discard the starred variations?"));
  gtk_dialog_add_buttons (GTK_DIALOG (question), _ ("_Go back"), GTK_RESPONSE_CANCEL, _ ("_Discard"),
                          GTK_RESPONSE_ACCEPT, NULL);
  gboolean discards = gtk_dialog_run (GTK_DIALOG (question)) == GTK_RESPONSE_ACCEPT;
  gtk_widget_destroy (question);
  return discards;
}

/* Returns whether the user chose OK. */
static gboolean
run_until_closed (const Dialog *dialog)
{
  for (;;)
    {
      int response = gtk_dialog_run (GTK_DIALOG (dialog->window));
      if (response == GTK_RESPONSE_APPLY)
        motley_errand_add_layers (dialog->studio);
      else if (response == GTK_RESPONSE_OK ? gtk_widget_get_sensitive (dialog->ok)
                                           : may_discard_stars (dialog))
        return response == GTK_RESPONSE_OK;
    }
}

GPtrArray *
motley_dialog_run (const MotleyServices *services, Source *content, const MotleyRecipe *recipe,
                   Origin suggested_style, const char *notice)
{
  Dialog *dialog = build_window (services, content);
  MotleyStudio *studio = dialog->studio;
  gtk_widget_realize (dialog->window);
  services->adopt_window (gtk_widget_get_window (dialog->window));
  motley_errand_start (studio, recipe, suggested_style, notice);

  GPtrArray *chosen = run_until_closed (dialog) ? motley_history_chosen (studio->history) : NULL;
  if (chosen != NULL && leaves_nothing_to_paint (studio->history))
    g_ptr_array_set_size (chosen, 0);

  /* The window leaves the screen before anything is waited for. */
  studio->is_closing = TRUE;
  gtk_widget_destroy (dialog->window);
  gdk_display_flush (gdk_display_get_default ());
  motley_studio_close (studio);

  /* Before the render, so that the settings outlive a cancelled one. */
  if (chosen != NULL && chosen->len > 0)
    motley_save_last_settings (services, chosen->pdata[chosen->len - 1]);
  return chosen;
}
