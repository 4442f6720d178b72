/* GIMP as a host of core/request: it adds layers and channels to what a request may name. */
#pragma once

#include "host.h"
#include "request/restore.h"

typedef struct
{
  RequestHost base;
  HostImage image;    /* in which names are looked for; may be HOST_NONE */
  HostItem content;   /* over which guides and masks lie; HOST_NONE for the whole image */
  int thumbnail_size; /* of the styles that it opens; 0 for none */
  GString *notices;   /* gets a line for each; if NULL, GIMP shows them */
  gboolean repeats;   /* a style is the layer that was used last, even if another has its tattoo */
} GimpHost;

GimpHost request_host_new (HostImage image, HostItem content);

/* A channel or layer of the image, by its name or its id, or HOST_NONE. */
HostItem request_host_find_item (HostImage image, const char *name);

/* Adds a line to a text. */
void add_notice (GString *notices, const char *line);
