#include <glib/gi18n-lib.h>

#include "panels.h"

typedef struct
{
  DialogState *state;
  Previews *previews;
  HostTasks *tasks;
  GtkWidget *view, *views, *pinned, *pinned_caption, *caption, *hint;
  GtkWidget *direct, *unlock, *undoing, *undo, *redo;
  GtkWidget *looking, *zoom, *zoom_in, *zoom_out, *pixels, *compare, *pin;
  GtkWidget *grid, *choosing, *starred;
  GtkWidget *notice_bar, *notice, *update, *dismiss, *progress;
} Panel;

static void
show_notice (const Panel *panel)
{
  const Status *status = state_status (panel->state);
  const GError *failure = previews_shown (panel->previews)->failure;
  gboolean offers_update = failure == NULL && state_offers_update (panel->state);
  const char *text = failure != NULL ? failure->message : status->notice;
  if (text == NULL && offers_update)
    text = _ ("The content has changed since this result was painted.");
  gtk_widget_set_visible (panel->notice_bar, text != NULL);
  if (text == NULL)
    return;

  set_label_text (panel->notice, text);
  gtk_widget_set_visible (panel->update, offers_update);
  gtk_widget_set_sensitive (panel->update, status->opening == 0);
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
show_caption (GtkWidget *label, const Variation *variation, const Variation *other)
{
  gtk_widget_set_visible (label, variation != NULL && other != NULL);
  if (variation == NULL || other == NULL)
    return;
  g_autofree char *seed = describe_seed (&variation->params), *name = g_strdup_printf (_ ("Seed %s"), seed);
  g_autofree char *differences =
      describe_differences (variation, differences_between (variation, other), ", ");
  g_autofree char *text = g_strconcat (name, differences[0] != '\0' ? ", " : "", differences, NULL);
  set_label_text (label, text);
}

static void
show_editing (const Panel *panel)
{
  const DialogState *state = panel->state;
  gboolean directs = state_tools (state).tool != TOOL_NONE;
  show_toggle (panel->direct, directs);
  show_dot (panel->direct, _ ("Direct"), marks_any (state_current (state)) ? _ ("Directed") : NULL);
  gtk_widget_set_visible (panel->unlock, !directs && state_has_marks (state));
  gtk_widget_set_visible (panel->undoing, state_can_undo (state, FALSE) || state_can_undo (state, TRUE));
  gtk_widget_set_sensitive (panel->undo, state_can_undo (state, FALSE));
  gtk_widget_set_sensitive (panel->redo, state_can_undo (state, TRUE));
  const char *hint = toolbox_hint (state);
  gtk_widget_set_visible (panel->hint, hint != NULL);
  set_label_text (panel->hint, hint ?: "");
}

static void
refresh (GtkWidget *box)
{
  const Panel *panel = attached_data (box);
  const DialogState *state = panel->state;
  Tools tools = state_tools (state);
  g_autofree char *zoom = g_strdup_printf (_ ("%.0f%%"), 100 * camera_get_zoom (state_camera (state)));
  set_label_text (panel->zoom, zoom);
  gtk_widget_set_visible (panel->views, !tools.shows_grid);
  gtk_widget_set_visible (panel->looking, !tools.shows_grid);
  gtk_widget_set_visible (panel->choosing, tools.shows_grid);
  gtk_widget_set_sensitive (panel->grid, state_has_style (state));
  show_toggle (panel->grid, tools.shows_grid);

  gtk_widget_set_visible (panel->pin,
                          history_length (state_history (state)) > 1 || state_pinned (state) != NULL);
  show_toggle (panel->pin, state_pinned (state) != NULL);
  gtk_widget_set_visible (panel->pinned, state_pinned (state) != NULL);
  show_caption (panel->pinned_caption, state_pinned (state), state_current (state));
  show_caption (panel->caption, state_current (state), state_pinned (state));
  show_editing (panel);
  show_notice (panel);
  show_progress (panel);
}

static void
on_toggled (const Panel *panel, GtkWidget *toggle)
{
  Tools tools = state_tools (panel->state);
  tools.compares ^= toggle == panel->compare;
  tools.shows_grid ^= toggle == panel->grid;
  tools.shows_only_starred ^= toggle == panel->starred;
  state_set_tools (panel->state, tools);
}

static GtkWidget *
new_toggle (Panel *panel, const char *label, const char *help)
{
  return on_click (new_button (GTK_TYPE_TOGGLE_BUTTON, label, help), G_CALLBACK (on_toggled), panel);
}

static void
on_direct_clicked (const Panel *panel)
{
  toolbox_toggle (panel->state);
  gtk_widget_grab_focus (panel->view);
}

static GtkWidget *
build_editing_tools (Panel *panel)
{
  DialogState *state = panel->state;
  panel->direct = new_button (GTK_TYPE_TOGGLE_BUTTON, _ ("Direct"),
                              _ ("Say what goes where, and what stays: pair, lock, protect and exclude"));
  panel->unlock = new_button (GTK_TYPE_BUTTON, _ ("Unlock"), _ ("Let the whole picture change again"));
  panel->undo = new_icon_button ("edit-undo-symbolic", _ ("Undo"), _ ("Take the last change back"));
  panel->redo = new_icon_button ("edit-redo-symbolic", _ ("Redo"), _ ("Make the change again"));
  panel->undoing = new_linked_row (
      with_shortcut (on_click (panel->undo, G_CALLBACK (state_undo), state), GDK_KEY_z, GDK_CONTROL_MASK),
      with_shortcut (on_click (panel->redo, G_CALLBACK (state_redo), state), GDK_KEY_y, GDK_CONTROL_MASK));
  return new_row (with_shortcut (on_click (panel->direct, G_CALLBACK (on_direct_clicked), panel), GDK_KEY_d,
                                 GDK_CONTROL_MASK),
                  shown_on_demand (panel->undoing),
                  shown_on_demand (
                      with_key (on_click (panel->unlock, G_CALLBACK (state_clear_marks), state), GDK_KEY_6)));
}

static GtkWidget *
build_grid_tools (Panel *panel)
{
  panel->starred = new_toggle (panel, _ ("Starred only"), _ ("Show only the variations that have a star"));
  GtkWidget *more = on_click (new_button (GTK_TYPE_BUTTON, _ ("More seeds"), _ ("Add twelve variations")),
                              G_CALLBACK (state_add_seeds), panel->state);
  panel->choosing = new_row (with_shortcut (more, GDK_KEY_r, GDK_CONTROL_MASK | GDK_SHIFT_MASK),
                             with_shortcut (panel->starred, GDK_KEY_g, GDK_CONTROL_MASK | GDK_SHIFT_MASK));
  return shown_on_demand (panel->choosing);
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
  panel->pin = new_button (
      GTK_TYPE_TOGGLE_BUTTON, _ ("Side by side"),
      _ ("Keep the previous variation in view, beside the one that you go to. They zoom together"));
  with_shortcut (on_click (shown_on_demand (panel->pin), G_CALLBACK (state_toggle_pin), panel->state),
                 GDK_KEY_b, GDK_CONTROL_MASK);
  panel->grid = new_toggle (panel, _ ("Grid"), _ ("Show many variations at once"));
  panel->looking = new_row (panel->zoom,
                            new_linked_row (as_zoom_button (panel, panel->zoom_out, GDK_KEY_minus),
                                            as_zoom_button (panel, panel->zoom_in, GDK_KEY_plus),
                                            as_zoom_button (panel, fit, GDK_KEY_0),
                                            as_zoom_button (panel, panel->pixels, GDK_KEY_1)),
                            with_key (panel->compare, GDK_KEY_2), panel->pin);
  GtkWidget *tools = new_row (shown_on_demand (panel->looking), build_grid_tools (panel),
                              with_shortcut (panel->grid, GDK_KEY_g, GDK_CONTROL_MASK));
  g_object_set (tools, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  return tools;
}

/* Lays words over a view. They take no clicks. */
static GtkWidget *
add_words (GtkWidget *overlay, GtkAlign place)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "halign", GTK_ALIGN_CENTER, "valign", place, "margin",
                                   2 * GAP, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), shown_on_demand (add_class (label, "motley-hint")));
  gtk_overlay_set_overlay_pass_through (GTK_OVERLAY (overlay), label, TRUE);
  return label;
}

static GtkWidget *
build_views (Panel *panel)
{
  GtkWidget *current = gtk_overlay_new ();
  gtk_container_add (GTK_CONTAINER (current), panel->view);
  gtk_overlay_add_overlay (GTK_OVERLAY (current), navigator_new (panel->state, panel->previews));
  panel->caption = add_words (current, GTK_ALIGN_START);
  panel->hint = add_words (current, GTK_ALIGN_END);
  panel->pinned = gtk_overlay_new ();
  gtk_container_add (GTK_CONTAINER (panel->pinned), preview_view_new (panel->state, panel->previews, TRUE));
  panel->pinned_caption = add_words (panel->pinned, GTK_ALIGN_START);
  panel->views = new_row (shown_on_demand (panel->pinned), current);
  gtk_box_set_homogeneous (GTK_BOX (panel->views), TRUE);
  return shown_on_demand (panel->views);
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
  gtk_box_pack_end (message, on_click (panel->dismiss, G_CALLBACK (state_dismiss), panel->state), FALSE,
                    FALSE, 0);
  panel->update = new_button (GTK_TYPE_BUTTON, _ ("Update"),
                              _ ("Keep this result, with your own brushwork, and paint again only where the "
                                 "content has changed"));
  gtk_widget_set_valign (with_shortcut (panel->update, GDK_KEY_u, GDK_CONTROL_MASK), GTK_ALIGN_CENTER);
  gtk_box_pack_end (message, on_click (panel->update, G_CALLBACK (state_update), panel->state), FALSE, FALSE,
                    0);

  panel->progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_END, NULL);
  atk_object_set_name (gtk_widget_get_accessible (panel->progress), _ ("Progress"));

  GtkWidget *overlay = gtk_overlay_new ();
  gtk_container_add (GTK_CONTAINER (overlay),
                     new_row (build_views (panel), grid_new (panel->state, panel->previews)));
  GtkWidget *layers[] = { panel->notice_bar, panel->progress };
  for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
    gtk_overlay_add_overlay (GTK_OVERLAY (overlay), shown_on_demand (layers[i]));
  return overlay;
}

GtkWidget *
preview_panel_new (DialogState *state, Previews *previews, HostTasks *tasks)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, GAP);
  Panel *panel = attach_new (box, Panel);
  *panel = (Panel){ state, previews, tasks, .view = preview_view_new (state, previews, FALSE) };
  gtk_container_add (GTK_CONTAINER (box), new_row (build_editing_tools (panel), build_view_tools (panel)));
  gtk_container_add (GTK_CONTAINER (box), new_row (toolbox_new (state, tasks), build_overlay (panel)));
  previews_watch (previews, G_CALLBACK (refresh), box);
  return box;
}
