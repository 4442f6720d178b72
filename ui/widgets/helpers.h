/* Small helpers that the dialog's parts share. */
#pragma once

#include <gtk/gtk.h>

#include "tasks/surfaces.h"

#define GAP 6
/* Marks what is chosen or locked, on any picture and in any theme. */
#define ACCENT 0.21, 0.52, 0.89

char *without_mnemonic (const char *label);

/* Gives a control its tooltip and accessible name. The label may hold a mnemonic underscore. */
void describe_control (GtkWidget *control, const char *label, const char *help);

/* A described button of that type, with a mnemonic if its label has an underscore. */
GtkWidget *new_button (GType type, const char *label, const char *help);
/* The same with an icon in place of the label. */
GtkWidget *new_icon_button (const char *icon, const char *label, const char *help);
/* Has a click call action (data). Returns the button. */
GtkWidget *on_click (GtkWidget *button, GCallback action, gpointer data);

/* Makes Alt and this key the mnemonic of a described control, and names it in the tooltip. It is for controls
 * that have no label, or no free letter in it. Returns the control. */
GtkWidget *with_key (GtkWidget *control, guint key);

/* The same for a key with Ctrl. It clicks a button, and gives any other control the keyboard. */
GtkWidget *with_shortcut (GtkWidget *control, guint key, GdkModifierType modifiers);

/* The step that an arrow key stands for: -1, 0 or 1 to the right and down. */
GdkPoint arrow_of (const GdkEventKey *event);

/* Puts a dot after a button's label if there is a reason, which a screen reader says. */
void show_dot (GtkWidget *button, const char *label, const char *reason);

/* Sets a toggle button without running its action. */
void show_toggle (GtkWidget *toggle, gboolean active);

/* Enters a number that is being typed. A mnemonic needs this, because it leaves the focus where it is. */
void enter_typing (GtkWidget *any_widget);

/* A left-aligned label whose mnemonic goes to control. */
GtkWidget *new_label_for (GtkWidget *control, const char *label);
/* A left-aligned label of plain text that shortens itself rather than widen the window. */
GtkWidget *new_caption (const char *text);
/* Leaves an equal text alone, since setting it would start a layout and have a screen reader say it again. */
void set_label_text (GtkWidget *label, const char *text);

/* Boxes of the widgets before a NULL. A linked row looks like one control. */
GtkWidget *new_box (GtkOrientation orientation, int spacing, ...) G_GNUC_NULL_TERMINATED;
#define new_row(...) new_box (GTK_ORIENTATION_HORIZONTAL, GAP, __VA_ARGS__, NULL)
#define new_column(...) new_box (GTK_ORIENTATION_VERTICAL, GAP, __VA_ARGS__, NULL)
#define new_linked_row(...)                                                                                  \
  add_class (new_box (GTK_ORIENTATION_HORIZONTAL, 0, __VA_ARGS__, NULL), GTK_STYLE_CLASS_LINKED)

/* Scrolls up and down, and follows the focus. It asks for its child's height, up to the most. */
GtkWidget *new_scroller (GtkWidget *child, int most_height);

/* Shows the widget's children, and leaves the widget itself for gtk_widget_set_visible(). Returns it. */
GtkWidget *shown_on_demand (GtkWidget *widget);

void remove_children (GtkWidget *container);
GtkWidget *add_class (GtkWidget *widget, const char *css_class); /* returns the widget */

/* Gives a widget data of its own, and returns the data. attach_new() makes a zeroed structure for it. */
gpointer attach_data (GtkWidget *widget, gpointer data, GDestroyNotify free_data);
#define attach_new(widget, Type) ((Type *) attach_data (widget, g_new0 (Type, 1), g_free))
gpointer attached_data (gpointer widget);

void add_bounds (cairo_t *cr, Bounds bounds);
/* Shrinking is slow, so these return a copy with the pixels that the bounds have on the screen. It belongs to
 * the picture, and lasts until another size is asked for. A thumbnail has one for each use that is named. */
cairo_surface_t *kept_at_size (cairo_surface_t *image, cairo_t *cr, Bounds bounds);
cairo_surface_t *thumbnail_at_size (GdkPixbuf *thumbnail, const char *use, cairo_t *cr, Bounds bounds);
/* Stretches the image over the grey checks that show transparency. */
void paint_on_checks (cairo_t *cr, cairo_surface_t *image, Bounds bounds);
/* Strokes the path in white with a dark rim, so that it shows on any picture. */
void stroke_visibly (cairo_t *cr);
