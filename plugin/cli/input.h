/* A picture file, decoded by libvips. */
#pragma once

#include "icc.h"
#include "metadata.h"
#include "motley.h"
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
void input_unref (Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Input, input_unref)
