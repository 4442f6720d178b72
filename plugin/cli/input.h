/* A picture file, decoded by libvips. */
#pragma once

#include "motley.h"
#include "vips-util.h"

typedef struct
{
  VipsImage *original;    /* for its metadata */
  VipsImage *srgb;        /* in memory and upright: RGB or RGBA, of 8 or 16 bits */
  gboolean converted;     /* from the original's RGB profile */
  MotleyPicture *picture; /* usable while the input is */
} Input;

Input *input_open (const char *path, GError **error);
void input_free (Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Input, input_free)
