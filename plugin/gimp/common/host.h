/* What differs between GIMP's versions. This folder is compiled once for each, and calls libgimp directly
 * wherever they agree. An adapter gives handles.h, and implements this header. */
#pragma once

#include <gdk/gdk.h>
#include <gexiv2/gexiv2.h>

#include "handles.h"

/* The number that scripts know an item by. */
int host_item_id (HostItem item);
HostItem host_item_by_id (int id);

/* Of HostImage, newest first. */
GArray *host_images (void);
/* Of HostItem, from the top down: a group's children, or for HOST_NONE the image's own layers. */
GArray *host_layers (HostImage image, HostItem group);

HostItem host_active_layer (HostImage image);
void host_set_active_layer (HostImage image, HostItem layer);
HostItem host_new_group (HostImage image);

/* Returns the drawable itself, unless it has live filters. Then it returns a new layer of the same size that
 * shows them, without the mask. Delete that layer, and then the image that it belongs to. */
HostItem host_apply_filters (HostItem drawable);

/* The profile that describes an image's stored numbers, or NULL for sRGB or its linear light. */
GimpColorProfile *host_profile_of_numbers (HostImage image, gboolean is_linear);

/* The file that an image was opened from or saved as, or NULL. */
char *host_image_path (HostImage image);
/* Returns HOST_NONE if GIMP cannot open the file. `due` gets the EXIF orientation that is left to apply. */
HostImage host_load_image (GFile *file, GExiv2Orientation *due);
/* On failure host_last_error() has GIMP's words. */
gboolean host_save_image (HostImage image, GFile *file);
const char *host_last_error (void);

/* Takes the parasite, which may be NULL, and returns its data as a string, or NULL. */
char *host_parasite_text (GimpParasite *parasite);

/* Starts GTK 3 in GIMP's theme. FALSE if there is no display. */
gboolean host_start_gtk (void);
/* Keeps a dialog above GIMP's window. Call it before any other thread uses libgimp. */
void host_adopt_window (GdkWindow *window);
