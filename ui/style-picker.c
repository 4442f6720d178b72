#include "style-picker.h"

#include <glib/gi18n-lib.h>

#include "file-chooser.h"
#include "lane.h"
#include "widgets.h"

#define CHOSEN_SIZE 84
#define LISTED_SIZE 56

struct MotleyStylePicker
{
  const MotleyHost *host;
  MotleyStyleFunc changed;
  gpointer data;
  MotleyLane *lane; /* all calls to the host go down it */
  int choices;      /* how many have been made; atomic */
  const char *last_path;
  GtkWidget *box, *button, *popover, *list;
};

/* A call to the host, and its answer. */
typedef struct
{
  MotleyStylePicker *picker;
  int choice;
  MotleyOrigin origin;
  MotleySource *style;
  GPtrArray *layers;
  GError *error;
} Errand;

static void
errand_free (gpointer job)
{
  Errand *errand = job;
  g_clear_pointer (&errand->style, motley_source_unref);
  g_clear_pointer (&errand->layers, g_ptr_array_unref);
  g_clear_error (&errand->error);
  g_free (errand);
}

/* A thumbnail, or an icon in its place, beside a name and a dim second line. */
static GtkWidget *
new_card (GdkPixbuf *thumbnail, int size, const char *name, const char *detail)
{
  GtkWidget *image = thumbnail != NULL
                         ? gtk_image_new_from_pixbuf (thumbnail)
                         : gtk_image_new_from_icon_name ("image-x-generic-symbolic", GTK_ICON_SIZE_DIALOG);
  gtk_widget_set_size_request (image, size, size);

  GtkWidget *second_line = motley_caption (detail);
  motley_add_class (second_line, GTK_STYLE_CLASS_DIM_LABEL);
  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  gtk_widget_set_valign (lines, GTK_ALIGN_CENTER);
  gtk_container_add (GTK_CONTAINER (lines), motley_caption (name));
  gtk_container_add (GTK_CONTAINER (lines), second_line);

  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  gtk_container_add (GTK_CONTAINER (card), image);
  gtk_container_add (GTK_CONTAINER (card), lines);
  return card;
}

static void
show_on_button (MotleyStylePicker *picker, GdkPixbuf *thumbnail, const char *name, const char *detail)
{
  GtkWidget *old = gtk_bin_get_child (GTK_BIN (picker->button));
  if (old != NULL)
    gtk_widget_destroy (old);

  GtkWidget *card = new_card (thumbnail, CHOSEN_SIZE, name, detail);
  gtk_container_add (GTK_CONTAINER (card),
                     gtk_image_new_from_icon_name ("pan-down-symbolic", GTK_ICON_SIZE_BUTTON));
  gtk_container_add (GTK_CONTAINER (picker->button), card);
  gtk_widget_show_all (card);
  atk_object_set_description (gtk_widget_get_accessible (picker->button), name);
}

static void
show_no_style (MotleyStylePicker *picker)
{
  show_on_button (picker, NULL, _ ("No style"), _ ("Choose a layer"));
}

static gboolean
is_newest_choice (Errand *errand)
{
  return errand->choice == g_atomic_int_get (&errand->picker->choices);
}

static void
open_style (gpointer job)
{
  Errand *errand = job;
  const MotleyHost *host = errand->picker->host;
  if (is_newest_choice (errand))
    errand->style = host->open_style (errand->origin, CHOSEN_SIZE, host->data, &errand->error);
}

static void
on_style_opened (gpointer job)
{
  Errand *errand = job;
  MotleyStylePicker *picker = errand->picker;
  if (!is_newest_choice (errand))
    return;

  if (errand->style != NULL)
    show_on_button (picker, errand->style->thumbnail, errand->style->name, errand->style->place);
  else
    show_no_style (picker);
  picker->changed (errand->style, errand->error, picker->data);
}

void
motley_style_picker_choose (MotleyStylePicker *picker, MotleyOrigin origin)
{
  static const MotleyJobSteps steps = { open_style, on_style_opened, errand_free };

  if (origin.path != NULL)
    picker->last_path = origin.path;
  show_on_button (picker, NULL, _ ("Opening…"), "");
  picker->changed (NULL, NULL, picker->data);

  Errand *errand = g_new (Errand, 1);
  *errand = (Errand){ picker, g_atomic_int_add (&picker->choices, 1) + 1, .origin = origin };
  motley_lane_push (picker->lane, &steps, errand);
}

static void
list_layers (gpointer job)
{
  Errand *errand = job;
  errand->layers = errand->picker->host->list_layers (LISTED_SIZE);
}

static GtkWidget *
new_layer_row (const MotleySource *layer)
{
  GtkWidget *card = new_card (layer->thumbnail, LISTED_SIZE, layer->name, layer->place);
  g_object_set (card, "margin", 4, NULL);

  GtkWidget *row = gtk_list_box_row_new ();
  gtk_container_add (GTK_CONTAINER (row), card);
  g_object_set_data (G_OBJECT (row), "layer", GINT_TO_POINTER (layer->origin.layer));
  atk_object_set_name (gtk_widget_get_accessible (row), layer->name);
  atk_object_set_description (gtk_widget_get_accessible (row), layer->place);
  gtk_widget_show_all (row);
  return row;
}

static void
destroy_row (GtkWidget *row, G_GNUC_UNUSED gpointer unused)
{
  gtk_widget_destroy (row);
}

static void
on_layers_listed (gpointer job)
{
  Errand *errand = job;
  MotleyStylePicker *picker = errand->picker;

  gtk_container_foreach (GTK_CONTAINER (picker->list), destroy_row, NULL);
  for (guint i = 0; i < errand->layers->len; i++)
    gtk_container_add (GTK_CONTAINER (picker->list), new_layer_row (errand->layers->pdata[i]));

  GtkListBoxRow *first = gtk_list_box_get_row_at_index (GTK_LIST_BOX (picker->list), 0);
  if (first != NULL && gtk_widget_get_visible (picker->popover))
    gtk_widget_grab_focus (GTK_WIDGET (first));
}

/* The host stays in use behind the dialog, so the layers are listed afresh each time. */
static void
on_list_shown (MotleyStylePicker *picker)
{
  static const MotleyJobSteps steps = { list_layers, on_layers_listed, errand_free };

  gtk_container_foreach (GTK_CONTAINER (picker->list), destroy_row, NULL);
  gtk_widget_set_size_request (picker->popover, gtk_widget_get_allocated_width (picker->button), -1);

  Errand *errand = g_new (Errand, 1);
  *errand = (Errand){ .picker = picker };
  motley_lane_push (picker->lane, &steps, errand);
}

static void
on_layer_picked (MotleyStylePicker *picker, GtkListBoxRow *row)
{
  int layer = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (row), "layer"));
  gtk_widget_hide (picker->popover);
  motley_style_picker_choose (picker, (MotleyOrigin){ .layer = layer });
}

static void
on_open_file (MotleyStylePicker *picker)
{
  g_autofree char *path =
      motley_choose_style_file (GTK_WINDOW (gtk_widget_get_toplevel (picker->box)), picker->last_path);
  if (path != NULL)
    motley_style_picker_choose (picker, (MotleyOrigin){ .path = g_intern_string (path) });
}

static void
build_popover (MotleyStylePicker *picker)
{
  picker->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (picker->list), _ ("Open layers"));
  gtk_list_box_set_placeholder (
      GTK_LIST_BOX (picker->list),
      g_object_new (GTK_TYPE_LABEL, "label", _ ("Looking for layers…"), "margin", 20, "visible", TRUE, NULL));
  g_signal_connect_swapped (picker->list, "row-activated", G_CALLBACK (on_layer_picked), picker);

  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                      "propagate-natural-height", TRUE, "max-content-height",
                                      11 * LISTED_SIZE / 2, "margin", 4, NULL);
  gtk_container_add (GTK_CONTAINER (scroller), picker->list);
  gtk_widget_show_all (scroller);

  picker->popover = gtk_popover_new (picker->button);
  gtk_container_add (GTK_CONTAINER (picker->popover), scroller);
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (picker->button), picker->popover);
  g_signal_connect_swapped (picker->popover, "show", G_CALLBACK (on_list_shown), picker);
}

MotleyStylePicker *
motley_style_picker_new (const MotleyHost *host, MotleyStyleFunc changed, gpointer data)
{
  MotleyStylePicker *picker = g_new (MotleyStylePicker, 1);
  *picker = (MotleyStylePicker){ host, changed, data, .lane = motley_lane_new () };

  picker->button = gtk_menu_button_new ();
  motley_describe (picker->button, _ ("_Style"), _ ("The picture to paint with: a layer of any open image"));
  show_no_style (picker);
  build_popover (picker);

  GtkWidget *open = gtk_button_new_with_mnemonic (_ ("Open _File…"));
  motley_describe (open, _ ("Open _File…"), _ ("Paint with a picture file"));
  g_signal_connect_swapped (open, "clicked", G_CALLBACK (on_open_file), picker);

  GtkWidget *heading = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_box_pack_start (GTK_BOX (heading), motley_label_for (picker->button, _ ("_Style")), TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (heading), open, FALSE, FALSE, 0);

  picker->box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  gtk_container_add (GTK_CONTAINER (picker->box), heading);
  gtk_container_add (GTK_CONTAINER (picker->box), picker->button);
  return picker;
}

GtkWidget *
motley_style_picker_widget (MotleyStylePicker *picker)
{
  return picker->box;
}

void
motley_style_picker_free (MotleyStylePicker *picker)
{
  motley_lane_free (picker->lane);
  g_free (picker);
}
