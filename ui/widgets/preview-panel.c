#include <glib/gi18n-lib.h>

#include "panels.h"

typedef struct
{
  DialogState *state;
  Previews *previews;
  HostTasks *tasks;
  GtkWidget *view, *brush, *brush_tools, *erase, *clear, *hint, *compare;
  GtkWidget *zoom, *zoom_in, *zoom_out, *pixels;
  GtkWidget *notice_bar, *notice, *dismiss, *progress;
} Panel;

static void
show_notice (const Panel *panel)
{
  const Status *status = state_status (panel->state);
  const GError *failure = previews_shown (panel->previews)->failure;
  const char *text = failure != NULL ? failure->message : status->notice;
  gtk_widget_set_visible (panel->notice_bar, text != NULL);
  if (text == NULL)
    return;

  set_label_text (panel->notice, text);
  gtk_widget_set_visible (panel->dismiss, failure == NULL);
  g_object_set (panel->notice_bar, "message-type",
                failure != NULL || status->notice_is_error ? GTK_MESSAGE_ERROR : GTK_MESSAGE_WARNING, NULL);
}

static void
show_progress (const Panel *panel)
{
  const Status *status = state_status (panel->state);
  const Shown *shown = previews_shown (panel->previews);
  gtk_widget_set_visible (panel->progress, shown->shows_progress);
  if (shown->shows_progress && status->opening > 0 && !status->is_adding)
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (panel->progress));
  else if (shown->shows_progress)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (panel->progress),
                                   status->is_adding ? host_tasks_adding_progress (panel->tasks)
                                                     : shown->progress);
}

static void
refresh (GtkWidget *box)
{
  const Panel *panel = attached_data (box);
  g_autofree char *zoom = g_strdup_printf (_ ("%.0f%%"), 100 * camera_get_zoom (state_camera (panel->state)));
  set_label_text (panel->zoom, zoom);

  gboolean brushes = state_tools (panel->state).brushes;
  gboolean is_locked = history_current (state_history (panel->state))->next_lock != NULL;
  gtk_widget_set_visible (panel->brush_tools, brushes);
  gtk_widget_set_visible (panel->clear, brushes || is_locked);
  gtk_widget_set_sensitive (panel->clear, is_locked);
  gtk_widget_set_visible (panel->hint, brushes && !is_locked);
  show_notice (panel);
  show_progress (panel);
}

static gboolean
is_down (GtkWidget *toggle)
{
  return gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (toggle));
}

static void
on_toggled (Panel *panel, GtkWidget *toggle)
{
  if (toggle == panel->brush)
    show_toggle (panel->erase, FALSE);
  Tools tools = state_tools (panel->state);
  tools.brushes = is_down (panel->brush);
  tools.erases = is_down (panel->erase);
  tools.compares = is_down (panel->compare);
  state_set_tools (panel->state, tools);
}

static void
on_brush_sized (GtkRange *slider, DialogState *state)
{
  Tools tools = state_tools (state);
  tools.brush_width = gtk_range_get_value (slider);
  state_set_tools (state, tools);
}

static GtkWidget *
new_toggle (Panel *panel, const char *label, const char *help)
{
  return on_click (new_button (GTK_TYPE_TOGGLE_BUTTON, label, help), G_CALLBACK (on_toggled), panel);
}

static GtkWidget *
build_lock_tools (Panel *panel)
{
  panel->brush =
      new_toggle (panel, _ ("Lock _brush"),
                  _ ("Brush over what you like. Reroll and the settings then change only the rest"));
  panel->erase = new_toggle (panel, _ ("Erase"), _ ("Have the brush unlock, as the right mouse button does"));

  GtkWidget *size = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 10, 200, 10);
  g_object_set (size, "draw-value", FALSE, "width-request", 100, NULL);
  gtk_range_set_value (GTK_RANGE (size), state_tools (panel->state).brush_width);
  describe_control (size, _ ("Brush size"), _ ("Width of the lock brush"));
  g_signal_connect (size, "value-changed", G_CALLBACK (on_brush_sized), panel->state);

  GtkWidget *invert =
      new_button (GTK_TYPE_BUTTON, _ ("Invert"), _ ("Lock all but what is brushed, to reroll just that"));
  GtkWidget *clear = new_button (GTK_TYPE_BUTTON, _ ("Unlock"), _ ("Let the whole picture change again"));
  panel->clear =
      shown_on_demand (with_key (on_click (clear, G_CALLBACK (state_unlock), panel->state), GDK_KEY_6));
  panel->brush_tools = shown_on_demand (
      new_row (with_key (size, GDK_KEY_3), with_key (panel->erase, GDK_KEY_4),
               with_key (on_click (invert, G_CALLBACK (state_invert_lock), panel->state), GDK_KEY_5)));
  return new_row (panel->brush, panel->brush_tools, panel->clear);
}

static void
on_zoom_clicked (const Panel *panel, GtkWidget *button)
{
  Camera camera = state_camera (panel->state);
  double x = camera.room_width / 2.0, y = camera.room_height / 2.0;
  if (button == panel->zoom_in || button == panel->zoom_out)
    state_set_camera (panel->state, camera_step_zoom (camera, button == panel->zoom_in ? 1 : -1, x, y));
  else
    state_set_camera (panel->state, camera_zoom (camera, button == panel->pixels ? 1 : 0, x, y));
  if (button == panel->pixels)
    gtk_widget_grab_focus (panel->view); /* so that the arrow keys pan */
}

static GtkWidget *
as_zoom_button (Panel *panel, GtkWidget *button, guint key)
{
  return with_key (on_click (button, G_CALLBACK (on_zoom_clicked), panel), key);
}

static GtkWidget *
build_view_tools (Panel *panel)
{
  panel->compare =
      new_toggle (panel, _ ("Compare"), _ ("Show the original beside the result, with a line to drag"));
  panel->zoom = add_class (g_object_new (GTK_TYPE_LABEL, "width-chars", 5, "xalign", 1.0, NULL),
                           GTK_STYLE_CLASS_DIM_LABEL);
  panel->zoom_out = new_icon_button ("list-remove-symbolic", _ ("Zoom out"), _ ("Zoom out"));
  panel->zoom_in =
      new_icon_button ("list-add-symbolic", _ ("Zoom in"), _ ("Zoom in, as the wheel does. Drag to pan"));
  GtkWidget *fit = new_button (GTK_TYPE_BUTTON, _ ("Fit"), _ ("Show the whole picture"));
  panel->pixels = new_button (GTK_TYPE_BUTTON, "1:1", _ ("Show the final pixels, at 100%"));
  GtkWidget *tools = new_row (panel->zoom,
                              new_linked_row (as_zoom_button (panel, panel->zoom_out, GDK_KEY_minus),
                                              as_zoom_button (panel, panel->zoom_in, GDK_KEY_plus),
                                              as_zoom_button (panel, fit, GDK_KEY_0),
                                              as_zoom_button (panel, panel->pixels, GDK_KEY_1)),
                              with_key (panel->compare, GDK_KEY_2));
  g_object_set (tools, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  return tools;
}

static void
dismiss_notice (DialogState *state)
{
  state_tell (state, NULL, FALSE);
}

/* Laid over the view, so that none of them moves the picture. */
static GtkWidget *
build_overlay (Panel *panel)
{
  panel->notice = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign",
                                0.0, "margin", GAP, NULL);
  panel->notice_bar = g_object_new (GTK_TYPE_INFO_BAR, "valign", GTK_ALIGN_START, NULL);
  GtkBox *message = GTK_BOX (gtk_info_bar_get_content_area (GTK_INFO_BAR (panel->notice_bar)));
  gtk_box_pack_start (message, panel->notice, TRUE, TRUE, 0);
  panel->dismiss =
      new_icon_button ("window-close-symbolic", _ ("Close this message"), _ ("Close this message"));
  gtk_button_set_relief (GTK_BUTTON (with_key (panel->dismiss, GDK_KEY_BackSpace)), GTK_RELIEF_NONE);
  gtk_box_pack_end (message, on_click (panel->dismiss, G_CALLBACK (dismiss_notice), panel->state), FALSE,
                    FALSE, 0);

  panel->progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_END, NULL);
  atk_object_set_name (gtk_widget_get_accessible (panel->progress), _ ("Progress"));
  panel->hint = g_object_new (GTK_TYPE_LABEL, "label", _ ("Brush over what you want to keep, then reroll"),
                              "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END, "margin", 2 * GAP, NULL);

  GtkWidget *overlay = gtk_overlay_new ();
  gtk_container_add (GTK_CONTAINER (overlay), panel->view);
  GtkWidget *layers[] = { panel->notice_bar, panel->progress, add_class (panel->hint, "motley-hint") };
  for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
    gtk_overlay_add_overlay (GTK_OVERLAY (overlay), shown_on_demand (layers[i]));
  gtk_overlay_set_overlay_pass_through (GTK_OVERLAY (overlay), panel->hint, TRUE);
  return overlay;
}

GtkWidget *
preview_panel_new (DialogState *state, Previews *previews, HostTasks *tasks)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, GAP);
  Panel *panel = attach_new (box, Panel);
  *panel = (Panel){ state, previews, tasks, .view = preview_view_new (state, previews) };
  gtk_container_add (GTK_CONTAINER (box), new_row (build_lock_tools (panel), build_view_tools (panel)));
  gtk_container_add (GTK_CONTAINER (box), build_overlay (panel));
  previews_watch (previews, G_CALLBACK (refresh), box);
  return box;
}
