/* Finds and opens pictures: GIMP's layers, and files, which GIMP loads. Size 0 makes no thumbnail. */
#pragma once

#include "host.h"
#include "request/source.h"

/* Its file's name, or else what GIMP calls it. */
char *name_of_image (HostImage image);

Source *source_open_content (HostItem layer, int thumbnail_size, GError **error);
/* All that shows in the layer's image, apart from Motley's results. */
Source *source_open_visible (HostItem layer, int thumbnail_size, GError **error);

/* A file's composite. */
Source *source_open_file (const char *path, int thumbnail_size, GError **error);

/* The selection limits it, except in the content's image, where it marks what to paint. */
Source *source_open_style_layer (HostItem layer, HostImage content_image, int thumbnail_size, GError **error);

/* Every layer and group of every open image, unopened, newest image first. */
GPtrArray *list_layers (int thumbnail_size);

/* The active layer of the newest other image, or nowhere. */
Origin suggest_style (HostImage content_image);
