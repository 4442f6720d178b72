#include <glib/gi18n-lib.h>
#include <math.h>

#include "panels.h"

#define DECIMALS 2
#define SLIDER_STEPS 50 /* for the arrow keys */

typedef struct
{
  DialogState *state;
  const MotleyParamInfo *info;
  GtkWidget *label;
  GtkWidget *field;  /* a spin button, switch or menu */
  GtkWidget *slider; /* for a real number only */
  MotleyParams shown;
  gboolean showing; /* the widgets are being set from the variation, not by the user */
} Row;

static double
to_slider (const Row *row, double value)
{
  return row->info->logarithmic ? log2 (value) : value;
}

static void
show_slider (const Row *row, double value)
{
  double lowest = to_slider (row, row->info->lowest);
  double top = to_slider (row, motley_params_slider_top (&row->shown, row->info));
  double step = MAX ((top - lowest) / SLIDER_STEPS, pow (10, -DECIMALS));
  double round_step = pow (10, round (log10 (step)));
  gtk_spin_button_set_increments (GTK_SPIN_BUTTON (row->field), round_step, 10 * round_step);
  gtk_adjustment_configure (gtk_range_get_adjustment (GTK_RANGE (row->slider)), to_slider (row, value),
                            lowest, top, step, 5 * step, 0);
}

static void
show_row (Row *row)
{
  row->shown = state_current (row->state)->params;
  double value = motley_params_get (&row->shown, row->info);
  row->showing = TRUE;
  if (GTK_IS_SWITCH (row->field))
    gtk_switch_set_active (GTK_SWITCH (row->field), value != 0);
  else if (GTK_IS_COMBO_BOX (row->field))
    gtk_combo_box_set_active (GTK_COMBO_BOX (row->field), (int) value);
  else
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (row->field), value);
  if (row->slider != NULL)
    show_slider (row, value);
  row->showing = FALSE;

  GtkWidget *parts[] = { row->label, row->field, row->slider };
  for (guint i = 0; i < G_N_ELEMENTS (parts) && parts[i] != NULL; i++)
    gtk_widget_set_sensitive (parts[i], motley_params_uses (&row->shown, row->info));
}

/* A row is left alone unless its value, range or use has changed, since the user may be typing in it. */
static void
refresh (GtkWidget *field)
{
  Row *row = attached_data (field);
  const MotleyParams *params = &state_current (row->state)->params, *shown = &row->shown;
  if (motley_params_get (params, row->info) != motley_params_get (shown, row->info)
      || motley_params_slider_top (params, row->info) != motley_params_slider_top (shown, row->info)
      || motley_params_uses (params, row->info) != motley_params_uses (shown, row->info))
    show_row (row);
}

static void
change (Row *row, double value)
{
  double unit = row->info->kind == MOTLEY_PARAM_REAL ? pow (10, DECIMALS) : 1;
  value = round (value * unit) / unit;
  /* A recipe may have more decimals than a field, which rounds them as it loses the focus. */
  if (!row->showing
      && fabs (value - motley_params_get (&state_current (row->state)->params, row->info)) * unit >= 0.501)
    state_set_setting (row->state, row->info, value);
}

static void
on_edited (Row *row)
{
  change (row, GTK_IS_SWITCH (row->field)      ? gtk_switch_get_active (GTK_SWITCH (row->field))
               : GTK_IS_COMBO_BOX (row->field) ? gtk_combo_box_get_active (GTK_COMBO_BOX (row->field))
                                               : gtk_spin_button_get_value (GTK_SPIN_BUTTON (row->field)));
}

static void
on_slid (GtkRange *slider, Row *row)
{
  double position = gtk_range_get_value (slider);
  change (row, row->info->logarithmic ? exp2 (position) : position);
}

static GtkWidget *
new_field (Row *row)
{
  const MotleyParamInfo *info = row->info;
  GtkWidget *field;

  if (info->kind == MOTLEY_PARAM_SWITCH && info->choices == NULL)
    {
      field = g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_END, NULL);
      g_signal_connect_swapped (field, "notify::active", G_CALLBACK (on_edited), row);
    }
  else if (info->choices != NULL)
    {
      field = gtk_combo_box_text_new ();
      for (const MotleyChoice *choice = info->choices; choice->name != NULL; choice++)
        gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (field), _ (choice->label));
      g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (field));
      g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
      g_object_set (field, "popup-fixed-width", FALSE, NULL);
      g_signal_connect_swapped (field, "changed", G_CALLBACK (on_edited), row);
    }
  else
    {
      int decimals = info->kind == MOTLEY_PARAM_REAL ? DECIMALS : 0;
      field = gtk_spin_button_new_with_range (info->lowest, info->highest, pow (10, -decimals));
      g_object_set (field, "digits", decimals, "width-chars", 5, "max-width-chars", 5, "xalign", 1.0, NULL);
      g_signal_connect_swapped (field, "value-changed", G_CALLBACK (on_edited), row);
    }
  return field;
}

static GtkWidget *
new_slider (Row *row)
{
  GtkWidget *slider = gtk_scale_new (GTK_ORIENTATION_HORIZONTAL, NULL);
  g_object_set (slider, "draw-value", FALSE, "round-digits", -1, NULL);
  describe_control (slider, _ (row->info->label), _ (row->info->help));
  g_signal_connect (slider, "value-changed", G_CALLBACK (on_slid), row);
  return slider;
}

/* A main setting has a slider of the full width, on a second line. The others take one line each. */
static void
add_row (GtkGrid *grid, int top, DialogState *state, const MotleyParamInfo *info)
{
  Row *row = g_new (Row, 1);
  *row = (Row){ state, .info = info };
  row->field = new_field (row);
  attach_data (row->field, row, g_free);
  describe_control (row->field, _ (info->label), _ (info->help));
  gtk_widget_set_valign (row->field, GTK_ALIGN_CENTER);
  row->slider = info->kind == MOTLEY_PARAM_REAL ? new_slider (row) : NULL;
  row->label = new_label_for (row->slider != NULL ? row->slider : row->field, _ (info->label));

  gtk_grid_attach (grid, row->label, 0, top, 1, 1);
  gtk_grid_attach (grid, row->field, row->slider != NULL ? 2 : 1, top, row->slider != NULL ? 1 : 2, 1);
  if (row->slider != NULL && info->group == MOTLEY_GROUP_MAIN)
    gtk_grid_attach (grid, row->slider, 0, top + 1, 3, 1);
  else if (row->slider != NULL)
    gtk_grid_attach (grid, row->slider, 1, top, 1, 1);
  gtk_widget_set_hexpand (row->label, info->group == MOTLEY_GROUP_MAIN);
  if (row->slider != NULL)
    gtk_widget_set_hexpand (row->slider, info->group != MOTLEY_GROUP_MAIN);

  show_row (row);
  state_watch (state, G_CALLBACK (refresh), row->field);
}

GtkWidget *
controls_new (DialogState *state, MotleyParamGroup group)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 4, "row-spacing",
                                  group == MOTLEY_GROUP_MAIN ? 0 : 2, NULL);
  int top = 0;
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if (info->group == group && info->kind != MOTLEY_PARAM_TEXT)
      add_row (GTK_GRID (grid), 2 * top++, state, info);
  return add_class (grid, "motley-compact");
}
