#include <glib/gi18n-lib.h>

#include "panels.h"

typedef struct
{
  DialogState *state;
  Previews *previews;
  HostTasks *tasks;
  GtkWidget *play, *slider, *count, *keys;
  gboolean shows_pause;
  gboolean showing; /* the widgets are being set from the state, not by the user */
} Bar;

static void
show_play_button (Bar *bar, gboolean plays)
{
  bar->shows_pause = plays;
  gtk_image_set_from_icon_name (GTK_IMAGE (gtk_button_get_image (GTK_BUTTON (bar->play))),
                                plays ? "media-playback-pause-symbolic" : "media-playback-start-symbolic",
                                GTK_ICON_SIZE_BUTTON);
  atk_object_set_name (gtk_widget_get_accessible (bar->play), plays ? _ ("Pause") : _ ("Play"));
}

static void
refresh (GtkWidget *box)
{
  Bar *bar = attached_data (box);
  const Flipbook *flipbook = state_flipbook (bar->state);
  gtk_widget_set_visible (box, flipbook != NULL && !state_tools (bar->state).shows_grid);
  if (flipbook == NULL)
    return;

  Playhead playhead = state_playhead (bar->state);
  int count = (int) flipbook->frames->len;
  if (playhead.plays != bar->shows_pause)
    show_play_button (bar, playhead.plays);
  g_autofree char *last = g_strdup_printf ("%d / %d", count, count),
                  *text = g_strdup_printf ("%d / %d", playhead.frame + 1, count);
  gtk_label_set_width_chars (GTK_LABEL (bar->count), (int) strlen (last));
  set_label_text (bar->count, text);

  bar->showing = TRUE;
  gtk_adjustment_configure (gtk_range_get_adjustment (GTK_RANGE (bar->slider)), playhead.frame + 1, 1, count,
                            1, MAX (1, count / 10), 0);
  gtk_range_set_fill_level (GTK_RANGE (bar->slider), previews_shown (bar->previews)->painted_frames);
  if (state_status (bar->state)->opening == 0)
    gtk_combo_box_set_active_id (GTK_COMBO_BOX (bar->keys),
                                 flipbook->keys != NULL ? flipbook->keys->name : "");
  bar->showing = FALSE;
}

static void
on_slid (const Bar *bar)
{
  if (!bar->showing)
    state_set_playhead (bar->state,
                        (Playhead){ .frame = (int) (gtk_range_get_value (GTK_RANGE (bar->slider)) - 0.5) });
}

static void
on_keys_chosen (const Bar *bar)
{
  const char *group = gtk_combo_box_get_active_id (GTK_COMBO_BOX (bar->keys));
  if (!bar->showing && group != NULL)
    host_tasks_open_film (bar->tasks, group[0] != '\0' ? group : NULL);
}

static GtkWidget *
build_keys (Bar *bar)
{
  bar->keys = gtk_combo_box_text_new ();
  gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (bar->keys), "", _ ("No keys"));
  const GPtrArray *groups = host_tasks_key_groups (bar->tasks);
  for (guint i = 0; groups != NULL && i < groups->len; i++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (bar->keys), groups->pdata[i], groups->pdata[i]);
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (bar->keys));
  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 12, NULL);
  g_object_set (bar->keys, "popup-fixed-width", FALSE, "sensitive", groups != NULL && groups->len > 0, NULL);
  describe_control (bar->keys, _ ("Keys"),
                    _ ("A layer group of frames that you have painted, each named like its frame. Motley "
                       "carries that paint through the shot"));
  g_signal_connect_swapped (bar->keys, "changed", G_CALLBACK (on_keys_chosen), bar);
  return new_row (new_label_for (bar->keys, _ ("Keys")),
                  with_shortcut (bar->keys, GDK_KEY_k, GDK_CONTROL_MASK));
}

GtkWidget *
film_bar_new (DialogState *state, Previews *previews, HostTasks *tasks)
{
  Bar *bar = g_memdup2 (&(Bar){ state, previews, .tasks = tasks }, sizeof (Bar));
  bar->play = new_icon_button ("media-playback-start-symbolic", _ ("Play"),
                               _ ("Play or pause the frames that are painted so far"));
  with_shortcut (on_click (bar->play, G_CALLBACK (state_toggle_playing), state), GDK_KEY_space,
                 GDK_CONTROL_MASK);
  bar->slider =
      g_object_new (GTK_TYPE_SCALE, "draw-value", FALSE, "round-digits", 0, "hexpand", TRUE, "has-origin",
                    FALSE, "show-fill-level", TRUE, "restrict-to-fill-level", FALSE, NULL);
  describe_control (bar->slider, _ ("Frame"), _ ("Go to a frame. The line fills as they are painted"));
  g_signal_connect_swapped (bar->slider, "value-changed", G_CALLBACK (on_slid), bar);
  with_shortcut (add_class (bar->slider, "motley-frames"), GDK_KEY_j, GDK_CONTROL_MASK);
  bar->count = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "margin-end", 2 * GAP, NULL);

  GtkWidget *box = shown_on_demand (new_row (bar->play, bar->slider, bar->count, build_keys (bar)));
  attach_data (box, bar, g_free);
  previews_watch (previews, G_CALLBACK (refresh), box);
  return box;
}
