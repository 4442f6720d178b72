/* Shows the style, and lets the user take another from an open layer or a file. */
#pragma once

#include <gtk/gtk.h>

#include "source.h"

typedef struct MotleyStylePicker MotleyStylePicker;

/* Called with neither when a style starts to open, then with the style or an error. */
typedef void (*MotleyStyleFunc) (MotleySource *style, const GError *error, gpointer data);

MotleyStylePicker *motley_style_picker_new (const MotleyHost *host, MotleyStyleFunc changed, gpointer data);
GtkWidget *motley_style_picker_widget (MotleyStylePicker *picker);

/* Does what the user's choosing origin would do. The newest choice wins. */
void motley_style_picker_choose (MotleyStylePicker *picker, MotleyOrigin origin);

/* Waits for the host's call in hand. Destroy the widget first. */
void motley_style_picker_free (MotleyStylePicker *picker);
