#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/mix.h"
#include "panels.h"

#define MOST_WEIGHTS_HEIGHT 96

typedef struct
{
  DialogState *state;
  GtkWidget *chooser, *title, *mix, *view, *crop, *usage, *heat_map;
  GtkWidget *weights, *weights_label, *rows;
  guint row_count;
  gboolean showing; /* the sliders are being set from the variation, not by the user */
} Panel;

enum
{
  COLUMN_TITLE,
  COLUMN_SLIDER,
  COLUMN_PERCENT,
  COLUMN_REMOVE
};

static guint
row_of (const Panel *panel, GtkWidget *child)
{
  int row;
  gtk_container_child_get (GTK_CONTAINER (panel->rows), child, "top-attach", &row, NULL);
  return row;
}

static GtkWidget *
cell (const Panel *panel, int column, guint row)
{
  return gtk_grid_get_child_at (GTK_GRID (panel->rows), column, (int) row);
}

static void
on_weighed (GtkWidget *slider, Panel *panel)
{
  if (!panel->showing)
    state_set_percent (panel->state, row_of (panel, slider), gtk_range_get_value (GTK_RANGE (slider)));
}

static void
on_removed (GtkWidget *button, Panel *panel)
{
  gtk_widget_grab_focus (panel->chooser);
  state_remove_ingredient (panel->state, row_of (panel, button));
}

static void
add_row (Panel *panel)
{
  GtkWidget *slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 1, 99, 1);
  g_object_set (slider, "draw-value", FALSE, "hexpand", TRUE, NULL);
  gtk_range_set_increments (GTK_RANGE (slider), 5, 10);
  gtk_widget_set_tooltip_text (slider, _ ("This style's share of the result"));
  g_signal_connect (slider, "value-changed", G_CALLBACK (on_weighed), panel);
  GtkWidget *remove = new_icon_button ("window-close-symbolic", "", _ ("Take this style out of the mix"));
  gtk_button_set_relief (GTK_BUTTON (remove), GTK_RELIEF_NONE);
  g_signal_connect (remove, "clicked", G_CALLBACK (on_removed), panel);

  GtkWidget *cells[] = { new_caption (""), slider,
                         g_object_new (GTK_TYPE_LABEL, "width-chars", 4, "xalign", 1.0, NULL), remove };
  for (int column = 0; column < (int) G_N_ELEMENTS (cells); column++)
    gtk_grid_attach (GTK_GRID (panel->rows), cells[column], column, (int) panel->row_count, 1, 1);
  gtk_widget_show_all (panel->rows);
  if (panel->row_count++ == 0)
    gtk_label_set_mnemonic_widget (GTK_LABEL (panel->weights_label), slider);
}

static void
show_weights (Panel *panel, const Variation *variation)
{
  guint count = mix_count (variation->styles);
  gtk_widget_set_visible (panel->weights, count > 1);
  while (panel->row_count > count)
    gtk_grid_remove_row (GTK_GRID (panel->rows), (int) --panel->row_count);
  while (panel->row_count < count)
    add_row (panel);

  panel->showing = TRUE;
  for (guint row = 0; row < count; row++)
    {
      double percent = round (mix_percent (variation, row));
      g_autofree char *title = mix_title (variation, row);
      /* Translators: a number per cent. */
      g_autofree char *share = g_strdup_printf (_ ("%.0f%%"), percent);
      g_autofree char *removal = g_strdup_printf (_ ("Remove “%s”"), title);
      set_label_text (cell (panel, COLUMN_TITLE, row), title);
      set_label_text (cell (panel, COLUMN_PERCENT, row), share);
      gtk_range_set_value (GTK_RANGE (cell (panel, COLUMN_SLIDER, row)), percent);
      atk_object_set_name (gtk_widget_get_accessible (cell (panel, COLUMN_SLIDER, row)), title);
      atk_object_set_name (gtk_widget_get_accessible (cell (panel, COLUMN_REMOVE, row)), removal);
    }
  panel->showing = FALSE;
}

static void
refresh (GtkWidget *box)
{
  Panel *panel = attached_data (box);
  const DialogState *state = panel->state;
  const Variation *variation = state_current (state);
  gboolean has_style = state_has_style (state);

  g_autofree char *titles = mix_titles (variation);
  set_label_text (panel->title, state_status (state)->opening > 0 ? _ ("Opening…")
                                : has_style                       ? titles
                                                                  : _ ("No style"));
  gtk_widget_set_sensitive (panel->mix, has_style);
  gtk_widget_set_sensitive (panel->crop, state_can_crop (state));
  show_toggle (panel->crop, state_is_cropped (state));
  show_toggle (panel->usage, state_tools (state).overlay == OVERLAY_USAGE);
  show_toggle (panel->heat_map, state_tools (state).overlay == OVERLAY_HEAT_MAP);
  show_weights (panel, variation);
}

static void
on_overlay_clicked (Panel *panel, GtkWidget *button)
{
  Overlay overlay = button == panel->usage ? OVERLAY_USAGE : OVERLAY_HEAT_MAP;
  Tools tools = state_tools (panel->state);
  tools.overlay = tools.overlay == overlay ? OVERLAY_NONE : overlay;
  state_set_tools (panel->state, tools);
}

static void
on_crop_clicked (Panel *panel)
{
  state_toggle_crop (panel->state);
  gtk_widget_grab_focus (panel->view);
}

static GtkWidget *
build_heading (Panel *panel, HostTasks *tasks, Samples *samples)
{
  panel->title = new_caption ("");
  panel->chooser = g_object_new (GTK_TYPE_MENU_BUTTON, "hexpand", TRUE, NULL);
  remove_children (panel->chooser);
  gtk_container_add (
      GTK_CONTAINER (panel->chooser),
      new_row (panel->title, gtk_image_new_from_icon_name ("pan-down-symbolic", GTK_ICON_SIZE_BUTTON)));
  describe_control (panel->chooser, _ ("Sty_le"), _ ("Choose the picture to paint with"));
  gallery_attach (panel->chooser, tasks, samples, FALSE);

  panel->mix = new_button (GTK_TYPE_MENU_BUTTON, _ ("Mi_x…"), _ ("Add another style to this one"));
  gallery_attach (panel->mix, tasks, samples, TRUE);
  return new_row (new_label_for (panel->chooser, _ ("Sty_le")), panel->chooser, panel->mix);
}

static GtkWidget *
build_toggles (Panel *panel)
{
  panel->crop = new_button (GTK_TYPE_TOGGLE_BUTTON, _ ("Cro_p"), _ ("Paint with only a part of the style"));
  panel->usage = new_button (GTK_TYPE_TOGGLE_BUTTON, _ ("_Used parts"),
                             _ ("Light up the parts of the style that this variation is made of"));
  panel->heat_map = new_button (GTK_TYPE_TOGGLE_BUTTON, _ ("_Heat map"),
                                _ ("Show where the style's features are strongest, in red"));
  GtkWidget *toggles[] = { on_click (panel->crop, G_CALLBACK (on_crop_clicked), panel),
                           on_click (panel->usage, G_CALLBACK (on_overlay_clicked), panel),
                           on_click (panel->heat_map, G_CALLBACK (on_overlay_clicked), panel) };
  for (guint i = 0; i < G_N_ELEMENTS (toggles); i++)
    gtk_widget_set_hexpand (toggles[i], TRUE);
  return new_linked_row (toggles[0], toggles[1], toggles[2]);
}

GtkWidget *
style_panel_new (DialogState *state, Previews *previews, HostTasks *tasks, Samples *samples)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, GAP);
  Panel *panel = attach_new (box, Panel);
  panel->state = state;
  panel->view = style_view_new (state, previews);
  panel->rows = add_class (gtk_grid_new (), "motley-compact");
  panel->weights_label = add_class (new_label_for (NULL, _ ("_Weights")), GTK_STYLE_CLASS_DIM_LABEL);
  panel->weights = shown_on_demand (new_box (GTK_ORIENTATION_VERTICAL, 0, panel->weights_label,
                                             new_scroller (panel->rows, MOST_WEIGHTS_HEIGHT), NULL));

  GtkWidget *parts[] = { build_heading (panel, tasks, samples), panel->view, build_toggles (panel),
                         panel->weights };
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_container_add (GTK_CONTAINER (box), parts[i]);
  state_watch (state, G_CALLBACK (refresh), box);
  return box;
}
