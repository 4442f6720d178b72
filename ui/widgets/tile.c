#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/mix.h"
#include "panels.h"

#define RIM 3 /* the room for the current one's frame */
#define LEAST_WIDTH 64
#define UPCOMING_SIZE 0.82
#define BADGE_RADIUS 10
#define BADGE_INSET (RIM + BADGE_RADIUS + 2)

typedef struct
{
  gboolean is_current, is_upcoming, starred, added;
} Marks;

typedef struct
{
  DialogState *state;
  guint place;
  GtkWidget *button;
  Variation *variation;
  cairo_surface_t *thumbnail;
  Marks marks;
} Tile;

char *
describe_seed (const MotleyParams *params)
{
  return params->vary > 0 ? g_strdup_printf ("%d → %d", params->seed, params->vary_seed)
                          : g_strdup_printf ("%d", params->seed);
}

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

static void
draw_seed (const Tile *tile, cairo_t *cr, double left, double bottom)
{
  g_autofree char *seed = describe_seed (&tile->variation->params);
  g_autoptr (PangoLayout) text =
      gtk_widget_create_pango_layout (gtk_bin_get_child (GTK_BIN (tile->button)), seed);
  int width, height;
  pango_layout_get_pixel_size (text, &width, &height);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.65);
  cairo_rectangle (cr, left, bottom - height - 2, width + 8, height + 2);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_move_to (cr, left + 4, bottom - height - 1);
  pango_cairo_show_layout (cr, text);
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
  if (tile->thumbnail != NULL)
    paint_on_checks (cr, tile->thumbnail, bounds_fit (content->width, content->height, room));
  draw_seed (tile, cr, room.x, room.y + room.height);
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, marks->is_upcoming && !is_pointed_at ? 0.7 : 1);

  if (marks->starred || marks->is_current || is_pointed_at)
    draw_star (cr, width - BADGE_INSET, BADGE_INSET, marks->starred);
  if (marks->added)
    draw_tick (cr, width - BADGE_INSET, height - BADGE_INSET);
  if (tile->variation->lock != NULL && !marks->is_upcoming)
    draw_padlock (cr, BADGE_INSET, BADGE_INSET);
  if (marks->is_current)
    {
      cairo_set_source_rgb (cr, ACCENT);
      cairo_set_line_width (cr, RIM);
      cairo_rectangle (cr, RIM / 2.0, RIM / 2.0, width - RIM, height - RIM);
      cairo_stroke (cr);
    }
  return GDK_EVENT_PROPAGATE;
}

/* The styles, then a line for each main setting and for any other that is not at its default. */
static char *
describe_settings (const Variation *variation)
{
  g_autofree char *titles = mix_titles (variation);
  GString *text = g_string_new (titles);
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    {
      if (info->group == MOTLEY_GROUP_SCRIPT || info->kind == MOTLEY_PARAM_TEXT)
        continue;
      double value = motley_params_get (&variation->params, info);
      if (info->group == MOTLEY_GROUP_MORE && value == info->initial)
        continue;

      g_autofree char *name = without_mnemonic (_ (info->label));
      g_string_append_printf (text, "\n%s", name);
      if (info->kind == MOTLEY_PARAM_CHOICE)
        g_string_append_printf (text, ": %s", _ (info->choices[(int) value].label));
      else if (info->kind != MOTLEY_PARAM_SWITCH)
        g_string_append_printf (text, ": %.10g", value);
    }
  return g_string_free (text, FALSE);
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
  g_autofree char *settings = describe_settings (tile->variation);
  g_autofree char *tooltip = g_strjoin ("\n", name, settings, NULL);
  atk_object_set_name (gtk_widget_get_accessible (tile->button), name);
  gtk_widget_set_tooltip_text (tile->button, tooltip);
}

void
tile_refresh (GtkWidget *button, const Previews *previews)
{
  Tile *tile = attached_data (button);
  const History *history = state_history (tile->state);
  guint length = history_length (history);
  const HistoryEntry *entry = tile->place < length ? history_entry (history, tile->place) : NULL;
  Variation *variation =
      entry != NULL ? entry->variation : state_upcoming (tile->state)->pdata[tile->place - length];
  Marks marks = { tile->place == history_place (history), entry == NULL, entry != NULL && entry->starred,
                  entry != NULL && entry->added };

  if (set_surface (&tile->thumbnail, previews_thumbnail (previews, tile->place)))
    gtk_widget_queue_draw (button);
  if (tile->variation != NULL && variation_equal (variation, tile->variation)
      && memcmp (&marks, &tile->marks, sizeof marks) == 0)
    return;

  g_clear_pointer (&tile->variation, variation_unref);
  tile->variation = variation_ref (variation);
  tile->marks = marks;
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
  if (event->button != GDK_BUTTON_PRIMARY || event->type != GDK_BUTTON_PRESS || from_star > BADGE_INSET)
    return GDK_EVENT_PROPAGATE;

  DialogState *state = tile->state;
  state_go_to (state, tile->place);
  state_toggle_star (state);
  return GDK_EVENT_STOP;
}

static void
tile_free (gpointer data)
{
  Tile *tile = data;
  g_clear_pointer (&tile->variation, variation_unref);
  cairo_surface_destroy (tile->thumbnail);
  g_free (tile);
}

GtkWidget *
tile_new (DialogState *state, guint place)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, "valign", GTK_ALIGN_START, NULL);
  Tile *tile = attach_data (add_class (button, "motley-tile"), g_new (Tile, 1), tile_free);
  *tile = (Tile){ state, place, .button = button };

  Bounds shape = bounds_fit (state_content (state)->width, state_content (state)->height,
                             (Bounds){ 0, 0, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT });
  GtkWidget *area = gtk_drawing_area_new ();
  gtk_widget_set_has_window (area, FALSE);
  gtk_widget_set_size_request (area, MAX ((int) shape.width, LEAST_WIDTH) + 2 * RIM,
                               THUMBNAIL_HEIGHT + 2 * RIM);
  gtk_container_add (GTK_CONTAINER (button), area);
  g_signal_connect (area, "draw", G_CALLBACK (on_draw), tile);
  g_signal_connect (button, "button-press-event", G_CALLBACK (on_pressed), tile);
  gtk_widget_show_all (button);
  return on_click (button, G_CALLBACK (on_clicked), tile);
}
