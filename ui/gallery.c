#include "gallery.h"

#include <glib/gi18n-lib.h>

#include "errands.h"
#include "file-chooser.h"
#include "recent.h"
#include "request/bundled.h"
#include "thumbnails.h"
#include "widgets.h"

#define COLUMNS 8
#define TILE_SIZE 88
#define MOST_HEIGHT 490

typedef struct
{
  GtkWidget *box, *heading, *grid;
  int count;
} Shelf;

typedef struct
{
  MotleyStudio *studio;
  gboolean mixed;
  GtkWidget *popover;
  Shelf paintings, recent, layers;
} Gallery;

static void
on_tile_clicked (GtkWidget *tile, Gallery *gallery)
{
  gtk_widget_hide (gallery->popover);
  motley_errand_choose_styles (gallery->studio, motley_state (tile), 1, gallery->mixed);
}

/* Returns its empty thumbnail. */
static GtkWidget *
add_tile (Gallery *gallery, Shelf *shelf, Origin origin, const char *name, const char *place)
{
  GtkWidget *thumbnail = motley_thumbnail_new (TILE_SIZE);
  GtkWidget *caption =
      g_object_new (GTK_TYPE_LABEL, "label", name, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines",
                    2, "ellipsize", PANGO_ELLIPSIZE_END, "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 1,
                    "width-request", TILE_SIZE, NULL);
  GtkWidget *tile = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, NULL);
  gtk_container_add (GTK_CONTAINER (motley_add_class (tile, "motley-choice")),
                     motley_column (thumbnail, caption));
  *motley_attach_state (tile, Origin) = origin;
  g_signal_connect (tile, "clicked", G_CALLBACK (on_tile_clicked), gallery);

  g_autofree char *tooltip = g_strjoin ("\n", name, place, NULL);
  gtk_widget_set_tooltip_text (tile, tooltip);
  atk_object_set_name (gtk_widget_get_accessible (tile), name);

  if (shelf->count == 0)
    gtk_label_set_mnemonic_widget (GTK_LABEL (shelf->heading), tile);
  gtk_grid_attach (GTK_GRID (shelf->grid), tile, shelf->count % COLUMNS, shelf->count / COLUMNS, 1, 1);
  shelf->count++;
  gtk_widget_show_all (tile);
  gtk_widget_show (shelf->box);
  return thumbnail;
}

/* A shelf's mnemonic leads to its first tile, and must not choose it. */
static gboolean
focus_first_tile (GtkLabel *heading)
{
  gtk_widget_grab_focus (gtk_label_get_mnemonic_widget (heading));
  return GDK_EVENT_STOP;
}

static void
clear_shelf (Shelf *shelf)
{
  motley_remove_children (shelf->grid);
  gtk_widget_hide (shelf->box);
  shelf->count = 0;
}

static void
shelve_files (Gallery *gallery, Shelf *shelf, const GPtrArray *paths)
{
  clear_shelf (shelf);
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = g_intern_string (paths->pdata[i]);
      g_autofree char *title = title_of_file (path);
      g_autofree char *whole_path = g_filename_display_name (path);
      const char *place = shelf == &gallery->paintings ? "Vincent van Gogh" : whole_path;
      motley_thumbnail_load (add_tile (gallery, shelf, (Origin){ .path = path }, title, place), path);
    }
}

typedef struct
{
  Gallery *gallery;
  const MotleyStudio *studio;
  GPtrArray *layers;
} Listing;

static void
list_layers (gpointer job)
{
  Listing *listing = job;
  listing->layers = listing->studio->services->list_layers (TILE_SIZE * listing->studio->screen_scale);
}

static void
on_layers_listed (gpointer job)
{
  const Listing *listing = job;
  Gallery *gallery = listing->gallery;
  clear_shelf (&gallery->layers);
  for (guint i = 0; i < listing->layers->len; i++)
    {
      const Source *layer = listing->layers->pdata[i];
      motley_thumbnail_show (add_tile (gallery, &gallery->layers, layer->origin, layer->name, layer->place),
                             layer->thumbnail);
    }
}

static void
listing_free (gpointer job)
{
  g_ptr_array_unref (((Listing *) job)->layers);
  g_free (job);
}

/* The host stays in use behind the dialog, so the layers are listed afresh each time. */
static void
on_shown (Gallery *gallery)
{
  static const MotleyJobSteps steps = { list_layers, on_layers_listed, listing_free };

  g_autoptr (GPtrArray) paintings = bundled_list (), recent = motley_list_recent_styles (COLUMNS);
  if (gallery->paintings.count == 0)
    shelve_files (gallery, &gallery->paintings, paintings);
  shelve_files (gallery, &gallery->recent, recent);
  clear_shelf (&gallery->layers);
  focus_first_tile (GTK_LABEL (gallery->paintings.heading));

  Listing *listing = g_new (Listing, 1);
  *listing = (Listing){ gallery, gallery->studio, NULL };
  motley_lane_push (gallery->studio->errands, &steps, listing);
}

static void
on_open_file (Gallery *gallery)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_toplevel (gallery->popover));
  gtk_widget_hide (gallery->popover);
  g_autoptr (GPtrArray) recent = motley_list_recent_styles (1);
  g_autofree char *path = motley_choose_style_file (window, recent->len > 0 ? recent->pdata[0] : NULL);
  if (path != NULL)
    motley_errand_choose_styles (gallery->studio, &(Origin){ .path = g_intern_string (path) }, 1,
                                 gallery->mixed);
}

static GtkWidget *
build_shelf (Shelf *shelf, const char *heading)
{
  shelf->heading = motley_add_class (motley_label_for (NULL, heading), "motley-heading");
  g_signal_connect (shelf->heading, "mnemonic-activate", G_CALLBACK (focus_first_tile), NULL);
  shelf->grid = gtk_grid_new ();
  shelf->box =
      motley_shown_on_demand (motley_box (GTK_ORIENTATION_VERTICAL, 2, shelf->heading, shelf->grid, NULL));
  return shelf->box;
}

void
motley_gallery_attach (GtkWidget *menu_button, MotleyStudio *studio, gboolean mixed)
{
  Gallery *gallery = motley_attach_state (menu_button, Gallery);
  *gallery = (Gallery){ studio, mixed, .popover = gtk_popover_new (menu_button) };

  GtkWidget *shelves = motley_column (build_shelf (&gallery->paintings, _ ("P_aintings")),
                                      build_shelf (&gallery->recent, _ ("R_ecent files")),
                                      build_shelf (&gallery->layers, _ ("Ope_n layers")));
  GtkWidget *hint = motley_caption (_ ("You can also drop pictures, or a folder of them, on this window."));
  GtkWidget *open = motley_button (GTK_TYPE_BUTTON, _ ("Open _file…"), _ ("Paint with a picture file"));
  GtkWidget *column = motley_column (motley_scroller (shelves, MOST_HEIGHT),
                                     motley_row (motley_add_class (hint, GTK_STYLE_CLASS_DIM_LABEL),
                                                 motley_on_click (open, G_CALLBACK (on_open_file), gallery)));
  g_object_set (column, "margin", 2 * MOTLEY_GAP, NULL);
  gtk_widget_show_all (column);

  gtk_container_add (GTK_CONTAINER (gallery->popover), column);
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (menu_button), gallery->popover);
  g_signal_connect_swapped (gallery->popover, "show", G_CALLBACK (on_shown), gallery);
}

static void
on_dropped (MotleyStudio *studio, G_GNUC_UNUSED GdkDragContext *context, G_GNUC_UNUSED int x,
            G_GNUC_UNUSED int y, const GtkSelectionData *dropped)
{
  g_auto (GStrv) uris = gtk_selection_data_get_uris (dropped);
  g_autoptr (GArray) origins = g_array_new (FALSE, FALSE, sizeof (Origin));
  for (char **uri = uris; uri != NULL && *uri != NULL; uri++)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (*uri);
      Origin origin = { .path = g_intern_string (g_file_peek_path (file)) };
      if (origin.path == NULL)
        {
          motley_studio_tell (studio, _ ("Motley opens files on this computer only. Save the picture first."),
                              TRUE);
          return;
        }
      g_array_append_val (origins, origin);
    }
  if (origins->len > 0)
    motley_errand_choose_styles (studio, (Origin *) origins->data, origins->len, FALSE);
}

void
motley_accept_dropped_styles (GtkWidget *widget, MotleyStudio *studio)
{
  gtk_drag_dest_set (widget, GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_dest_add_uri_targets (widget);
  g_signal_connect_swapped (widget, "drag-data-received", G_CALLBACK (on_dropped), studio);
}
