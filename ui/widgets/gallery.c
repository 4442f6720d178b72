#include <glib/gi18n-lib.h>

#include "panels.h"
#include "request/bundled.h"
#include "request/own-styles.h"

#define COLUMNS 8
#define TILE_SIZE SAMPLE_SIZE
#define MOST_HEIGHT 520

typedef struct
{
  GtkWidget *box, *heading, *grid;
  int count;
} Shelf;

typedef struct
{
  HostTasks *tasks;
  Samples *samples;
  gboolean mixed;
  GtkWidget *popover;
  Shelf media, paintings, own, recent, layers;
} Gallery;

typedef struct
{
  Origin origin;
  GtkWidget *thumbnail;
} Tile;

static void
on_tile_clicked (GtkWidget *tile, Gallery *gallery)
{
  gtk_widget_hide (gallery->popover);
  host_tasks_choose_styles (gallery->tasks, &((Tile *) attached_data (tile))->origin, 1, gallery->mixed);
}

/* Returns its empty thumbnail. */
static GtkWidget *
add_tile (Gallery *gallery, Shelf *shelf, Origin origin, const char *name, const char *place)
{
  GtkWidget *thumbnail = thumbnail_new (TILE_SIZE);
  GtkWidget *caption =
      g_object_new (GTK_TYPE_LABEL, "label", name, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines",
                    2, "ellipsize", PANGO_ELLIPSIZE_END, "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 1,
                    "width-request", TILE_SIZE, NULL);
  GtkWidget *tile = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, NULL);
  gtk_container_add (GTK_CONTAINER (add_class (tile, "motley-choice")), new_column (thumbnail, caption));
  *attach_new (tile, Tile) = (Tile){ origin, thumbnail };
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
  remove_children (shelf->grid);
  gtk_widget_hide (shelf->box);
  shelf->count = 0;
}

/* Takes the paths, and adds them to those shelved. */
static void
shelve_files (Gallery *gallery, Shelf *shelf, GPtrArray *given, GPtrArray *shelved)
{
  g_autoptr (GPtrArray) paths = given;
  clear_shelf (shelf);
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = g_intern_string (paths->pdata[i]);
      g_autofree char *title = title_of_file (path);
      g_autofree char *whole_path = g_filename_display_name (path);
      const char *place = bundled_has (path) ? bundled_painter (path) : whole_path;
      g_ptr_array_add (shelved, (gpointer) path);
      thumbnail_load (add_tile (gallery, shelf, (Origin){ .path = path }, title, place), path);
    }
}

static void
on_layers_listed (const GPtrArray *layers, gpointer data)
{
  Gallery *gallery = data;
  clear_shelf (&gallery->layers);
  for (guint i = 0; i < layers->len; i++)
    {
      const Source *layer = layers->pdata[i];
      thumbnail_show (add_tile (gallery, &gallery->layers, layer->origin, layer->name, layer->place),
                      layer->thumbnail);
    }
}

static void
on_sample_painted (const char *path, cairo_surface_t *sample, gpointer data)
{
  Gallery *gallery = data;
  const Shelf *shelves[] = { &gallery->media, &gallery->paintings, &gallery->own, &gallery->recent };
  for (gsize i = 0; i < G_N_ELEMENTS (shelves); i++)
    for (int k = 0; k < shelves[i]->count; k++)
      {
        GtkWidget *tile = gtk_grid_get_child_at (GTK_GRID (shelves[i]->grid), k % COLUMNS, k / COLUMNS);
        const Tile *own = attached_data (tile);
        if (own->origin.path == path)
          thumbnail_replace (own->thumbnail, sample);
      }
}

/* The host and the folders stay in use behind the dialog, so all is listed afresh each time. */
static void
on_shown (Gallery *gallery)
{
  g_autoptr (GPtrArray) shelved = g_ptr_array_new ();
  shelve_files (gallery, &gallery->media, bundled_list (BUNDLED_MEDIA), shelved);
  shelve_files (gallery, &gallery->paintings, bundled_list (BUNDLED_PAINTINGS), shelved);
  shelve_files (gallery, &gallery->own, own_styles_list (), shelved);
  shelve_files (gallery, &gallery->recent, list_recent_styles (COLUMNS), shelved);
  clear_shelf (&gallery->layers);
  focus_first_tile (GTK_LABEL (gallery->media.heading));
  host_tasks_list_layers (gallery->tasks, TILE_SIZE, on_layers_listed, gallery);
  samples_start (gallery->samples, shelved, on_sample_painted, gallery);
}

static void
on_open_file (Gallery *gallery)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_toplevel (gallery->popover));
  gtk_widget_hide (gallery->popover);
  g_autofree char *path = choose_style_file (window);
  if (path != NULL)
    host_tasks_choose_styles (gallery->tasks, &(Origin){ .path = g_intern_string (path) }, 1, gallery->mixed);
}

static char *
describe_own_folder (void)
{
  /* Windows knows no "~", and its folders never match this. */
  g_autofree char *folder = own_styles_folder (), *home = g_strconcat (g_get_home_dir (), "/", NULL),
                  *brief = g_str_has_prefix (folder, home) ? g_strconcat ("~/", folder + strlen (home), NULL)
                                                           : NULL;
  return g_filename_display_name (brief ?: folder);
}

static GtkWidget *
build_shelf (Shelf *shelf, const char *heading)
{
  shelf->heading = add_class (new_label_for (NULL, heading), "motley-heading");
  g_signal_connect (shelf->heading, "mnemonic-activate", G_CALLBACK (focus_first_tile), NULL);
  shelf->grid = gtk_grid_new ();
  shelf->box = shown_on_demand (new_box (GTK_ORIENTATION_VERTICAL, 2, shelf->heading, shelf->grid, NULL));
  return shelf->box;
}

void
gallery_attach (GtkWidget *menu_button, HostTasks *tasks, Samples *samples, gboolean mixed)
{
  Gallery *gallery = attach_new (menu_button, Gallery);
  *gallery = (Gallery){ tasks, samples, mixed, .popover = gtk_popover_new (menu_button) };

  GtkWidget *shelves = new_column (
      build_shelf (&gallery->media, _ ("_Media")), build_shelf (&gallery->paintings, _ ("P_aintings")),
      build_shelf (&gallery->own, _ ("My li_brary")), build_shelf (&gallery->recent, _ ("R_ecent files")),
      build_shelf (&gallery->layers, _ ("Ope_n layers")));
  g_autofree char *shown = describe_own_folder (),
                  *text = g_strdup_printf (_ ("Drop pictures on this window, or keep them in %s"), shown);
  GtkWidget *hint = new_caption (text);
  GtkWidget *open = new_button (GTK_TYPE_BUTTON, _ ("Open _file…"), _ ("Paint with a picture file"));
  GtkWidget *column = new_column (new_scroller (shelves, MOST_HEIGHT),
                                  new_row (add_class (hint, GTK_STYLE_CLASS_DIM_LABEL),
                                           on_click (open, G_CALLBACK (on_open_file), gallery)));
  g_object_set (column, "margin", 2 * GAP, NULL);
  gtk_widget_show_all (column);

  gtk_container_add (GTK_CONTAINER (gallery->popover), column);
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (menu_button), gallery->popover);
  g_signal_connect_swapped (gallery->popover, "show", G_CALLBACK (on_shown), gallery);
  g_signal_connect_swapped (gallery->popover, "hide", G_CALLBACK (samples_stop), samples);
}
