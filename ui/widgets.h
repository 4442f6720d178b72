/* Small helpers that the dialog's parts share. */
#pragma once

#include <gtk/gtk.h>

#define MOTLEY_GAP 6

char *motley_without_mnemonic (const char *label);

/* Gives a control its tooltip and accessible name. The label may hold a mnemonic underscore. */
void motley_describe (GtkWidget *control, const char *label, const char *help);

/* A described button of that type, with a mnemonic if its label has an underscore. */
GtkWidget *motley_button (GType type, const char *label, const char *help);
/* The same with an icon in place of the label. */
GtkWidget *motley_icon_button (const char *icon, const char *label, const char *help);
/* Has a click call action (data). Returns the button. */
GtkWidget *motley_on_click (GtkWidget *button, GCallback action, gpointer data);

/* Makes Alt and this key the mnemonic of a described control, and names it in the tooltip. The dialog has
 * more controls than an alphabet has letters. Returns the control. */
GtkWidget *motley_with_key (GtkWidget *control, guint key);

/* Shows a state without the click that would tell of it. */
void motley_show_toggle (GtkWidget *toggle, gboolean active);

/* A mnemonic leaves the focus where it is, perhaps on a number that is typed but not yet entered. */
void motley_enter_typing (GtkWidget *any_widget);

/* A left-aligned label whose mnemonic goes to control. */
GtkWidget *motley_label_for (GtkWidget *control, const char *label);
/* A left-aligned label of plain text that shortens itself rather than widen the window. */
GtkWidget *motley_caption (const char *text);
/* Leaves an equal text alone, which saves a layout and a screen reader's breath. */
void motley_set_text (GtkWidget *label, const char *text);

/* Boxes of the widgets before a NULL. A linked row looks like one control. */
GtkWidget *motley_box (GtkOrientation orientation, int spacing, ...) G_GNUC_NULL_TERMINATED;
#define motley_row(...) motley_box (GTK_ORIENTATION_HORIZONTAL, MOTLEY_GAP, __VA_ARGS__, NULL)
#define motley_column(...) motley_box (GTK_ORIENTATION_VERTICAL, MOTLEY_GAP, __VA_ARGS__, NULL)
#define motley_linked_row(...)                                                                               \
  motley_add_class (motley_box (GTK_ORIENTATION_HORIZONTAL, 0, __VA_ARGS__, NULL), GTK_STYLE_CLASS_LINKED)

/* Scrolls up and down, and follows the focus. It asks for its child's height, up to the most. */
GtkWidget *motley_scroller (GtkWidget *child, int most_height);

/* Shows the widget's children, and leaves the widget itself for gtk_widget_set_visible(). Returns it. */
GtkWidget *motley_shown_on_demand (GtkWidget *widget);

void motley_remove_children (GtkWidget *container);
GtkWidget *motley_add_class (GtkWidget *widget, const char *css_class); /* returns the widget */

/* The widget owns the zeroed state, and frees it with g_free(). */
#define motley_attach_state(widget, Type) ((Type *) motley_set_state (widget, g_new0 (Type, 1)))
gpointer motley_set_state (GtkWidget *widget, gpointer state);
gpointer motley_state (gpointer widget);
