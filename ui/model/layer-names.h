/* What GIMP's animations say in their layers' names, such as “Frame 2 (40ms) (combine)”. */
#pragma once

#include <glib.h>

typedef enum
{
  DISPOSAL_UNSAID,
  DISPOSAL_COMBINE, /* the layer is laid over the frame before it */
  DISPOSAL_REPLACE,
} Disposal;

/* In milliseconds, or -1 if the name has no timing. */
int layer_name_duration (const char *name);
Disposal layer_name_disposal (const char *name);
/* The name without either. */
char *layer_name_stem (const char *name);

/* Two layers of an image cannot have one name, so a key has its frame's with something after it, such as
 * “copy”. Returns the longest of the stems that the key's name starts with, or NULL. */
const char *layer_name_of_key (const char *key, const GPtrArray *stems);
