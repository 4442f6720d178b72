#include <glib/gi18n-lib.h>

#include "model/differences.h"
#include "panels.h"

typedef struct
{
  DialogState *state;
  Previews *previews;
  GtkWidget *scroller, *table, *empty;
  GPtrArray *tiles; /* one for each place in the history */
  GArray *places;   /* of guint: those that are shown, in order */
  int columns, tile_height;
  guint current;    /* as last shown */
  gboolean is_open; /* likewise */
} Grid;

/* The number of columns that makes the first GRID_COUNT pictures largest. */
static void
measure (const Grid *grid, int *columns, int *tile_height)
{
  const Source *content = state_content (grid->state);
  double width = gtk_widget_get_allocated_width (grid->scroller), best = -1;
  int height = gtk_widget_get_allocated_height (grid->scroller);
  for (int count = 2; count <= GRID_COUNT / 2; count++)
    {
      int rows = (GRID_COUNT + count - 1) / count;
      double scale = MIN (width / count / content->width, (double) height / rows / content->height);
      if (scale > best)
        {
          best = scale;
          *columns = count;
          *tile_height =
              MAX (THUMBNAIL_HEIGHT, MIN (height / rows, (int) (scale * content->height) + 2 * GAP));
        }
    }
}

static void
show_tiles (Grid *grid)
{
  const History *history = state_history (grid->state);
  Differences differences = differences_within (history);
  while (grid->tiles->len > history_length (history))
    gtk_widget_destroy (g_ptr_array_steal_index (grid->tiles, grid->tiles->len - 1));
  g_array_set_size (grid->places, 0);
  for (guint place = 0; place < history_length (history); place++)
    {
      if (place == grid->tiles->len)
        {
          g_ptr_array_add (grid->tiles, tile_new (grid->state, place, TRUE));
          gtk_grid_attach (GTK_GRID (grid->table), grid->tiles->pdata[place], 0, 0, 1, 1);
        }
      GtkWidget *tile = grid->tiles->pdata[place];
      gboolean is_shown =
          !state_tools (grid->state).shows_only_starred || history_entry (history, place)->starred;
      int slot = (int) grid->places->len, left, top;
      gtk_widget_set_visible (tile, is_shown);
      gtk_widget_set_size_request (tile, -1, grid->tile_height);
      gtk_container_child_get (GTK_CONTAINER (grid->table), tile, "left-attach", &left, "top-attach", &top,
                               NULL);
      if (is_shown && (left != slot % grid->columns || top != slot / grid->columns))
        gtk_container_child_set (GTK_CONTAINER (grid->table), tile, "left-attach", slot % grid->columns,
                                 "top-attach", slot / grid->columns, NULL);
      if (is_shown)
        g_array_append_val (grid->places, place);
      tile_refresh (tile, grid->previews, differences);
    }
}

/* Where the current variation is among those shown, or -1. */
static int
current_slot (const Grid *grid)
{
  int slot = (int) grid->places->len - 1;
  while (slot >= 0
         && g_array_index (grid->places, guint, slot) != history_place (state_history (grid->state)))
    slot--;
  return slot;
}

static void
scroll_to_slot (const Grid *grid, int slot)
{
  int row = slot / grid->columns;
  gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (grid->scroller)),
                             row * grid->tile_height, (row + 1) * grid->tile_height);
}

static void
refresh (GtkWidget *box)
{
  Grid *grid = attached_data (box);
  gboolean was_open = grid->is_open;
  grid->is_open = state_tools (grid->state).shows_grid;
  gtk_widget_set_visible (box, grid->is_open);
  if (!grid->is_open)
    return;
  measure (grid, &grid->columns, &grid->tile_height);
  show_tiles (grid);
  /* It holds the columns open when few are shown. */
  gtk_container_child_set (GTK_CONTAINER (grid->table), grid->empty, "width", grid->columns, NULL);
  set_label_text (grid->empty, grid->places->len == 0 ? _ ("Nothing is starred yet") : "");
  if (!was_open)
    gtk_widget_grab_focus (box);
  if (grid->current != history_place (state_history (grid->state)) && current_slot (grid) >= 0)
    scroll_to_slot (grid, current_slot (grid));
  grid->current = history_place (state_history (grid->state));
}

static gboolean
on_settled (GtkWidget *box, G_GNUC_UNUSED GdkFrameClock *clock, G_GNUC_UNUSED gpointer data)
{
  refresh (box);
  return G_SOURCE_REMOVE;
}

/* The tiles must not change in the middle of a layout. */
static void
on_allocated (GtkWidget *box)
{
  const Grid *grid = attached_data (box);
  int columns = 0, tile_height = 0;
  measure (grid, &columns, &tile_height);
  if (columns != grid->columns || tile_height != grid->tile_height)
    gtk_widget_add_tick_callback (box, on_settled, NULL, NULL);
}

static gboolean
on_key (const Grid *grid, const GdkEventKey *event)
{
  GdkPoint arrow = arrow_of (event);
  int slot = current_slot (grid), next = slot < 0 ? 0 : slot + arrow.x + arrow.y * grid->columns;
  Tools tools = state_tools (grid->state);
  tools.shows_grid = FALSE;
  if (arrow.x != 0 || arrow.y != 0)
    {
      if (next >= 0 && next < (int) grid->places->len)
        state_go_to (grid->state, g_array_index (grid->places, guint, next));
    }
  else if (event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_Escape)
    state_set_tools (grid->state, tools);
  else if (event->keyval == GDK_KEY_space && slot >= 0)
    state_toggle_star (grid->state);
  else if (event->keyval == GDK_KEY_Delete && slot >= 0)
    state_discard (grid->state);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
grid_free (gpointer data)
{
  Grid *grid = data;
  g_ptr_array_unref (grid->tiles);
  g_array_unref (grid->places);
  g_free (grid);
}

GtkWidget *
grid_new (DialogState *state, Previews *previews)
{
  GtkWidget *table =
      g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "valign", GTK_ALIGN_START, NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                      "expand", TRUE, "can-focus", TRUE, NULL);
  Grid *grid = attach_data (scroller, g_new (Grid, 1), grid_free);
  *grid = (Grid){ state,
                  previews,
                  scroller,
                  table,
                  gtk_label_new (""),
                  g_ptr_array_new (),
                  g_array_new (FALSE, FALSE, sizeof (guint)),
                  .columns = 1 };
  gtk_grid_attach (GTK_GRID (table), grid->empty, 0, 0, 1, 1);
  gtk_container_add (GTK_CONTAINER (scroller), table);
  describe_control (
      scroller, _ ("Grid of variations"),
      _ ("Arrow keys choose a variation, Space stars it, and Enter or a double click opens it"));
  g_signal_connect_swapped (scroller, "key-press-event", G_CALLBACK (on_key), grid);
  g_signal_connect (scroller, "size-allocate", G_CALLBACK (on_allocated), NULL);
  previews_watch (previews, G_CALLBACK (refresh), shown_on_demand (scroller));
  return scroller;
}
