#include <glib/gi18n-lib.h>

#include "panels.h"

#define SEEN_AHEAD 2 /* tiles after the current one that scrolling keeps in view */

typedef struct
{
  DialogState *state;
  Previews *previews;
  GtkWidget *row, *back, *star, *actions;
  GtkAdjustment *scroll;
  guint current;       /* as last shown */
  double length, page; /* of the row and of its visible part, likewise */
} Strip;

static guint
count_places (const Strip *strip)
{
  return history_length (state_history (strip->state)) + state_upcoming (strip->state)->len;
}

static void
scroll_to_current (const Strip *strip)
{
  double pitch = gtk_adjustment_get_upper (strip->scroll) / count_places (strip);
  gtk_adjustment_clamp_page (strip->scroll, pitch * (strip->current - 0.5),
                             pitch * (strip->current + 1 + SEEN_AHEAD));
}

/* GTK also reports a change when the pointer's coming redraws a tile, and that must not undo a scroll. */
static void
on_resized (Strip *strip)
{
  double length = gtk_adjustment_get_upper (strip->scroll),
         page = gtk_adjustment_get_page_size (strip->scroll);
  if (length == strip->length && page == strip->page)
    return;
  strip->length = length;
  strip->page = page;
  scroll_to_current (strip);
}

/* A small thumbnail has room only for what sets it apart from the one before, or else from the next. */
static Differences
differences_beside (const History *history, guint place)
{
  Differences differences = 0;
  if (place >= history_length (history))
    return 0;
  for (guint later = MAX (place, 1);
       differences == 0 && later <= place + 1 && later < history_length (history); later++)
    differences = differences_between (history_entry (history, later)->variation,
                                       history_entry (history, later - 1)->variation);
  return differences;
}

static void
show_tiles (const Strip *strip, gboolean focuses)
{
  guint current = history_place (state_history (strip->state));
  g_autoptr (GList) tiles = gtk_container_get_children (GTK_CONTAINER (strip->row));

  GList *link = tiles;
  for (guint place = 0; place < count_places (strip); place++)
    {
      GtkWidget *tile = link != NULL ? link->data : tile_new (strip->state, place, FALSE);
      if (link == NULL)
        gtk_container_add (GTK_CONTAINER (strip->row), tile);
      link = g_list_next (link);
      tile_refresh (tile, strip->previews, differences_beside (state_history (strip->state), place));

      /* Tab passes the whole strip in one step. */
      gtk_widget_set_can_focus (tile, place == current);
      if (focuses && place == current && !gtk_widget_is_focus (tile))
        gtk_widget_grab_focus (tile);
    }
  for (; link != NULL; link = link->next)
    gtk_widget_destroy (link->data);
}

static void
refresh (GtkWidget *box)
{
  Strip *strip = attached_data (box);
  const History *history = state_history (strip->state);
  GtkWidget *window = gtk_widget_get_toplevel (box);
  GtkWidget *focus = GTK_IS_WINDOW (window) ? gtk_window_get_focus (GTK_WINDOW (window)) : NULL;
  gboolean was_hidden = !gtk_widget_get_visible (box);
  gtk_widget_set_visible (box, !state_tools (strip->state).shows_grid);
  show_tiles (strip, gtk_widget_get_visible (box)
                         && (was_hidden || (focus != NULL && gtk_widget_is_ancestor (focus, strip->row))));
  gtk_widget_set_sensitive (strip->back, history_place (history) > 0);
  gtk_widget_set_sensitive (strip->actions, state_has_style (strip->state));
  show_toggle (strip->star, history_current (history)->starred);
  if (strip->current != history_place (history))
    {
      strip->current = history_place (history);
      scroll_to_current (strip);
    }
}

void
strip_focus (GtkWidget *box)
{
  show_tiles (attached_data (box), TRUE);
}

static gboolean
on_mnemonic (GtkWidget *box)
{
  enter_typing (box);
  strip_focus (box);
  return GDK_EVENT_STOP;
}

static gboolean
on_key (GtkWidget *row, const GdkEventKey *event, DialogState *state)
{
  if (event->keyval == GDK_KEY_Left)
    state_step_back (state);
  else if (event->keyval == GDK_KEY_Right)
    state_step_on (state);
  else if (event->keyval == GDK_KEY_Home || event->keyval == GDK_KEY_End)
    state_go_to (state, event->keyval == GDK_KEY_Home ? 0 : history_length (state_history (state)) - 1);
  else if (event->keyval == GDK_KEY_space)
    state_toggle_star (state);
  else if (event->keyval == GDK_KEY_Delete)
    state_discard (state);
  else if (event->keyval == GDK_KEY_Return)
    gtk_dialog_response (GTK_DIALOG (gtk_widget_get_toplevel (row)), GTK_RESPONSE_OK);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

/* A wheel turns up and down, and the strip runs across. */
static gboolean
on_scrolled (G_GNUC_UNUSED GtkWidget *scroller, const GdkEventScroll *event, GtkAdjustment *scroll)
{
  double steps = event->direction == GDK_SCROLL_SMOOTH
                     ? event->delta_x + event->delta_y
                     : (event->direction == GDK_SCROLL_DOWN || event->direction == GDK_SCROLL_RIGHT ? 1 : -1);
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll) + steps * THUMBNAIL_HEIGHT);
  return GDK_EVENT_STOP;
}

static GtkWidget *
build_scroller (Strip *strip)
{
  strip->row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  g_signal_connect (strip->row, "key-press-event", G_CALLBACK (on_key), strip->state);

  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER, "hexpand", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (scroller), strip->row);
  strip->scroll = gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (scroller));
  g_signal_connect_swapped (strip->scroll, "changed", G_CALLBACK (on_resized), strip);
  g_signal_connect (scroller, "scroll-event", G_CALLBACK (on_scrolled), strip->scroll);

  describe_control (scroller, _ ("Variations"),
                    _ ("Left and Right step through the variations, Space stars one, and Delete discards it. "
                       "Ctrl and a click shows one beside the current one"));
  return with_key (scroller, GDK_KEY_Down);
}

static GtkWidget *
build_actions (Strip *strip)
{
  DialogState *state = strip->state;
  strip->back = new_icon_button ("pan-start-symbolic", _ ("Previous"), _ ("Go to the previous variation"));
  GtkWidget *on = new_icon_button ("pan-end-symbolic", _ ("Next"), _ ("Go to the next variation"));
  strip->star = new_button (GTK_TYPE_TOGGLE_BUTTON, _ ("Star"),
                            _ ("Keep this variation: each starred one becomes a layer"));
  gtk_widget_set_hexpand (strip->star, TRUE);
  GtkWidget *relatives =
      new_button (GTK_TYPE_BUTTON, _ ("More l_ike this"), _ ("Add near relatives of this variation"));

  strip->actions = new_column (
      new_linked_row (with_key (on_click (strip->back, G_CALLBACK (state_step_back), state), GDK_KEY_Left),
                      with_key (on_click (strip->star, G_CALLBACK (state_toggle_star), state), GDK_KEY_Up),
                      with_key (on_click (on, G_CALLBACK (state_step_on), state), GDK_KEY_Right)),
      on_click (relatives, G_CALLBACK (state_add_relatives), state));
  g_object_set (strip->actions, "hexpand", FALSE, "homogeneous", TRUE, "margin-top", 3, "margin-bottom", 3,
                NULL);
  return strip->actions;
}

GtkWidget *
strip_new (DialogState *state, Previews *previews)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, GAP);
  Strip *strip = attach_new (box, Strip);
  *strip = (Strip){ state, .previews = previews };
  GtkWidget *scroller = build_scroller (strip);
  g_signal_connect_swapped (scroller, "mnemonic-activate", G_CALLBACK (on_mnemonic), box);
  gtk_container_add (GTK_CONTAINER (box), scroller);
  gtk_container_add (GTK_CONTAINER (box), build_actions (strip));
  previews_watch (previews, G_CALLBACK (refresh), box);
  return box;
}
