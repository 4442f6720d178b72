#include "pixels.h"

#include <babl/babl.h>

static GdkPixbuf *
pixbuf_from_pixels (const float *pixels, int width, int height, gboolean grey)
{
  const char *format = "R'G'B'A float";
  long count = (long) width * height;

  g_autofree float *greys = NULL;
  if (grey)
    {
      greys = g_new (float, count * 2);
      babl_process (babl_fish (format, "Y'A float"), pixels, greys, count);
      format = "Y'A float";
      pixels = greys;
    }

  /* Four bytes a pixel leave no padding between the rows. */
  GdkPixbuf *pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, width, height);
  babl_process (babl_fish (format, "R'G'B'A u8"), pixels, gdk_pixbuf_get_pixels (pixbuf), count);
  return pixbuf;
}

cairo_surface_t *
motley_surface_from_pixels (const float *pixels, int width, int height, gboolean grey)
{
  g_autoptr (GdkPixbuf) pixbuf = pixbuf_from_pixels (pixels, width, height, grey);
  return gdk_cairo_surface_create_from_pixbuf (pixbuf, 1, NULL);
}
