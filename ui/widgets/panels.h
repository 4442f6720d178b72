/* The parts of the dialog. Each shows the state, and changes it through its functions. */
#pragma once

#include "helpers.h"
#include "model/differences.h"
#include "tasks/host-tasks.h"
#include "tasks/previews.h"
#include "tasks/samples.h"

/* The preview with its tools, and the notices and progress that are laid over it. */
GtkWidget *preview_panel_new (DialogState *state, Previews *previews, HostTasks *tasks);
/* The large picture: the content until there is a preview, then what OK would leave in the image. A second
 * one shows the pinned variation through the same camera. */
GtkWidget *preview_view_new (DialogState *state, Previews *previews, gboolean shows_pinned);
/* The whole picture, small, with the part that the view shows. It appears when that is not all. */
GtkWidget *navigator_new (DialogState *state, Previews *previews);

/* Plays a film, and chooses its keys. It is shown while the subject is one. */
GtkWidget *film_bar_new (DialogState *state, Previews *previews, HostTasks *tasks);

/* The tools that direct. It is shown while one is at hand. */
GtkWidget *toolbox_new (DialogState *state, HostTasks *tasks);
/* Takes the first tool, or puts the one at hand away. */
void toolbox_toggle (DialogState *state);
/* What to do next with the tool at hand, or NULL. */
const char *toolbox_hint (const DialogState *state);

/* The variations, large, in place of the preview and the strip. */
GtkWidget *grid_new (DialogState *state, Previews *previews);

/* The row of variations, made and upcoming, with the buttons that act on the current one. */
GtkWidget *strip_new (DialogState *state, Previews *previews);
/* Gives the keyboard to the current variation. */
void strip_focus (GtkWidget *strip);
/* One thumbnail, with its seed and marks. A click goes to that place of state_go_to(). */
GtkWidget *tile_new (DialogState *state, guint place, gboolean is_in_grid);
/* Shows what is at the tile's place now, and names those differences. It is cheap where nothing has changed.
 */
void tile_refresh (GtkWidget *tile, const Previews *previews, Differences differences);

/* A seed, or for a relative such as “3 → 7”. */
char *describe_seed (const MotleyParams *params);
/* What the variation has in those respects; perhaps nothing. */
char *describe_differences (const Variation *variation, Differences differences, const char *separator);
/* The styles, then a line for each main setting and for any other that is not at its default. */
char *describe_variation (const Variation *variation);

/* The style, the settings and Reroll. */
GtkWidget *sidebar_new (DialogState *state, Previews *previews, HostTasks *tasks, Samples *samples);
/* Applies the current look to many pictures. Returns when the user closes it. */
void many_dialog_run (GtkWindow *parent, HostTasks *tasks, gboolean is_film);

/* A control for each of the group's rows in the settings table. They store exactly the numbers they show. */
GtkWidget *controls_new (DialogState *state, MotleyParamGroup group);
/* A button whose popover applies, saves and deletes named presets. */
GtkWidget *preset_menu_new (DialogState *state, HostTasks *tasks);

/* Shows the styles, and lets the user choose, mix, weigh and crop them. */
GtkWidget *style_panel_new (DialogState *state, Previews *previews, HostTasks *tasks, Samples *samples);
/* The style's pictures side by side, under the chosen overlay. Dragging over one crops it. */
GtkWidget *style_view_new (DialogState *state, Previews *previews);
/* Gives a menu button a popover of styles: bundled ones, the user's own, recent files, open layers and any
 * other file. The one chosen takes the place of the current styles, or is mixed with them. */
void gallery_attach (GtkWidget *menu_button, HostTasks *tasks, Samples *samples, gboolean mixed);

/* Asks for a picture file. Returns its path, or NULL. */
char *choose_style_file (GtkWindow *parent);
/* Recent styles are in the desktop's list, so its privacy settings apply. NULL and bundled paintings are
 * ignored. */
void note_recent_style (const char *path);
/* The paths of those that still exist, newest first. */
GPtrArray *list_recent_styles (guint most);

/* A GtkImage that is sharp at any screen scale, and holds an icon until it is given a picture. */
GtkWidget *thumbnail_new (int size);
/* The pixbuf is in the screen's own pixels. NULL gives the icon back. */
void thumbnail_show (GtkWidget *thumbnail, GdkPixbuf *pixbuf);
/* Reads the file off the main thread. The path may be NULL. */
void thumbnail_load (GtkWidget *thumbnail, const char *path);
/* Shows the surface, and gives up reading any file. */
void thumbnail_replace (GtkWidget *thumbnail, cairo_surface_t *surface);
