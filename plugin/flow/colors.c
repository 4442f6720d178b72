#include "colors.h"

struct MotleyColors
{
  const Babl *engine_format;
  const Babl *image_format;      /* floats, in the encoding that the image's profile describes */
  GimpColorTransform *transform; /* NULL when the image is in sRGB */
  gboolean whole_levels;         /* it stores 8 or 16 bits with sRGB's curve, as picture files do */
};

static const Babl *
float_format_of (const Babl *stored)
{
  BablModelFlag flags = babl_get_model_flags (stored);
  gboolean linear = flags & BABL_MODEL_FLAG_LINEAR;
  if (flags & BABL_MODEL_FLAG_GRAY)
    return babl_format_with_space (linear ? "YA float" : "Y'A float", stored);
  return babl_format_with_space (linear ? "RGBA float" : "R'G'B'A float", stored);
}

static MotleyColors *
colors_new (HostImage image, const Babl *stored, gboolean reading)
{
  MotleyColors *colors = g_new0 (MotleyColors, 1);
  colors->engine_format = babl_format ("R'G'B'A float");
  colors->image_format = float_format_of (stored);
  const Babl *type = babl_format_get_type (stored, 0);
  colors->whole_levels = (type == babl_type ("u8") || type == babl_type ("u16"))
                         && !(babl_get_model_flags (stored) & BABL_MODEL_FLAG_LINEAR);

  GimpColorProfile *profile = gimp_image_get_color_profile (image);
  if (profile == NULL)
    return colors;

  GimpColorProfile *srgb = gimp_color_profile_new_rgb_srgb ();
  GimpColorRenderingIntent intent = GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC;
  GimpColorTransformFlags flags = GIMP_COLOR_TRANSFORM_FLAGS_NOOPTIMIZE;
  if (!gimp_color_transform_can_gegl_copy (profile, srgb))
    colors->transform = reading ? gimp_color_transform_new (profile, colors->image_format, srgb,
                                                            colors->engine_format, intent, flags)
                                : gimp_color_transform_new (srgb, colors->engine_format, profile,
                                                            colors->image_format, intent, flags);
  g_object_unref (srgb);
  g_object_unref (profile);
  return colors;
}

MotleyColors *
motley_colors_new_reader (HostImage image, const Babl *stored)
{
  return colors_new (image, stored, TRUE);
}

MotleyColors *
motley_colors_new_writer (HostImage image, const Babl *stored)
{
  return colors_new (image, stored, FALSE);
}

void
motley_colors_free (MotleyColors *colors)
{
  g_clear_object (&colors->transform);
  g_free (colors);
}

/* babl picks among its conversions by stopwatch, and they differ in the last bit. That is enough to tip a
 * patch match, so the same seed would not give the same picture in each run and on each host. */
static void
snap_to_levels (float *values, gsize count)
{
  for (gsize i = 0; i < count; i++)
    values[i] = rintf (values[i] * G_MAXUINT16) / G_MAXUINT16;
}

void
motley_colors_read (const MotleyColors *reader, GeglBuffer *buffer, const GeglRectangle *rect, double scale,
                    float *pixels)
{
  gsize count = (gsize) rect->width * rect->height;
  if (reader->transform == NULL)
    {
      gegl_buffer_get (buffer, rect, scale, reader->engine_format, pixels, GEGL_AUTO_ROWSTRIDE,
                       GEGL_ABYSS_CLAMP);
      if (reader->whole_levels)
        snap_to_levels (pixels, 4 * count);
      return;
    }

  g_autofree float *own = g_malloc_n (count, babl_format_get_bytes_per_pixel (reader->image_format));
  gegl_buffer_get (buffer, rect, scale, reader->image_format, own, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
  gimp_color_transform_process_pixels (reader->transform, reader->image_format, own, reader->engine_format,
                                       pixels, count);
}

void
motley_colors_read_stored (const MotleyColors *reader, GeglBuffer *buffer, const GeglRectangle *rect,
                           float *pixels)
{
  gegl_buffer_get (buffer, rect, 1, reader->image_format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
  if (babl_format_get_n_components (reader->image_format) == 2)
    for (gsize i = (gsize) rect->width * rect->height; i-- > 0;)
      {
        float grey = pixels[2 * i], alpha = pixels[2 * i + 1];
        memcpy (pixels + 4 * i, (float[]){ grey, grey, grey, alpha }, sizeof (float[4]));
      }
}

void
motley_colors_write (const MotleyColors *writer, GeglBuffer *buffer, const GeglRectangle *rect,
                     const float *pixels)
{
  if (writer->transform == NULL)
    {
      gegl_buffer_set (buffer, rect, 0, writer->engine_format, pixels, GEGL_AUTO_ROWSTRIDE);
      return;
    }

  gsize count = (gsize) rect->width * rect->height;
  g_autofree float *own = g_malloc_n (count, babl_format_get_bytes_per_pixel (writer->image_format));
  gimp_color_transform_process_pixels (writer->transform, writer->engine_format, pixels, writer->image_format,
                                       own, count);
  gegl_buffer_set (buffer, rect, 0, writer->image_format, own, GEGL_AUTO_ROWSTRIDE);
}
