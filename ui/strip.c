#include "strip.h"

#include <glib/gi18n-lib.h>

#include "tile.h"
#include "widgets.h"

#define SEEN_AHEAD 2 /* tiles after the current one that scrolling keeps in view */

typedef struct
{
  MotleyStudio *studio;
  GtkWidget *row, *back, *star, *actions;
  GtkAdjustment *scroll;
  guint current; /* as last shown */
} Strip;

static void
scroll_to_current (const Strip *strip)
{
  const MotleyStudio *studio = strip->studio;
  double pitch =
      gtk_adjustment_get_upper (strip->scroll) / (studio->history->entries->len + studio->upcoming->len);
  gtk_adjustment_clamp_page (strip->scroll, pitch * (strip->current - 0.5),
                             pitch * (strip->current + 1 + SEEN_AHEAD));
}

static void
show_tiles (const Strip *strip, gboolean focuses)
{
  const MotleyStudio *studio = strip->studio;
  g_autoptr (GList) tiles = gtk_container_get_children (GTK_CONTAINER (strip->row));
  GList *link = tiles;
  for (guint place = 0; place < studio->history->entries->len + studio->upcoming->len; place++)
    {
      GtkWidget *tile = link != NULL ? link->data : motley_tile_new (strip->studio, place);
      if (link == NULL)
        gtk_container_add (GTK_CONTAINER (strip->row), tile);
      link = g_list_next (link);
      motley_tile_refresh (tile);

      /* Tab passes the whole strip in one step. */
      gtk_widget_set_can_focus (tile, place == studio->history->current);
      if (focuses && place == studio->history->current && !gtk_widget_is_focus (tile))
        gtk_widget_grab_focus (tile);
    }
  for (; link != NULL; link = link->next)
    gtk_widget_destroy (link->data);
}

static void
refresh (GtkWidget *box)
{
  Strip *strip = motley_state (box);
  const MotleyHistory *history = strip->studio->history;
  GtkWidget *window = gtk_widget_get_toplevel (box);
  GtkWidget *focus = GTK_IS_WINDOW (window) ? gtk_window_get_focus (GTK_WINDOW (window)) : NULL;
  show_tiles (strip, focus != NULL && gtk_widget_is_ancestor (focus, strip->row));
  gtk_widget_set_sensitive (strip->back, history->current > 0);
  gtk_widget_set_sensitive (strip->actions, motley_studio_has_style (strip->studio));
  motley_show_toggle (strip->star, motley_history_current (history)->starred);
  if (strip->current != history->current)
    {
      strip->current = history->current;
      scroll_to_current (strip);
    }
}

void
motley_strip_focus (GtkWidget *box)
{
  show_tiles (motley_state (box), TRUE);
}

static gboolean
on_mnemonic (GtkWidget *box)
{
  motley_enter_typing (box);
  motley_strip_focus (box);
  return GDK_EVENT_STOP;
}

static gboolean
on_key (GtkWidget *row, const GdkEventKey *event, MotleyStudio *studio)
{
  if (event->keyval == GDK_KEY_Left)
    motley_studio_step_back (studio);
  else if (event->keyval == GDK_KEY_Right)
    motley_studio_step_on (studio);
  else if (event->keyval == GDK_KEY_Home || event->keyval == GDK_KEY_End)
    motley_studio_go_to (studio, event->keyval == GDK_KEY_Home ? 0 : studio->history->entries->len - 1);
  else if (event->keyval == GDK_KEY_space)
    motley_studio_toggle_star (studio);
  else if (event->keyval == GDK_KEY_Delete)
    {
      motley_history_remove_current (studio->history);
      motley_studio_update (studio, NULL);
    }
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
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll) + steps * MOTLEY_THUMBNAIL_HEIGHT);
  return GDK_EVENT_STOP;
}

static GtkWidget *
build_scroller (Strip *strip)
{
  strip->row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  g_signal_connect (strip->row, "key-press-event", G_CALLBACK (on_key), strip->studio);

  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER, "hexpand", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (scroller), strip->row);
  strip->scroll = gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (scroller));
  g_signal_connect_swapped (strip->scroll, "changed", G_CALLBACK (scroll_to_current), strip);
  g_signal_connect (scroller, "scroll-event", G_CALLBACK (on_scrolled), strip->scroll);

  motley_describe (scroller, _ ("Variations"),
                   _ ("Left and Right step through the variations, Space stars one, and Delete discards it"));
  return motley_with_key (scroller, GDK_KEY_Down);
}

static GtkWidget *
build_actions (Strip *strip)
{
  MotleyStudio *studio = strip->studio;
  strip->back = motley_icon_button ("pan-start-symbolic", _ ("Previous"), _ ("Go to the previous variation"));
  GtkWidget *on = motley_icon_button ("pan-end-symbolic", _ ("Next"), _ ("Go to the next variation"));
  strip->star = motley_button (GTK_TYPE_TOGGLE_BUTTON, _ ("Star"),
                               _ ("Keep this variation: each starred one becomes a layer"));
  gtk_widget_set_hexpand (strip->star, TRUE);
  GtkWidget *relatives =
      motley_button (GTK_TYPE_BUTTON, _ ("More l_ike this"), _ ("Add near relatives of this variation"));

  strip->actions = motley_column (
      motley_linked_row (
          motley_with_key (motley_on_click (strip->back, G_CALLBACK (motley_studio_step_back), studio),
                           GDK_KEY_Left),
          motley_with_key (motley_on_click (strip->star, G_CALLBACK (motley_studio_toggle_star), studio),
                           GDK_KEY_Up),
          motley_with_key (motley_on_click (on, G_CALLBACK (motley_studio_step_on), studio), GDK_KEY_Right)),
      motley_on_click (relatives, G_CALLBACK (motley_studio_add_relatives), studio));
  g_object_set (strip->actions, "hexpand", FALSE, "homogeneous", TRUE, "margin-top", 3, "margin-bottom", 3,
                NULL);
  return strip->actions;
}

GtkWidget *
motley_strip_new (MotleyStudio *studio)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, MOTLEY_GAP);
  Strip *strip = motley_attach_state (box, Strip);
  strip->studio = studio;
  GtkWidget *scroller = build_scroller (strip);
  g_signal_connect_swapped (scroller, "mnemonic-activate", G_CALLBACK (on_mnemonic), box);
  gtk_container_add (GTK_CONTAINER (box), scroller);
  gtk_container_add (GTK_CONTAINER (box), build_actions (strip));
  motley_studio_watch (studio, G_CALLBACK (refresh), box);
  return box;
}
