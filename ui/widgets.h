/* Small helpers that the dialog's parts share. */
#pragma once

#include <gtk/gtk.h>

/* Gives a control its tooltip and accessible name. The label may hold a mnemonic underscore. */
void motley_describe (GtkWidget *control, const char *label, const char *help);

/* A left-aligned label whose mnemonic goes to control. */
GtkWidget *motley_label_for (GtkWidget *control, const char *label);

/* A left-aligned label of plain text that shortens itself rather than widen the window. */
GtkWidget *motley_caption (const char *text);

void motley_add_class (GtkWidget *widget, const char *css_class);
