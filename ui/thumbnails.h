/* Small pictures in a GtkImage, sharp at any screen scale. The size is the longer side's, on the screen. */
#pragma once

#include <gtk/gtk.h>

/* Holds an icon until it is given a picture. */
GtkWidget *motley_thumbnail_new (int size);

/* The pixbuf is in the screen's own pixels. NULL gives the icon back. */
void motley_thumbnail_show (GtkWidget *thumbnail, GdkPixbuf *pixbuf);
/* Reads the file off the main thread. The path may be NULL. */
void motley_thumbnail_load (GtkWidget *thumbnail, const char *path);
