#include "source.h"

#include <babl/babl.h>

MotleySource *
motley_source_new (void)
{
  return g_atomic_rc_box_new0 (MotleySource);
}

MotleySource *
motley_source_ref (MotleySource *source)
{
  return g_atomic_rc_box_acquire (source);
}

static void
clear_source (gpointer data)
{
  MotleySource *source = data;
  g_free (source->name);
  g_free (source->place);
  g_clear_object (&source->thumbnail);
  g_clear_object (&source->unselected);
  g_clear_pointer (&source->picture, motley_picture_unref);
}

void
motley_source_unref (MotleySource *source)
{
  g_atomic_rc_box_release_full (source, clear_source);
}

GdkPixbuf *
motley_pixbuf_from_pixels (const float *pixels, int width, int height, gboolean grey)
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
