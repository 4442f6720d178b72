#include "style-panel.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "gallery.h"
#include "mix.h"
#include "style-view.h"
#include "widgets.h"

#define MOST_WEIGHTS_HEIGHT 96

typedef struct
{
  MotleyStudio *studio;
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
  if (panel->showing)
    return;
  g_autoptr (Variation) basis = motley_history_basis (panel->studio->history);
  double percent = gtk_range_get_value (GTK_RANGE (slider));
  motley_studio_revise (panel->studio, motley_mix_set_percent (basis, row_of (panel, slider), percent),
                        "style-weights");
}

static void
on_removed (GtkWidget *button, Panel *panel)
{
  g_autoptr (Variation) rest =
      motley_mix_remove (motley_studio_current (panel->studio), row_of (panel, button));
  gtk_widget_grab_focus (panel->chooser);
  motley_history_append (panel->studio->history, rest);
  motley_studio_update (panel->studio, "style");
}

static void
add_row (Panel *panel)
{
  GtkWidget *slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 1, 99, 1);
  g_object_set (slider, "draw-value", FALSE, "hexpand", TRUE, NULL);
  gtk_range_set_increments (GTK_RANGE (slider), 5, 10);
  gtk_widget_set_tooltip_text (slider, _ ("This style's share of the result"));
  g_signal_connect (slider, "value-changed", G_CALLBACK (on_weighed), panel);
  GtkWidget *remove = motley_icon_button ("window-close-symbolic", "", _ ("Take this style out of the mix"));
  gtk_button_set_relief (GTK_BUTTON (remove), GTK_RELIEF_NONE);
  g_signal_connect (remove, "clicked", G_CALLBACK (on_removed), panel);

  GtkWidget *cells[] = { motley_caption (""), slider,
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
  guint count = motley_mix_count (variation);
  gtk_widget_set_visible (panel->weights, count > 1);
  while (panel->row_count > count)
    gtk_grid_remove_row (GTK_GRID (panel->rows), (int) --panel->row_count);
  while (panel->row_count < count)
    add_row (panel);

  panel->showing = TRUE;
  for (guint row = 0; row < count; row++)
    {
      double percent = round (motley_mix_percent (variation, row));
      g_autofree char *title = motley_mix_title (variation, row);
      /* Translators: a number per cent. */
      g_autofree char *share = g_strdup_printf (_ ("%.0f%%"), percent);
      g_autofree char *removal = g_strdup_printf (_ ("Remove “%s”"), title);
      motley_set_text (cell (panel, COLUMN_TITLE, row), title);
      motley_set_text (cell (panel, COLUMN_PERCENT, row), share);
      gtk_range_set_value (GTK_RANGE (cell (panel, COLUMN_SLIDER, row)), percent);
      atk_object_set_name (gtk_widget_get_accessible (cell (panel, COLUMN_SLIDER, row)), title);
      atk_object_set_name (gtk_widget_get_accessible (cell (panel, COLUMN_REMOVE, row)), removal);
    }
  panel->showing = FALSE;
}

static void
refresh (GtkWidget *box)
{
  Panel *panel = motley_state (box);
  const MotleyStudio *studio = panel->studio;
  const Variation *variation = motley_studio_current (studio);
  gboolean has_style = motley_studio_has_style (studio);

  g_autofree char *titles = motley_mix_titles (variation);
  motley_set_text (panel->title, studio->opening > 0 ? _ ("Opening…") : has_style ? titles : _ ("No style"));
  gtk_widget_set_sensitive (panel->mix, has_style);
  gtk_widget_set_sensitive (panel->crop, motley_style_view_can_crop (panel->view));
  motley_show_toggle (panel->crop, motley_style_view_is_cropped (panel->view));
  motley_show_toggle (panel->usage, studio->overlay == MOTLEY_OVERLAY_USAGE);
  motley_show_toggle (panel->heat_map, studio->overlay == MOTLEY_OVERLAY_HEAT_MAP);
  show_weights (panel, variation);
}

static void
on_overlay_clicked (Panel *panel, GtkWidget *button)
{
  MotleyOverlay overlay = button == panel->usage ? MOTLEY_OVERLAY_USAGE : MOTLEY_OVERLAY_HEAT_MAP;
  motley_studio_set_overlay (panel->studio,
                             panel->studio->overlay == overlay ? MOTLEY_OVERLAY_NONE : overlay);
}

static GtkWidget *
build_heading (Panel *panel)
{
  panel->title = motley_caption ("");
  panel->chooser = g_object_new (GTK_TYPE_MENU_BUTTON, "hexpand", TRUE, NULL);
  motley_remove_children (panel->chooser);
  gtk_container_add (
      GTK_CONTAINER (panel->chooser),
      motley_row (panel->title, gtk_image_new_from_icon_name ("pan-down-symbolic", GTK_ICON_SIZE_BUTTON)));
  motley_describe (panel->chooser, _ ("Sty_le"), _ ("Choose the picture to paint with"));
  motley_gallery_attach (panel->chooser, panel->studio, FALSE);

  panel->mix = motley_button (GTK_TYPE_MENU_BUTTON, _ ("Mi_x…"), _ ("Add another style to this one"));
  motley_gallery_attach (panel->mix, panel->studio, TRUE);
  return motley_row (motley_label_for (panel->chooser, _ ("Sty_le")), panel->chooser, panel->mix);
}

static GtkWidget *
build_toggles (Panel *panel)
{
  panel->crop =
      motley_button (GTK_TYPE_TOGGLE_BUTTON, _ ("Cro_p"), _ ("Paint with only a part of the style"));
  panel->usage = motley_button (GTK_TYPE_TOGGLE_BUTTON, _ ("_Used parts"),
                                _ ("Light up the parts of the style that this variation is made of"));
  panel->heat_map = motley_button (GTK_TYPE_TOGGLE_BUTTON, _ ("_Heat map"),
                                   _ ("Show where the style's features are strongest, in red"));
  GtkWidget *toggles[] = { motley_on_click (panel->crop, G_CALLBACK (motley_style_view_toggle_crop),
                                            panel->view),
                           motley_on_click (panel->usage, G_CALLBACK (on_overlay_clicked), panel),
                           motley_on_click (panel->heat_map, G_CALLBACK (on_overlay_clicked), panel) };
  for (guint i = 0; i < G_N_ELEMENTS (toggles); i++)
    gtk_widget_set_hexpand (toggles[i], TRUE);
  return motley_linked_row (toggles[0], toggles[1], toggles[2]);
}

GtkWidget *
motley_style_panel_new (MotleyStudio *studio)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, MOTLEY_GAP);
  Panel *panel = motley_attach_state (box, Panel);
  panel->studio = studio;
  panel->view = motley_style_view_new (studio);
  panel->rows = motley_add_class (gtk_grid_new (), "motley-compact");
  panel->weights_label =
      motley_add_class (motley_label_for (NULL, _ ("_Weights")), GTK_STYLE_CLASS_DIM_LABEL);
  panel->weights =
      motley_shown_on_demand (motley_box (GTK_ORIENTATION_VERTICAL, 0, panel->weights_label,
                                          motley_scroller (panel->rows, MOST_WEIGHTS_HEIGHT), NULL));

  GtkWidget *parts[] = { build_heading (panel), panel->view, build_toggles (panel), panel->weights };
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_container_add (GTK_CONTAINER (box), parts[i]);
  motley_studio_watch (studio, G_CALLBACK (refresh), box);
  return box;
}
