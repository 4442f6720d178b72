#include "pixbufs.h"

#include "image/bytes.h"

#define LONGEST_THUMBNAIL 800

GdkPixbuf *
pixbuf_from_pixels (const float *pixels, int width, int height)
{
  /* Four bytes a pixel leave no padding between the rows. */
  GdkPixbuf *pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, width, height);
  pixels_to_bytes (pixels, (gsize) width * height, 4, gdk_pixbuf_get_pixels (pixbuf));
  return pixbuf;
}

/* The paintings are opaque sRGB. */
static gboolean
read_rectangle (const MotleyRect *rect, float *pixels, gpointer pixbuf, G_GNUC_UNUSED GError **error)
{
  gsize channels = gdk_pixbuf_get_n_channels (pixbuf), stride = gdk_pixbuf_get_rowstride (pixbuf);
  for (int y = rect->y; y < rect->y + rect->height; y++)
    bytes_to_pixels (gdk_pixbuf_read_pixels (pixbuf) + y * stride + rect->x * channels, (int) channels,
                     rect->width, pixels + (gsize) 4 * (y - rect->y) * rect->width);
  return TRUE;
}

Source *
source_open_painting (const char *path, GError **error)
{
  GdkPixbuf *pixbuf = gdk_pixbuf_new_from_file (path, error);
  if (pixbuf == NULL)
    return NULL;

  g_autoptr (Source) source = source_new ();
  source->name = g_filename_display_basename (path);
  source->width = gdk_pixbuf_get_width (pixbuf);
  source->height = gdk_pixbuf_get_height (pixbuf);
  double scale = MIN (1, (double) LONGEST_THUMBNAIL / MAX (source->width, source->height));
  source->thumbnail = gdk_pixbuf_scale_simple (pixbuf, (int) (scale * source->width),
                                               (int) (scale * source->height), GDK_INTERP_BILINEAR);
  source->picture = motley_picture_new (source->name, source->width, source->height, read_rectangle, pixbuf,
                                        g_object_unref, error);
  return source->picture != NULL ? g_steal_pointer (&source) : NULL;
}
