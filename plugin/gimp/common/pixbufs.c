#include "pixbufs.h"

#include <babl/babl.h>

#define LONGEST_THUMBNAIL 800

GdkPixbuf *
pixbuf_from_pixels (const float *pixels, int width, int height)
{
  /* Four bytes a pixel leave no padding between the rows. */
  GdkPixbuf *pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, width, height);
  babl_process (babl_fish ("R'G'B'A float", "R'G'B'A u8"), pixels, gdk_pixbuf_get_pixels (pixbuf),
                (long) width * height);
  return pixbuf;
}

/* The paintings are opaque sRGB. */
static gboolean
read_rectangle (const MotleyRect *rect, float *pixels, gpointer pixbuf, G_GNUC_UNUSED GError **error)
{
  gsize channels = gdk_pixbuf_get_n_channels (pixbuf), stride = gdk_pixbuf_get_rowstride (pixbuf);
  for (int y = rect->y; y < rect->y + rect->height; y++)
    {
      const guint8 *in = gdk_pixbuf_read_pixels (pixbuf) + y * stride + rect->x * channels;
      for (int x = 0; x < rect->width; x++, in += channels)
        for (int c = 0; c < 4; c++)
          *pixels++ = c < 3 ? in[c] / 255.0f : 1;
    }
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
