#include <glib/gi18n-lib.h>
#include <math.h>

#include "panels.h"

#define RIM 3 /* the room for the current one's frame */
#define LEAST_WIDTH 64
#define UPCOMING_SIZE 0.82
#define MOST_SWATCHES 2
#define SWATCH_SIDE 24
#define BADGE_RADIUS 10
#define BADGE_INSET (RIM + BADGE_RADIUS + 2)

typedef struct
{
  gboolean is_current, is_upcoming, starred, added, is_pinned;
} Marks;

typedef struct
{
  DialogState *state;
  guint place;
  GtkWidget *button;
  Variation *variation;
  cairo_surface_t *thumbnail;
  Marks marks;
  gboolean is_in_grid;
  Differences differences;
  char *caption; /* what it has in those respects, apart from its styles */
} Tile;

static void
add_disc (cairo_t *cr, double x, double y)
{
  cairo_new_path (cr);
  cairo_arc (cr, x, y, BADGE_RADIUS, 0, 2 * G_PI);
}

static void
draw_star (cairo_t *cr, double x, double y, gboolean starred)
{
  add_disc (cr, x, y);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_fill (cr);
  for (int point = 0; point < 10; point++)
    {
      double radius = BADGE_RADIUS * (point % 2 == 0 ? 0.76 : 0.34), angle = point * G_PI / 5;
      cairo_line_to (cr, x + radius * sin (angle), y - radius * cos (angle));
    }
  cairo_close_path (cr);
  cairo_set_source_rgb (cr, 1, starred ? 0.82 : 1, starred ? 0.15 : 1);
  cairo_set_line_width (cr, 1);
  if (starred)
    cairo_fill_preserve (cr);
  cairo_stroke (cr);
}

static void
draw_tick (cairo_t *cr, double x, double y)
{
  add_disc (cr, x, y);
  cairo_set_source_rgb (cr, 0.15, 0.6, 0.35);
  cairo_fill (cr);
  cairo_move_to (cr, x - 5, y);
  cairo_line_to (cr, x - 1.5, y + 4);
  cairo_line_to (cr, x + 5, y - 4);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
}

static void
draw_padlock (cairo_t *cr, double x, double y)
{
  add_disc (cr, x, y);
  cairo_set_source_rgb (cr, ACCENT);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_rectangle (cr, x - 5, y - 1, 10, 7);
  cairo_fill (cr);
  cairo_move_to (cr, x - 3, y);
  cairo_arc (cr, x, y - 3, 3, G_PI, 0);
  cairo_line_to (cr, x + 3, y);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
}

/* A line of text on a dark band at the foot of the room. Returns the room above it. */
static Bounds
draw_line (const Tile *tile, cairo_t *cr, const char *line, Bounds room)
{
  g_autoptr (PangoLayout) text =
      gtk_widget_create_pango_layout (gtk_bin_get_child (GTK_BIN (tile->button)), line);
  /* A setting's value comes last, and must stay. */
  pango_layout_set_ellipsize (text, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_single_paragraph_mode (text, TRUE);
  pango_layout_set_width (text, (int) MAX (1, room.width - 6) * PANGO_SCALE);
  int width, height;
  pango_layout_get_pixel_size (text, &width, &height);
  room.height -= height + 1;
  cairo_set_source_rgba (cr, 0, 0, 0, 0.65);
  cairo_rectangle (cr, room.x, room.y + room.height, width + 6, height + 1);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_move_to (cr, room.x + 3, room.y + room.height);
  pango_cairo_show_layout (cr, text);
  return room;
}

/* A name would not fit, so styles are told apart by their pictures. */
static void
draw_swatches (const Tile *tile, cairo_t *cr, Bounds room)
{
  const GPtrArray *styles = tile->variation->styles;
  double side = MIN (SWATCH_SIDE, room.width / 3);
  for (guint i = 0; i < MIN (styles->len, MOST_SWATCHES); i++)
    {
      const Source *style = source_whole (styles->pdata[styles->len - 1 - i]);
      if (style->thumbnail == NULL)
        continue;
      Bounds place = { room.x + room.width - (i + 1) * side - 1, room.y + room.height - side - 1, side,
                       side };
      paint_stretched (cr, thumbnail_at_size (style->thumbnail, "motley-swatch", cr, place), place);
      add_bounds (cr, place);
      cairo_set_source_rgb (cr, 1, 1, 1);
      cairo_set_line_width (cr, 1);
      cairo_stroke (cr);
    }
}

static void
draw_words (const Tile *tile, cairo_t *cr, Bounds room)
{
  g_autofree char *seed = describe_seed (&tile->variation->params);
  room = tile->caption[0] != '\0' ? draw_line (tile, cr, tile->caption, room) : room;
  if (tile->differences & DIFFERS_IN_STYLES)
    draw_swatches (tile, cr, room);
  draw_line (tile, cr, seed, room);
}

static gboolean
on_draw (GtkWidget *area, cairo_t *cr, const Tile *tile)
{
  const Marks *marks = &tile->marks;
  const Source *content = state_content (tile->state);
  double width = gtk_widget_get_allocated_width (area), height = gtk_widget_get_allocated_height (area);
  double shrink = marks->is_upcoming ? UPCOMING_SIZE : 1;
  Bounds room = bounds_fit (width - 2 * RIM, height - 2 * RIM,
                            (Bounds){ 0, height * (1 - shrink) / 2 + RIM, width, height * shrink - 2 * RIM });
  gboolean is_pointed_at = (gtk_widget_get_state_flags (tile->button) & GTK_STATE_FLAG_PRELIGHT) != 0;

  cairo_push_group (cr);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.3);
  add_bounds (cr, room);
  cairo_fill (cr);
  Bounds place = bounds_fit (content->width, content->height, room);
  if (tile->thumbnail != NULL)
    paint_on_checks (cr, kept_at_size (tile->thumbnail, cr, place), place);
  draw_words (tile, cr, room);
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, marks->is_upcoming && !is_pointed_at ? 0.7 : 1);

  if (marks->starred || marks->is_current || is_pointed_at)
    draw_star (cr, width - BADGE_INSET, BADGE_INSET, marks->starred);
  if (marks->added)
    draw_tick (cr, width - BADGE_INSET, height - BADGE_INSET);
  if (tile->variation->lock != NULL && !marks->is_upcoming)
    draw_padlock (cr, BADGE_INSET, BADGE_INSET);
  if (marks->is_current || marks->is_pinned)
    {
      cairo_set_source_rgb (cr, ACCENT);
      cairo_set_dash (cr, (double[]){ 2 * RIM }, marks->is_current ? 0 : 1, 0);
      cairo_set_line_width (cr, RIM);
      cairo_rectangle (cr, RIM / 2.0, RIM / 2.0, width - RIM, height - RIM);
      cairo_stroke (cr);
    }
  return GDK_EVENT_PROPAGATE;
}

static void
describe (const Tile *tile)
{
  g_autofree char *seed = describe_seed (&tile->variation->params);
  g_autofree char *name = g_strdup_printf (tile->marks.is_upcoming ? _ ("Up next: seed %s")
                                           : tile->marks.starred   ? _ ("Seed %s, starred")
                                           : tile->marks.added     ? _ ("Seed %s, added")
                                                                   : _ ("Seed %s"),
                                           seed);
  g_autofree char *settings = describe_variation (tile->variation);
  g_autofree char *tooltip = g_strjoin ("\n", name, settings, NULL);
  atk_object_set_name (gtk_widget_get_accessible (tile->button), name);
  gtk_widget_set_tooltip_text (tile->button, tooltip);
  g_autofree char *differences = describe_differences (tile->variation, tile->differences, ", ");
  atk_object_set_description (gtk_widget_get_accessible (tile->button),
                              differences[0] != '\0' ? differences : tooltip);
}

void
tile_refresh (GtkWidget *button, const Previews *previews, Differences differences)
{
  Tile *tile = attached_data (button);
  const History *history = state_history (tile->state);
  guint length = history_length (history);
  const HistoryEntry *entry = tile->place < length ? history_entry (history, tile->place) : NULL;
  Variation *variation =
      entry != NULL ? entry->variation : state_upcoming (tile->state)->pdata[tile->place - length];
  Marks marks = { tile->place == history_place (history), entry == NULL, entry != NULL && entry->starred,
                  entry != NULL && entry->added, variation == state_pinned (tile->state) };
  const Source *content = state_content (tile->state);
  Bounds shape =
      bounds_fit (content->width, content->height, (Bounds){ 0, 0, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT });
  if (!tile->is_in_grid)
    gtk_widget_set_size_request (button, MAX ((int) shape.width, LEAST_WIDTH) + 2 * RIM,
                                 THUMBNAIL_HEIGHT + 2 * RIM);

  if (set_surface (&tile->thumbnail, previews_thumbnail (previews, tile->place)))
    gtk_widget_queue_draw (button);
  if (tile->variation != NULL && variation_equal (variation, tile->variation)
      && memcmp (&marks, &tile->marks, sizeof marks) == 0 && differences == tile->differences)
    return;

  g_clear_pointer (&tile->variation, variation_unref);
  tile->variation = variation_ref (variation);
  tile->marks = marks;
  tile->differences = differences;
  g_free (tile->caption);
  tile->caption = describe_differences (variation, differences & ~DIFFERS_IN_STYLES, ", ");
  describe (tile);
  gtk_widget_queue_draw (button);
}

static void
on_clicked (const Tile *tile)
{
  state_go_to (tile->state, tile->place);
}

static gboolean
on_pressed (GtkWidget *button, const GdkEventButton *event, const Tile *tile)
{
  double from_star =
      hypot (gtk_widget_get_allocated_width (button) - BADGE_INSET - event->x, BADGE_INSET - event->y);
  DialogState *state = tile->state;
  Tools tools = state_tools (state);
  tools.shows_grid = FALSE;
  if (event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;
  if (tile->is_in_grid)
    gtk_widget_grab_focus (gtk_widget_get_ancestor (button, GTK_TYPE_SCROLLED_WINDOW));

  if (event->type == GDK_BUTTON_PRESS && (event->state & GDK_CONTROL_MASK) && !tile->marks.is_upcoming)
    state_pin (state, tile->place);
  else if (event->type == GDK_BUTTON_PRESS && from_star <= BADGE_INSET)
    {
      state_go_to (state, tile->place);
      state_toggle_star (state);
    }
  else if (event->type == GDK_2BUTTON_PRESS && tile->is_in_grid && from_star > BADGE_INSET)
    state_set_tools (state, tools);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
tile_free (gpointer data)
{
  Tile *tile = data;
  g_clear_pointer (&tile->variation, variation_unref);
  cairo_surface_destroy (tile->thumbnail);
  g_free (tile->caption);
  g_free (tile);
}

GtkWidget *
tile_new (DialogState *state, guint place, gboolean is_in_grid)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, "valign", GTK_ALIGN_START,
                                    "can-focus", FALSE, NULL);
  Tile *tile = attach_data (add_class (button, "motley-tile"), g_new (Tile, 1), tile_free);
  *tile = (Tile){ state, place, .button = button, .is_in_grid = is_in_grid };

  GtkWidget *area = gtk_drawing_area_new ();
  gtk_widget_set_has_window (area, FALSE);
  gtk_container_add (GTK_CONTAINER (button), area);
  g_signal_connect (area, "draw", G_CALLBACK (on_draw), tile);
  g_signal_connect (button, "button-press-event", G_CALLBACK (on_pressed), tile);
  gtk_widget_show_all (button);
  return on_click (button, G_CALLBACK (on_clicked), tile);
}
