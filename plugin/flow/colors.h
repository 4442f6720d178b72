/* Carries pixels between an image's own colour space and the engine's sRGB. In GIMP 2.10 a buffer's format
 * says nothing of the ICC profile, so babl alone cannot. Only the constructors call libgimp. */
#pragma once

#include "host.h"

typedef struct MotleyColors MotleyColors;

MotleyColors *motley_colors_new_reader (HostImage image);
MotleyColors *motley_colors_new_writer (HostImage image);
void motley_colors_free (MotleyColors *colors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MotleyColors, motley_colors_free)

/* As gegl_buffer_get() and gegl_buffer_set(), with the engine's pixels. */
void motley_colors_read (const MotleyColors *reader, GeglBuffer *buffer, const GeglRectangle *rect,
                         double scale, float *pixels);
void motley_colors_write (const MotleyColors *writer, GeglBuffer *buffer, const GeglRectangle *rect,
                          const float *pixels);
