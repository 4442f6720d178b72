/* Converts pixels between an image's own colour space and the engine's sRGB, and clips nothing. babl only
 * fetches the stored numbers. It picks among its conversions by timing them, and they differ in the last bit,
 * which is enough to change a stroke. Only the constructor calls libgimp. */
#pragma once

#include "host.h"

typedef struct ImageColors ImageColors;

/* For buffers of one format, which hold the image's own numbers. */
ImageColors *image_colors_new (HostImage image, const Babl *stored);
void image_colors_free (ImageColors *colors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ImageColors, image_colors_free)

/* As gegl_buffer_get() and gegl_buffer_set(), with the engine's pixels. */
void image_colors_read (const ImageColors *colors, GeglBuffer *buffer, const GeglRectangle *rect,
                        double scale, float *pixels);
void image_colors_write (const ImageColors *colors, GeglBuffer *buffer, const GeglRectangle *rect,
                         const float *pixels);

/* In the same layout, but the image's own numbers, which no library's version can change. */
void image_colors_read_stored (const ImageColors *colors, GeglBuffer *buffer, const GeglRectangle *rect,
                               double scale, float *pixels);
