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
  g_clear_pointer (&source->identity, motley_identity_free);
  g_clear_object (&source->thumbnail);
  g_clear_object (&source->unselected);
  g_clear_pointer (&source->stored, motley_picture_unref);
  g_clear_pointer (&source->picture, motley_picture_unref);
  g_clear_pointer (&source->whole, motley_source_unref);
}

void
motley_source_unref (MotleySource *source)
{
  g_atomic_rc_box_release_full (source, clear_source);
}

MotleySource *
motley_source_new_crop (MotleySource *whole, const MotleyRect *crop, GError **error)
{
  MotleyPicture *picture = motley_picture_new_crop (whole->picture, crop, error);
  if (picture == NULL)
    return NULL;

  MotleySource *source = motley_source_new ();
  *source = (MotleySource){ .origin = whole->origin,
                            .name = g_strdup (whole->name),
                            .width = crop->width,
                            .height = crop->height,
                            .picture = picture,
                            .shares_weight = whole->shares_weight,
                            .whole = motley_source_ref (whole),
                            .crop = *crop };
  return source;
}

MotleySource *
motley_source_whole (MotleySource *source)
{
  return source->whole != NULL ? source->whole : source;
}

MotleyPair *
motley_source_new_pair (const MotleySource *content, const GPtrArray *styles)
{
  MotleyPair *pair = motley_pair_new (content->picture, NULL, 0);
  MotleySource **sources = (MotleySource **) styles->pdata;
  g_autofree MotleyPicture **group = g_new (MotleyPicture *, styles->len);
  for (guint i = 0, size = 0; i < styles->len; i++)
    {
      group[size++] = sources[i]->picture;
      if (i + 1 == styles->len || !sources[i + 1]->shares_weight)
        {
          motley_pair_add_style (pair, group, size);
          size = 0;
        }
    }
  return pair;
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

cairo_surface_t *
motley_surface_from_pixels (const float *pixels, int width, int height, gboolean grey)
{
  g_autoptr (GdkPixbuf) pixbuf = motley_pixbuf_from_pixels (pixels, width, height, grey);
  return gdk_cairo_surface_create_from_pixbuf (pixbuf, 1, NULL);
}
