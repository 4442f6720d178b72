/* Carries pixels between an image's own colour space and the engine's sRGB, clipping nothing. It goes by the
 * image's profile, of which a buffer's format says nothing in GIMP 2.10, and in GIMP 3 only if babl can model
 * it. Only the constructors call libgimp. */
#pragma once

#include "host.h"

typedef struct MotleyColors MotleyColors;

/* For buffers of one format, which hold the image's own numbers. */
MotleyColors *motley_colors_new_reader (HostImage image, const Babl *stored);
MotleyColors *motley_colors_new_writer (HostImage image, const Babl *stored);
void motley_colors_free (MotleyColors *colors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MotleyColors, motley_colors_free)

/* As gegl_buffer_get() and gegl_buffer_set(), with the engine's pixels. */
void motley_colors_read (const MotleyColors *reader, GeglBuffer *buffer, const GeglRectangle *rect,
                         double scale, float *pixels);
void motley_colors_write (const MotleyColors *writer, GeglBuffer *buffer, const GeglRectangle *rect,
                          const float *pixels);

/* In the same layout, but the image's own numbers: unlike any conversion of them, they are the same in each
 * run. */
void motley_colors_read_stored (const MotleyColors *reader, GeglBuffer *buffer, const GeglRectangle *rect,
                                float *pixels);
