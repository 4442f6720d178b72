#include "colors.h"

#include "icc.h"
#include "image/bytes.h"

struct ImageColors
{
  const Babl *format; /* floats, in the image's own encoding: four, or two for grey */
  gboolean grey, linear;
  gboolean whole_levels; /* it stores 8 or 16 bits */
  const Babl
      *bytes; /* its own format if that is RGB or RGBA in 8 bits, which babl is slow to convert; else NULL */
  Colors icc;
  GimpColorTransform *to_grey; /* from sRGB, for a grey image with a profile of its own; else NULL */
};

static GimpColorTransform *
new_transform_to (GimpColorProfile *profile, const Babl *format)
{
  GimpColorProfile *srgb = gimp_color_profile_new_rgb_srgb ();
  GimpColorTransform *transform = gimp_color_transform_new (
      srgb, babl_format ("R'G'B'A float"), profile, format, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC,
      GIMP_COLOR_TRANSFORM_FLAGS_NOOPTIMIZE);
  g_object_unref (srgb);
  return transform;
}

ImageColors *
image_colors_new (HostImage image, const Babl *stored)
{
  static const char *const encodings[2][2] = { { "R'G'B'A float", "RGBA float" },
                                               { "Y'A float", "YA float" } };
  ImageColors *colors = g_new0 (ImageColors, 1);
  colors->grey = (babl_get_model_flags (stored) & BABL_MODEL_FLAG_GRAY) != 0;
  colors->linear = (babl_get_model_flags (stored) & BABL_MODEL_FLAG_LINEAR) != 0;
  colors->format = babl_format_with_space (encodings[colors->grey][colors->linear], stored);
  const Babl *type = babl_format_get_type (stored, 0);
  colors->whole_levels = type == babl_type ("u8") || type == babl_type ("u16");
  colors->bytes =
      type == babl_type ("u8") && !colors->grey && !babl_format_is_palette (stored) ? stored : NULL;

  gsize size = 0;
  GimpColorProfile *profile = host_profile_of_numbers (image, colors->linear);
  const guint8 *bytes = profile != NULL ? gimp_color_profile_get_icc_profile (profile, &size) : NULL;
  /* A script or GIMP's preferences may allow only one thread. */
  conversion_set_threads (1);
  colors->icc = colors_from_profile (bytes, size, colors->grey, colors->linear);
  if (profile != NULL && colors->grey)
    colors->to_grey = new_transform_to (profile, colors->format);
  g_clear_object (&profile);
  return colors;
}

void
image_colors_free (ImageColors *colors)
{
  colors_clear (&colors->icc);
  g_clear_object (&colors->to_grey);
  g_free (colors);
}

void
image_colors_read_stored (const ImageColors *colors, GeglBuffer *buffer, const GeglRectangle *rect,
                          double scale, float *pixels)
{
  gsize count = (gsize) rect->width * rect->height;
  if (colors->bytes != NULL && colors->bytes == gegl_buffer_get_format (buffer))
    {
      int bands = babl_format_get_n_components (colors->bytes);
      g_autofree guint8 *bytes = g_malloc (count * bands);
      gegl_buffer_get (buffer, rect, scale, colors->bytes, bytes, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
      bytes_to_pixels (bytes, bands, count, pixels);
      return;
    }
  gegl_buffer_get (buffer, rect, scale, colors->format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
  for (gsize i = count; colors->grey && i-- > 0;)
    {
      float grey = pixels[2 * i], alpha = pixels[2 * i + 1];
      memcpy (pixels + 4 * i, (float[]){ grey, grey, grey, alpha }, sizeof (float[4]));
    }
  /* babl's conversions of whole numbers differ in the last bit, and rounding to 16 bits makes them agree. */
  for (gsize i = 0; colors->whole_levels && i < 4 * count; i++)
    pixels[i] = rintf (pixels[i] * G_MAXUINT16) / G_MAXUINT16;
}

void
image_colors_read (const ImageColors *colors, GeglBuffer *buffer, const GeglRectangle *rect, double scale,
                   float *pixels)
{
  image_colors_read_stored (colors, buffer, rect, scale, pixels);
  conversion_apply (colors->icc.to_srgb, pixels, (gsize) rect->width * rect->height);
}

void
image_colors_write (const ImageColors *colors, GeglBuffer *buffer, const GeglRectangle *rect,
                    const float *pixels)
{
  const Babl *engine_format = babl_format ("R'G'B'A float");
  gsize count = (gsize) rect->width * rect->height;
  g_autofree float *own = NULL;
  if (colors->to_grey != NULL)
    {
      own = g_new (float, 2 * count);
      gimp_color_transform_process_pixels (colors->to_grey, engine_format, pixels, colors->format, own,
                                           count);
    }
  else if (!colors->grey && colors->icc.from_srgb != NULL)
    {
      own = g_memdup2 (pixels, count * sizeof (float[4]));
      conversion_apply (colors->icc.from_srgb, own, count);
    }
  if (colors->bytes != NULL)
    {
      int bands = babl_format_get_n_components (colors->bytes);
      g_autofree guint8 *bytes = g_malloc (count * bands);
      pixels_to_bytes (own ?: pixels, count, bands, bytes);
      gegl_buffer_set (buffer, rect, 0, colors->bytes, bytes, GEGL_AUTO_ROWSTRIDE);
      return;
    }
  /* babl makes the grey of an image with no profile. */
  const Babl *format = own == NULL && colors->grey ? engine_format : colors->format;
  gegl_buffer_set (buffer, rect, 0, format, own != NULL ? own : pixels, GEGL_AUTO_ROWSTRIDE);
}
