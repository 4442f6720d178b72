#include "paintings.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *file, *title;
} paintings[] = {
  { "road-to-tarascon.jpg", N_ ("The Road to Tarascon") },
  { "cafe-terrace.jpg", N_ ("Café Terrace at Night") },
  { "church-at-auvers.jpg", N_ ("The Church at Auvers") },
  { "harvest.jpg", N_ ("The Harvest") },
  { "langlois-bridge.jpg", N_ ("The Langlois Bridge") },
  { "night-cafe.jpg", N_ ("The Night Café") },
  { "pere-tanguy.jpg", N_ ("Père Tanguy") },
  { "asylum-vestibule.jpg", N_ ("Vestibule of the Asylum") },
};

GPtrArray *
motley_list_paintings (void)
{
  g_autofree char *folder = motley_data_path ("styles");
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < G_N_ELEMENTS (paintings); i++)
    g_ptr_array_add (paths, g_build_filename (folder, paintings[i].file, NULL));
  return paths;
}

static gboolean
find_painting (const char *path, guint *index)
{
  g_autoptr (GPtrArray) paths = motley_list_paintings ();
  return g_ptr_array_find_with_equal_func (paths, path, g_str_equal, index);
}

gboolean
motley_is_painting (const char *path)
{
  return find_painting (path, NULL);
}

char *
motley_title_of_file (const char *path)
{
  guint index;
  return find_painting (path, &index) ? g_strdup (_ (paintings[index].title))
                                      : g_filename_display_basename (path);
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

MotleySource *
motley_open_painting (const char *path, GError **error)
{
  GdkPixbuf *pixbuf = gdk_pixbuf_new_from_file (path, error);
  if (pixbuf == NULL)
    return NULL;

  g_autoptr (MotleySource) source = motley_source_new ();
  source->origin.path = g_intern_string (path);
  source->name = g_filename_display_basename (path);
  source->width = gdk_pixbuf_get_width (pixbuf);
  source->height = gdk_pixbuf_get_height (pixbuf);
  source->thumbnail = g_object_ref (pixbuf);
  source->picture = motley_picture_new (source->name, source->width, source->height, read_rectangle, pixbuf,
                                        g_object_unref, error);
  return source->picture != NULL ? g_steal_pointer (&source) : NULL;
}
