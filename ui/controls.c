#include "controls.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "previewer.h"
#include "widgets.h"

#define DECIMALS 2
#define SLIDER_STEPS 50  /* for the arrow keys */
#define SEED_TO_MORE 120 /* pixels from the top of the seed's row to the further settings, roughly */

typedef struct
{
  MotleyParams *params;
  MotleyChangedFunc changed;
  gpointer data;
  GPtrArray *rows;
  gboolean showing; /* the widgets are being set from params, not by the user */
} Controls;

typedef struct
{
  Controls *controls;
  const MotleyParamInfo *info;
  GtkWidget *box;
  GtkWidget *field;  /* a spin button, switch or menu */
  GtkWidget *slider; /* for a real number only */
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
  double top = to_slider (row, motley_params_slider_top (row->controls->params, row->info));
  double step = MAX ((top - lowest) / SLIDER_STEPS, pow (10, -DECIMALS));
  double round_step = pow (10, round (log10 (step)));
  gtk_spin_button_set_increments (GTK_SPIN_BUTTON (row->field), round_step, 10 * round_step);
  gtk_adjustment_configure (gtk_range_get_adjustment (GTK_RANGE (row->slider)), to_slider (row, value),
                            lowest, top, step, 5 * step, 0);
}

static void
show_row (const Row *row)
{
  const MotleyParams *params = row->controls->params;
  double value = motley_params_get (params, row->info);

  gtk_widget_set_sensitive (row->box, motley_params_uses (params, row->info));
  if (row->info->kind == MOTLEY_PARAM_SWITCH)
    gtk_switch_set_active (GTK_SWITCH (row->field), value != 0);
  else if (row->info->kind == MOTLEY_PARAM_CHOICE)
    gtk_combo_box_set_active (GTK_COMBO_BOX (row->field), (int) value);
  else
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (row->field), value);

  if (row->slider != NULL)
    show_slider (row, value);
}

/* One setting can change another's default, range or use, so all are shown again. */
static void
show_params (Controls *controls)
{
  controls->showing = TRUE;
  for (guint i = 0; i < controls->rows->len; i++)
    show_row (controls->rows->pdata[i]);
  controls->showing = FALSE;
}

static void
change (const Row *row, double value, const char *cause)
{
  Controls *controls = row->controls;
  if (controls->showing)
    return;

  double unit = row->info->kind == MOTLEY_PARAM_REAL ? pow (10, DECIMALS) : 1;
  value = round (value * unit) / unit;
  gboolean changed = value != motley_params_get (controls->params, row->info)
                     && motley_params_set (controls->params, row->info, value, NULL);

  /* Their scales differ from one method to the next. */
  if (changed && row->info->offset == offsetof (MotleyParams, method))
    controls->params->diversity = controls->params->strength = MOTLEY_METHOD_DEFAULT;

  show_params (controls);
  if (changed)
    controls->changed (cause, controls->data);
}

static void
on_spun (GtkSpinButton *field, Row *row)
{
  change (row, gtk_spin_button_get_value (field), row->info->name);
}

static void
on_slid (GtkRange *slider, Row *row)
{
  double position = gtk_range_get_value (slider);
  change (row, row->info->logarithmic ? exp2 (position) : position, row->info->name);
}

static void
on_switched (GtkSwitch *field, G_GNUC_UNUSED GParamSpec *property, Row *row)
{
  change (row, gtk_switch_get_active (field), row->info->name);
}

static void
on_chosen (GtkComboBox *field, Row *row)
{
  change (row, gtk_combo_box_get_active (field), row->info->name);
}

static void
on_reroll (Row *seed_row)
{
  gtk_spin_button_update (GTK_SPIN_BUTTON (seed_row->field)); /* a seed may be typed but not yet entered */
  change (seed_row, motley_next_seed (seed_row->controls->params->seed), "reroll");
}

/* Left to itself, a button waits for the key's release and drops presses that come meanwhile. */
static gboolean
click_at_once (GtkButton *button)
{
  gtk_button_clicked (button);
  return GDK_EVENT_STOP;
}

static GtkWidget *
new_field (Row *row)
{
  const MotleyParamInfo *info = row->info;
  GtkWidget *field;

  if (info->kind == MOTLEY_PARAM_SWITCH)
    {
      field = gtk_switch_new ();
      g_signal_connect (field, "notify::active", G_CALLBACK (on_switched), row);
    }
  else if (info->kind == MOTLEY_PARAM_CHOICE)
    {
      field = gtk_combo_box_text_new ();
      for (const MotleyChoice *choice = info->choices; choice->name != NULL; choice++)
        gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (field), _ (choice->label));
      g_signal_connect (field, "changed", G_CALLBACK (on_chosen), row);
    }
  else
    {
      int decimals = info->kind == MOTLEY_PARAM_REAL ? DECIMALS : 0;
      field = gtk_spin_button_new_with_range (info->lowest, info->highest, pow (10, -decimals));
      g_object_set (field, "digits", decimals, "width-chars", 5, "max-width-chars", 5, "xalign", 1.0, NULL);
      g_signal_connect (field, "value-changed", G_CALLBACK (on_spun), row);
    }
  return field;
}

static GtkWidget *
new_slider (Row *row)
{
  GtkWidget *slider = gtk_scale_new (GTK_ORIENTATION_HORIZONTAL, NULL);
  g_object_set (slider, "draw-value", FALSE, "round-digits", -1, NULL);
  motley_describe (slider, _ (row->info->label), _ (row->info->help));
  g_signal_connect (slider, "value-changed", G_CALLBACK (on_slid), row);
  return slider;
}

static GtkWidget *
new_reroll (Row *seed_row)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (_ ("_Reroll"));
  motley_describe (button, _ ("_Reroll"), _ ("Paint another variation, with the next seed"));
  motley_add_class (button, GTK_STYLE_CLASS_SUGGESTED_ACTION);
  gtk_widget_set_margin_top (button, 8);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_reroll), seed_row);
  g_signal_connect (button, "mnemonic-activate", G_CALLBACK (click_at_once), NULL);
  return button;
}

/* The label and the field share a line. A slider, or the seed's Reroll, goes under them. */
static GtkWidget *
new_row (Controls *controls, const MotleyParamInfo *info)
{
  Row *row = g_new0 (Row, 1);
  g_ptr_array_add (controls->rows, row);
  row->controls = controls;
  row->info = info;
  row->field = new_field (row);
  motley_describe (row->field, _ (info->label), _ (info->help));
  if (info->kind == MOTLEY_PARAM_REAL)
    row->slider = new_slider (row);

  GtkWidget *label = motley_label_for (row->slider != NULL ? row->slider : row->field, _ (info->label));
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_box_pack_start (GTK_BOX (line), label, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (line), row->field, FALSE, FALSE, 0);

  row->box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_container_add (GTK_CONTAINER (row->box), line);
  if (row->slider != NULL)
    gtk_container_add (GTK_CONTAINER (row->box), row->slider);
  if (info->offset == offsetof (MotleyParams, seed))
    gtk_container_add (GTK_CONTAINER (row->box), new_reroll (row));
  return row->box;
}

static GtkWidget *
new_group (Controls *controls, MotleyParamGroup group)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  for (const MotleyParamInfo *info = motley_param_table (); info->name != NULL; info++)
    if (info->group == group && info->kind != MOTLEY_PARAM_TEXT)
      gtk_container_add (GTK_CONTAINER (box), new_row (controls, info));
  return box;
}

/* The further settings unfold below the window's edge, so bring them up, as far as leaves Reroll in view. */
static void
scroll_to_unfolded (GtkWidget *more, const GdkRectangle *place)
{
  g_signal_handlers_disconnect_by_func (more, scroll_to_unfolded, NULL);
  GtkWidget *scroller = gtk_widget_get_ancestor (more, GTK_TYPE_SCROLLED_WINDOW);
  if (scroller != NULL)
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)),
                               place->y - SEED_TO_MORE, place->y + place->height);
}

static void
on_folded_or_unfolded (GtkExpander *expander, G_GNUC_UNUSED GParamSpec *property, GtkWidget *more)
{
  if (gtk_expander_get_expanded (expander))
    g_signal_connect (more, "size-allocate", G_CALLBACK (scroll_to_unfolded), NULL);
}

static void
controls_free (gpointer data)
{
  Controls *controls = data;
  g_ptr_array_unref (controls->rows);
  g_free (controls);
}

GtkWidget *
motley_controls_new (MotleyParams *params, MotleyChangedFunc changed, gpointer data)
{
  Controls *controls = g_new (Controls, 1);
  *controls = (Controls){ params, changed, data, g_ptr_array_new_with_free_func (g_free), FALSE };

  GtkWidget *box = new_group (controls, MOTLEY_GROUP_MAIN);
  g_object_set_data_full (G_OBJECT (box), "controls", controls, controls_free);

  GtkWidget *more = new_group (controls, MOTLEY_GROUP_MORE);
  GtkWidget *expander = gtk_expander_new_with_mnemonic (_ ("More settin_gs"));
  motley_describe (expander, _ ("More settin_gs"), _ ("Show or hide the method and the finer settings"));
  gtk_widget_set_margin_top (more, 8);
  gtk_widget_set_margin_top (expander, 8);
  gtk_container_add (GTK_CONTAINER (expander), more);
  g_signal_connect (expander, "notify::expanded", G_CALLBACK (on_folded_or_unfolded), more);
  gtk_container_add (GTK_CONTAINER (box), expander);

  show_params (controls);
  return box;
}
