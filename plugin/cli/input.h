/* A picture file, decoded by libvips. */
#pragma once

#include "icc.h"
#include "metadata.h"
#include "request/source.h"
#include "vips-util.h"

/* It lives as long as either of its pictures, which any thread may read. Take a reference to keep one. */
typedef struct
{
  MotleyPicture *picture; /* in sRGB */
  MotleyPicture *stored;  /* the file's own numbers, before any conversion of colours */
  VipsImage *image; /* in memory and upright, with the file's samples: grey or RGB, perhaps with alpha */
  Colors colors;
  Metadata metadata;
} Input;

Input *input_open (const char *path, GError **error);
/* From an image that is loaded already, such as a frame. The file's bytes give the metadata, and may be
 * empty. */
Input *input_decode (const char *path, VipsImage *loaded, GBytes *file, GError **error);
void input_unref (Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Input, input_unref)

/* Takes the input, and gives NULL for NULL. */
Source *input_to_source (Input *input, const char *path);

/* Reads a file of this size as 8-bit sRGB: with alpha for 4 bands, and laid on white for 3. */
gboolean input_read_bytes (const char *path, int width, int height, int bands, guint8 *samples,
                           GError **error);
